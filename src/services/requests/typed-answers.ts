// Questions as plain text, and the answers that a person types to them: on a phone, or to the pet.

import { Refusal } from '../../core/runtime/errors.ts'
import { oneLine } from '../../core/text/format.ts'
import type { Language } from '../../core/text/language.ts'
import type { QuestionAnswer } from '../../host/index.ts'
import { CUSTOM_MAX_CHARS, type ShownQuestion } from './contract.ts'

const SEVERAL = { en: ' (one or more)', zh: '（可多选）' }

/** A Chinese input method types full-width digits and letters. */
const plain = (text: string): string => oneLine(text.normalize('NFKC')).toLowerCase()

/** Letters where the options begin with numbers themselves, so that "2" has one meaning. */
export function marksOf({ options }: ShownQuestion): string[] {
  const isNumeric = options.length <= 26 && options.some(({ label }) => /^\d/.test(plain(label)))
  return options.map((_option, index) => (isNumeric ? String.fromCharCode(97 + index) : String(index + 1)))
}

export function questionsAsText(questions: ShownQuestion[], language: Language): string {
  const blocks = questions.map((each, number) => {
    const marks = marksOf(each)
    const lead = questions.length > 1 ? `(${number + 1}/${questions.length}) ` : ''
    const options = each.options.map(({ label, description }, index) =>
      oneLine(`${marks[index]}. ${label}${description && ` — ${description}`}`),
    )
    return [lead + each.question + (each.multiSelect ? SEVERAL[language] : ''), each.detail, ...options]
  })
  return blocks.map((lines) => lines.filter(Boolean).join('\n')).join('\n\n')
}

/** A point between digits belongs to a number, such as a version. */
const marksIn = (text: string): string[] => plain(text).match(/(?:[^\s,、.。]|(?<=\d)\.(?=\d))+/g) ?? []
const isMark = (word: string): boolean => /^(?:\d{1,2}|[a-z])$/.test(word)

function choiceIn(question: ShownQuestion, text: string): QuestionAnswer {
  const { id, options, multiSelect } = question
  const named =
    options.find(({ label }) => label === text) ?? options.find(({ label }) => plain(label) === plain(text))
  if (named) return { id, selected: [named.label] }
  const [marks, typed] = [marksOf(question), marksIn(text)]
  // A longer number is the person's own, unless it may be several marks run together.
  const isLikeMark = (word: string): boolean =>
    isMark(word) &&
    /\d/.test(word) === (marks[0] === '1') &&
    (multiSelect || word.length <= String(marks.at(-1)).length)
  if (options.length === 0 || typed.length === 0 || !typed.every(isLikeMark))
    return { id, selected: [], custom: text }
  const selected = typed.flatMap((mark) => options[marks.indexOf(mark)]?.label ?? [])
  if (selected.length === typed.length && (multiSelect || selected.length === 1)) return { id, selected }
  const range = `${marks[0]}–${marks.at(-1)}`
  throw new Refusal(
    multiSelect
      ? { en: `Choose from ${range}.`, zh: `请从 ${range} 中选择。` }
      : { en: `Choose one of ${range}.`, zh: `请从 ${range} 中选一个。` },
  )
}

/** "2", "1,3", an option's label or the person's own words. Several questions take a line each, or a ";" between. */
export function answersIn(questions: ShownQuestion[], typed: string): QuestionAnswer[] {
  const text = typed.trim()
  if (text === '' || text.length > CUSTOM_MAX_CHARS)
    throw new Refusal({
      en: `An answer needs 1 to ${CUSTOM_MAX_CHARS} characters.`,
      zh: `回答需要 1 到 ${CUSTOM_MAX_CHARS} 个字符。`,
    })
  const split = text.split(/[;；\n]/).flatMap((part) => part.trim() || [])
  const isMarksOnly =
    questions.every(({ options, multiSelect }) => options.length > 0 && !multiSelect) &&
    marksIn(text).every(isMark)
  const parts = questions.length === 1 ? [text] : isMarksOnly ? marksIn(text) : split
  if (parts.length === questions.length)
    return questions.map((question, index) => choiceIn(question, parts[index] ?? ''))
  throw new Refusal({
    en: `There are ${questions.length} questions. Put a ";" between their answers.`,
    zh: `共有 ${questions.length} 个问题，请用“;”分隔各个回答。`,
  })
}
