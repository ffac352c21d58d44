import { createInterface } from 'node:readline'
import { languageOf, type Language, type Localized } from '../core/text/language.ts'

export const language: Language = languageOf(new Intl.DateTimeFormat().resolvedOptions().locale)

export const say = (words: Localized): string => words[language]

/** File names and a model's words must not be able to steer the terminal. */
const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '')

export const print = (text: string): void => void process.stdout.write(`${harmless(text)}\n`)

/** To standard error, so that standard output holds only the result. */
export const note = (text: string): void => console.error(harmless(text))

export const progress = (step: Localized): void => note(`… ${say(step)}`)

/** Anything but a yes, the end of the input included, is a no. */
export async function confirms(question: Localized): Promise<boolean> {
  process.stderr.write(`${say(question)} [y/N] `)
  const lines = createInterface({ input: process.stdin })
  const { value } = await lines[Symbol.asyncIterator]().next()
  lines.close()
  if (!process.stdin.isTTY) note('')
  return /^(?:y|yes|是)$/i.test(String(value).normalize('NFKC').trim())
}
