import { clip, oneLine } from '../text/format.ts'
import { redact } from './redact.ts'

/** Enough beyond what is shown to recognise a secret that begins inside it. */
const READ_CHARS = 8000

/** One redacted line of at most `limit` characters. */
export async function lineOf(text: string, limit: number, tidy = (safe: string) => safe): Promise<string> {
  // Before the tidying, which can hide what marks a secret, and after it, which can join one to its name.
  const tidied = tidy(await redact(text.slice(0, READ_CHARS)))
  return clip(oneLine(await redact(tidied)).replace(/[\uFFFE\uFFFF]/g, ''), limit).toWellFormed()
}
