// Lengths of time as people read and type them. Shared with the browser: no Node imports.

import type { Localized } from './language.ts'

const UNITS = {
  day: { ms: 86_400_000, zh: '天', typed: /^(?:d|days?|天|日)$/ },
  hour: { ms: 3_600_000, zh: '小时', typed: /^(?:h|hrs?|hours?|个?小时|时)$/ },
  minute: { ms: 60_000, zh: '分钟', typed: /^(?:m|mins?|minutes?|分钟?)$/ },
  second: { ms: 1000, zh: '秒', typed: /^(?:s|secs?|seconds?|秒钟?)$/ },
  millisecond: { ms: 1, zh: '毫秒', typed: /^(?:ms|milliseconds?|毫秒)$/ },
}

export type TimeUnit = keyof typeof UNITS

const NAMES = Object.keys(UNITS) as TimeUnit[]
/** These are read, and then shown in days. */
const LONGER = [
  { ms: 7 * UNITS.day.ms, typed: /^(?:w|weeks?|周|个?星期|个?礼拜)$/ },
  { ms: 30 * UNITS.day.ms, typed: /^(?:months?|个?月)$/ },
  { ms: 365 * UNITS.day.ms, typed: /^(?:y|years?|年)$/ },
]
const PART = /(\d+(?:[.,]\d+)?) *([^\d\s.,]*) */g

const HAN_DIGITS = '零一二三四五六七八九'

const hanDigit = (digit: string): number => HAN_DIGITS.indexOf(digit.replace('两', '二'))

/** Numbers below a hundred, halves, and "an" as in "an hour". */
const withDigits = (text: string): string =>
  text
    .replace(/([一二三四五六七八九])?十([一二三四五六七八九])?/g, (_all, tens = '一', ones = '零') =>
      String(10 * hanDigit(tens) + hanDigit(ones)),
    )
    .replace(/(?<!\d)[一二两三四五六七八九](?= *[^\d一二两三四五六七八九])/g, (digit) =>
      String(hanDigit(digit)),
    )
    .replace(/(\d+) *个半/, '$1.5')
    .replace(/^半|^half (?:an? )?/, '0.5')
    .replace(/^(?:an?|one) /, '1')

/** The largest unit in which it is a whole number. */
export function bestUnit(value: number, unit: TimeUnit): TimeUnit {
  const ms = Math.round(value * UNITS[unit].ms)
  return ms === 0
    ? unit === 'millisecond'
      ? 'second'
      : unit
    : (NAMES.find((each) => ms % UNITS[each].ms === 0) ?? unit)
}

/** As in "2 minutes". */
export function spanInWords(value: number, unit: TimeUnit): Localized {
  const best = bestUnit(value, unit)
  const count = Math.round(value * UNITS[unit].ms) / UNITS[best].ms
  return { en: `${count} ${best}${count === 1 ? '' : 's'}`, zh: `${count} ${UNITS[best].zh}` }
}

/** Reads "90 s", "1.5h", "1h 30m", "2分钟" or "半小时" as a number of `unit`. A number alone counts `assumed`. */
export function readSpan(typed: string, unit: TimeUnit, assumed: TimeUnit): number | undefined {
  const text = withDigits(typed.normalize('NFKC').trim().toLowerCase())
  const parts = [...text.matchAll(PART)]
  const ms = parts.reduce((sum, [, count = '', name = '']) => {
    const named =
      name === '' && parts.length === 1
        ? UNITS[assumed]
        : [...Object.values(UNITS), ...LONGER].find((each) => each.typed.test(name))
    return sum + Number(count.replace(/,(?=\d{3}$)/, '').replace(',', '.')) * (named?.ms ?? NaN)
  }, 0)
  return text === '' || text.replace(PART, '') !== '' || Number.isNaN(ms)
    ? undefined
    : Math.round(ms) / UNITS[unit].ms
}
