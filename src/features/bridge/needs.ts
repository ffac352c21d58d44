// What the connected session asks of the person, for the pet and the whale.

import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import type { Language } from '../../core/text/language.ts'
import type { AnswerSource, Requests, WaitingRequest } from '../../services/requests/index.ts'
import { answersIn, questionsAsText } from '../../services/requests/typed-answers.ts'
import { grants } from '../../services/requests/wording.ts'

const NO = /^(?:no|n|deny|reject|don'?t|不|不行|不要|不可以|不允许|拒绝)[.!。！]*$/i
const YES = /^(?:yes|y|ok|okay|allow|allow once|approve|好|好的|可以|行|允许|允许一次|同意|批准)[.!。！]*$/i

const IN_THE_PAGE = {
  en: 'The session needs your approval. I cannot show all of it, so please look at it in dsh. Say "no" to deny it.',
  zh: '会话在等你批准。我没法完整显示，请到 dsh 里查看。说“拒绝”可以直接拒绝。',
}
const YES_OR_NO = {
  en: 'The session needs your approval first. Say "allow" or "deny".',
  zh: '会话正在等你批准。请说“允许”或“拒绝”。',
}
const PLAN = {
  en: 'The session needs you to review its plan, in dsh.',
  zh: '会话在等你审阅计划，请到 dsh 里查看。',
}
const TAKEN = { en: 'I have passed that on.', zh: '已经转告了。' }

/** What the pet says of a request. Its bubbles pass too quickly for anything to be approved by them. */
export function announcementOf({ ask }: WaitingRequest, language: Language): string {
  if (ask.kind === 'approval') return IN_THE_PAGE[language]
  const lead = { en: 'The session needs you: ', zh: '会话在等你回答：' }
  if (grants(ask)) return PLAN[language]
  // It is read as Markdown, whose lists are said without their numbers.
  return lead[language] + questionsAsText(ask.questions, language).replace(/^(\w+)\. /gm, '$1: ')
}

/** Takes typed words as the answer, or rejects with a Refusal. Nothing is granted unless all of it `isInView`. */
export async function answerInWords(
  requests: Pick<Requests, 'answer'>,
  { id, ask }: WaitingRequest,
  typed: string,
  from: AnswerSource & ('pet' | 'whale'),
  isInView = false,
): Promise<void> {
  const text = typed.normalize('NFKC').trim()
  const mayGrant = isInView && ask.isWhole
  if (ask.kind === 'question') {
    if (grants(ask) && !mayGrant) throw new Refusal(PLAN)
    return requests.answer(id, { answers: answersIn(ask.questions, typed) }, from)
  }
  if (NO.test(text) || (mayGrant && YES.test(text)))
    return requests.answer(id, { allow: !NO.test(text) }, from)
  throw new Refusal(mayGrant ? YES_OR_NO : IN_THE_PAGE)
}

/** The line that the pet shows for words that were taken as an answer. */
export const petAnswer = (answering: Promise<void>, language: Language): Promise<string> =>
  answering.then(
    () => TAKEN[language],
    (error: unknown) => reasonOf(error)[language],
  )
