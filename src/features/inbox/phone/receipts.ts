import { clip, oneLine } from '../../../core/text/format.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { Answer, RequestEnd } from '../../../host/index.ts'

const ENDS: Record<RequestEnd, Localized> = {
  allowed: { en: 'It had been allowed already.', zh: '这一项之前已被允许。' },
  denied: { en: 'It had been denied already.', zh: '这一项之前已被拒绝。' },
  answered: { en: 'It had been answered already.', zh: '这一项之前已有回答。' },
  withdrawn: {
    en: 'It no longer waits: its turn was stopped, or it was dismissed.',
    zh: '这一项已不再等待：本轮已停止，或它已被关闭。',
  },
}

export const NOTHING_CHANGED = { en: 'Nothing changed', zh: '未生效' }

export const OUTDATED = {
  en: 'That push is out of date: dsh was restarted, or its settings were changed.',
  zh: '这条推送已失效：dsh 重启过，或设置已更改。',
}

export const UNKNOWN_CODE = {
  en: 'No question waits with that code. Begin your reply with the code in its push.',
  zh: '没有对应这个代码的提问。请以推送里的代码开头。',
}

export const whyOver = ({ reason }: AbortSignal): Localized =>
  ENDS[(reason as RequestEnd | undefined) ?? 'withdrawn']

/** For an answer that dsh has taken. */
export function receiptOf(answer: Answer): { lead: Localized; text: Localized } {
  if ('allow' in answer)
    return answer.allow
      ? {
          lead: { en: 'Allowed once', zh: '已允许一次' },
          text: { en: 'dsh has taken your approval.', zh: 'dsh 已收到你的批准。' },
        }
      : {
          lead: { en: 'Denied', zh: '已拒绝' },
          text: { en: 'dsh has taken your refusal.', zh: 'dsh 已收到你的拒绝。' },
        }
  const said = clip(
    oneLine(answer.answers.map(({ selected, custom }) => custom ?? selected.join(', ')).join('; ')),
    200,
  )
  return {
    lead: { en: 'Answered', zh: '已回答' },
    text: { en: `dsh has taken your answer: ${said}`, zh: `dsh 已收到你的回答：${said}` },
  }
}
