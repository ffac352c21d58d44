import { spanInWords } from '../../core/text/durations.ts'
import { countOf, type Localized } from '../../core/text/language.ts'
import type { ModelRoute } from '../../host/index.ts'
import { pictureTokens, type Viewer } from './ask-model.ts'
import type { ScreenSettings } from './settings.ts'

/** The instructions, a full tail of the conversation and the answer. */
const GLANCE_TEXT_TOKENS = 1400

const UPLOADED = {
  en: " It also uploads each to DeepSeek's file service, by default for 7 days.",
  zh: '它还会把每张截图上传到 DeepSeek 的文件服务，默认保存 7 天。',
}

const named = ({ provider, model }: ModelRoute): Localized => ({
  en: `${provider} (model ${model})`,
  zh: `${provider}（模型 ${model}）`,
})
const count = (tokens: number): string => (Math.round(tokens / 100) * 100).toLocaleString('en')

function captured({ display, intervalSec, exclude }: ScreenSettings): Localized {
  const interval = spanInWords(intervalSec, 'second')
  const hidden =
    exclude.length === 0
      ? { en: 'No window is blacked out.', zh: '不涂黑任何窗口。' }
      : {
          en: 'Windows on your list, by default password managers and private browsing, are blacked out. Private windows of Chrome, Brave and Safari, and any on macOS, cannot be detected.',
          zh: '列表中的窗口（默认是密码管理器和无痕浏览）会被涂黑。Chrome、Brave、Safari 以及 macOS 上的无痕窗口无法识别。',
        }
  return {
    en: `Captured: all of ${display || 'your primary display'}, every ${interval.en.replace(/^1 /, '')} while you are there, with any chats and documents on it. ${hidden.en}`,
    zh: `截取内容：你在电脑前时，每 ${interval.zh}截取整个${display || '主显示器'}，包括上面的聊天和文档。${hidden.zh}`,
  }
}

function sent({ mode }: ScreenSettings, { route, isSessions, uploads }: Viewer): Localized {
  const to = named(route)
  if (mode === 'glance')
    return {
      en: `Sent: each changed picture goes to ${to.en}, together with the latest text of the connected conversation. A digest of what was seen goes to that session with your next message, and stays in it even if you delete the looks.`,
      zh: `发往何处：每张有变化的截图，连同所连会话最近的对话文字，都会发给 ${to.zh}。看到的内容摘要会随你的下一条消息进入该会话，即使删除记录也会留在会话里。`,
    }
  return isSessions
    ? {
        en: `Sent: each changed picture enters the connected session, and goes to ${to.en} with the whole conversation. dsh keeps its own copy of every picture for good, which Tandem cannot delete.${uploads ? UPLOADED.en : ''}`,
        zh: `发往何处：每张有变化的截图都会进入所连会话，连同整个对话发给 ${to.zh}。dsh 会永久保留每张截图的副本，Tandem 无法删除。${uploads ? UPLOADED.zh : ''}`,
      }
    : {
        en: `Sent: each changed picture goes to ${to.en}. Its description enters the connected session, where dsh keeps it for good. With a session whose model takes images, dsh keeps a copy of the picture too.`,
        zh: `发往何处：每张有变化的截图都会发给 ${to.zh}，它的描述进入所连会话并被 dsh 永久保留。若会话模型支持图片，dsh 还会保留截图副本。`,
      }
}

function cost({ mode, maxSide, intervalSec, dailyTokens }: ScreenSettings, contextTokens: number): Localized {
  const each =
    pictureTokens({ width: maxSide, height: (maxSide * 9) / 16 }) +
    GLANCE_TEXT_TOKENS +
    (mode === 'session' ? contextTokens : 0)
  const [look, hour, day] = [
    count(each),
    count((each * 3600) / intervalSec),
    dailyTokens.toLocaleString('en'),
  ]
  return {
    en: `Cost: about ${look} tokens a look, so up to ${hour} an hour, on your own key. It stops at ${day} a day.`,
    zh: `费用：每次约 ${look} token，每小时最多约 ${hour}，由你自己的密钥付费。每天用到 ${day} 即停止。`,
  }
}

const kept = ({ archive, keepDays }: ScreenSettings): Localized =>
  archive
    ? {
        en: `Kept: pictures and what was seen, on this computer, for ${countOf(keepDays, 'day')}. The agent of any session can search the text.`,
        zh: `保存：截图和看到的内容在本机保存 ${keepDays} 天。任何会话的智能体都可以搜索其中的文字。`,
      }
    : { en: 'Kept: Tandem archives nothing.', zh: '保存：Tandem 不做存档。' }

/** What a person has to know before the screen is watched. */
export const consentOf = (settings: ScreenSettings, viewer: Viewer, contextTokens: number): Localized[] => [
  captured(settings),
  sent(settings, viewer),
  cost(settings, contextTokens),
  kept(settings),
]
