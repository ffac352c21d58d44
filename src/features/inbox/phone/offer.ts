// What a phone is shown of a request, and which answers it may give.

import { clip, clipBytes } from '../../../core/text/format.ts'
import type { Language, Localized } from '../../../core/text/language.ts'
import type { Answer } from '../../../host/index.ts'
import type { ShownAsk, ShownQuestion } from '../../../services/requests/contract.ts'
import { marksOf, questionsAsText } from '../../../services/requests/typed-answers.ts'
import { ALLOW, DENY, grants } from '../../../services/requests/wording.ts'

/** A phone shows about this much beside the buttons, and cuts the rest without a sign. */
const SHOWN_MAX = { chars: 600, lines: 10 }
/** ntfy takes 4,096 bytes. */
const TEXT_MAX_BYTES = 3000
const BUTTONS_MAX = 3
const LABEL_MAX_CHARS = 24

const NOT_SHOWN = {
  en: 'Not all of this can be shown here, so it can be approved only in dsh.',
  zh: '这里无法完整显示，只能到 dsh 里批准。',
}
const TOO_LONG = {
  en: 'This is too long for a push. Answer it in dsh.',
  zh: '内容太长，无法在推送中显示。请到 dsh 里回答。',
}

export interface Offer {
  text: string
  buttons: { label: string; answer: Answer }[]
  takesReply: boolean
}

/** Where a typed reply goes, and the code that begins it. */
interface Reply {
  code: string
  topic: string | undefined
}

const fitsOnPhone = (text: string): boolean =>
  text.length <= SHOWN_MAX.chars && text.split('\n').length <= SHOWN_MAX.lines

function approvalOffer(ask: ShownAsk & { kind: 'approval' }, language: Language): Offer {
  const why = ask.reason[language] && `${{ en: 'Why: ', zh: '原因：' }[language]}${ask.reason[language]}`
  // The command comes first, so that the agent's own words cannot push it out of sight.
  const whole = [`${ask.tool}: ${ask.command}`, why].filter(Boolean).join('\n')
  const deny = { label: DENY[language], answer: { allow: false } }
  if (ask.isWhole && fitsOnPhone(whole))
    return {
      text: whole,
      buttons: [{ label: ALLOW[language], answer: { allow: true } }, deny],
      takesReply: false,
    }
  const text = [NOT_SHOWN[language], `${ask.tool}: ${clip(ask.command, 400)}`, clip(why, 300)]
  return { text: text.filter(Boolean).join('\n'), buttons: [deny], takesReply: false }
}

function buttonsFor(question: ShownQuestion, except?: string): Offer['buttons'] {
  const marks = marksOf(question)
  return question.options.flatMap(({ label }, index) =>
    label === except
      ? []
      : {
          label:
            label && label.length <= LABEL_MAX_CHARS
              ? label
              : clip(`${marks[index]}. ${label}`, LABEL_MAX_CHARS),
          answer: { answers: [{ id: question.id, selected: [label] }] },
        },
  )
}

function howToReply(questions: ShownQuestion[], { code, topic }: Reply): Localized {
  const sample = (own: string): string =>
    `${code} ${questions.map((each) => marksOf(each)[0] ?? own).join('; ')}`
  return {
    en: `To answer in words, send this code first, ${topic ? `to the topic ${topic}` : 'in this topic'}: ${sample('your answer')}`,
    zh: `也可以${topic ? `向主题 ${topic} ` : '在本主题里'}发消息回答，以这个代码开头：${sample('你的回答')}`,
  }
}

export function offerOf(ask: ShownAsk, reply: Reply, language: Language): Offer {
  if (ask.kind === 'approval') return approvalOffer(ask, language)
  const whole = questionsAsText(ask.questions, language)
  const text = clipBytes(whole, TEXT_MAX_BYTES)
  const [first, ...more] = ask.questions
  const single =
    more.length === 0 && first && !first.multiSelect && first.options.length <= BUTTONS_MAX
      ? first
      : undefined
  if (grants(ask)) {
    const isShown = ask.isWhole && fitsOnPhone(whole) && single
    const buttons = single ? buttonsFor(single, isShown ? undefined : single.grantedBy) : []
    return { text: isShown ? text : `${NOT_SHOWN[language]}\n${text}`, buttons, takesReply: false }
  }
  if (text !== whole) return { text: `${TOO_LONG[language]}\n${text}`, buttons: [], takesReply: false }
  return {
    text: `${text}\n\n${howToReply(ask.questions, reply)[language]}`,
    buttons: single ? buttonsFor(single) : [],
    takesReply: true,
  }
}
