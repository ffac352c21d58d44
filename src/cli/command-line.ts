// What a command is given, and what it answers.

import { Refusal } from '../core/runtime/errors.ts'
import type { Place } from './place.ts'

export class UsageError extends Refusal {}

export interface CommandLine {
  place: Place
  flags: Record<string, string | true | undefined>
  operands: string[]
}

export interface Result {
  text: string
  json?: object
  isOk?: boolean
}

/** A flag's or an operand's value as a whole number, which a Chinese input method may have typed. */
export function wholeNumber(
  name: string,
  typed: string | true | undefined,
  min: number,
  max: number,
): number | undefined {
  if (typed === undefined) return undefined
  const digits = String(typed).normalize('NFKC').trim()
  if (/^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max) return Number(digits)
  throw new UsageError({
    en: `${name} must be a whole number from ${min} to ${max}.`,
    zh: `${name} 必须是 ${min} 到 ${max} 之间的整数。`,
  })
}
