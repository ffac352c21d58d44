// dsh 0.2 passes any answer on to the model, so each is checked here against what was asked.

import { Refusal } from '../../core/runtime/errors.ts'
import { clip } from '../../core/text/format.ts'
import type { Answer, Ask, Question, QuestionAnswer } from '../../host/index.ts'
import type { ShownAsk, ShownQuestion } from './contract.ts'

function checkedChoice(
  question: Question,
  shown: ShownQuestion | undefined,
  given: QuestionAnswer,
): QuestionAnswer {
  const [name, custom] = [JSON.stringify(clip(question.id, 60)), given.custom?.trim()]
  const selected = [...new Set(given.selected)].map((label) => {
    const option = question.options[shown?.options.findIndex((each) => each.label === label) ?? -1]
    if (option) return option.label
    throw new Refusal({
      en: `Question ${name} has no such option. Put your own words in "custom".`,
      zh: `问题 ${name} 没有这个选项。自己的话请写在 "custom" 里。`,
    })
  })
  if (!question.multiSelect && selected.length + Number(Boolean(custom)) > 1)
    throw new Refusal({ en: `Question ${name} takes one answer.`, zh: `问题 ${name} 只能有一个回答。` })
  return { id: question.id, selected, ...(custom && { custom }) }
}

/** The answer as dsh takes it: in the questions' order, and with the labels as the agent wrote them. Or a Refusal. */
export function checkedAnswer(ask: Ask, shown: ShownAsk, answer: Answer): Answer {
  if (ask.kind === 'approval' || shown.kind === 'approval') {
    if ('allow' in answer) return answer
    throw new Refusal({ en: 'This is an approval: send "allow".', zh: '这是一项审批，请发送 "allow"。' })
  }
  if ('allow' in answer)
    throw new Refusal({ en: 'This is a question: send "answers".', zh: '这是一个提问，请发送 "answers"。' })
  const left = [...answer.answers]
  const answers = ask.questions.flatMap((question, index) => {
    const at = left.findIndex(({ id }) => id === question.id)
    return at < 0
      ? []
      : left.splice(at, 1).map((given) => checkedChoice(question, shown.questions[index], given))
  })
  if (answers.length === ask.questions.length && left.length === 0) return { answers }
  const ids = clip(ask.questions.map(({ id }) => JSON.stringify(id)).join(', '), 300)
  throw new Refusal({
    en: `Give one answer for each question: ${ids}.`,
    zh: `每个问题都要有一个回答：${ids}。`,
  })
}
