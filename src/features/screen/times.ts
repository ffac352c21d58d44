import { Refusal } from '../../core/runtime/errors.ts'

/** "2026-12-25 14:05", in this computer's zone. */
export const localTime = (at: number): string =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ')

/** Reads "14:05" as today's, and a date alone as that day's start or, with `isEnd`, its end. */
export function timeOf(typed: string, now: number, isEnd = false): number {
  const text = typed
    .normalize('NFKC')
    .trim()
    .replace(/(?<=^|[ T])(?=\d:)/, '0')
  const dated = /^\d\d:/.test(text) ? `${localTime(now).slice(0, 10)} ${text}` : text
  const full = dated.length === 10 ? `${dated} ${isEnd ? '23:59:59' : '00:00'}` : dated
  const time = /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d/.test(full) ? Date.parse(full.replace(' ', 'T')) : NaN
  if (!Number.isNaN(time)) return time
  throw new Refusal({
    en: 'A time is written like "14:05" or "2026-12-25 14:05".',
    zh: '时间的写法是“14:05”或“2026-12-25 14:05”。',
  })
}
