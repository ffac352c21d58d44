// Shared with the browser: no Node imports.

import type { Localized } from '../../core/text/language.ts'
import type { Webhook } from './contract.ts'

const named = (en: string, zh: string, example: string): Localized & { example: string } => ({
  en,
  zh,
  example,
})

export const PUSH_SERVICES: Record<Webhook['kind'], ReturnType<typeof named>> = {
  ntfy: named('ntfy', 'ntfy', 'https://ntfy.sh/TOPIC'),
  bark: named('Bark', 'Bark', 'https://api.day.app/KEY'),
  feishu: named('Feishu', '飞书', 'https://open.feishu.cn/open-apis/bot/v2/hook/KEY'),
  wecom: named('WeCom', '企业微信', 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=KEY'),
  dingtalk: named('DingTalk', '钉钉', 'https://oapi.dingtalk.com/robot/send?access_token=KEY'),
  serverchan: named('ServerChan', 'Server酱', 'https://sctapi.ftqq.com/KEY.send'),
  telegram: named('Telegram', 'Telegram', 'https://api.telegram.org/botTOKEN/sendMessage?chat_id=ID'),
  slack: named('Slack', 'Slack', 'https://hooks.slack.com/services/KEY'),
  json: named('JSON', 'JSON', 'https://example.com/hook'),
}

/** The rest of an address is its password, and the screen may be shared. */
export const maskedAddress = (url: string): string => `${new URL(url).host}/…${url.slice(-3)}`
