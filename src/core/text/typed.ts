import { Refusal } from '../runtime/errors.ts'
import type { Localized } from './language.ts'

/** What a person has typed, or a Refusal if that is empty or too long. `noun` says what it is, such as "note". */
export function checkedLength(text: string, maxChars: number, noun: Localized): string {
  if (text === '') throw new Refusal({ en: `A ${noun.en} needs some text.`, zh: `${noun.zh}不能为空。` })
  if (text.length <= maxChars) return text
  throw new Refusal({
    en: `A ${noun.en} holds at most ${maxChars} characters, and this one has ${text.length}.`,
    zh: `一条${noun.zh}最多 ${maxChars} 个字符，这条有 ${text.length} 个。`,
  })
}
