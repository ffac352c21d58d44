const BETWEEN = /\s*(?:[-–—~〜至到]|to|until)\s*/
const TIME =
  /^(?<period>凌晨|早上?|早晨|上午|中午|下午|傍晚|晚上?|夜里)? ?(?<hour>[01]?\d|2[0-4])(?:[:.点时h]?(?<minute>[0-5]\d)分?|(?<half>点半)|[点时h])? ?(?:(?<suffix>[ap])\.?m?\.?)?$/
const NAMED = new Map([
  ['midnight', 0],
  ['午夜', 0],
  ['noon', 720],
  ['中午', 720],
])
const DAY_MINUTES = 24 * 60

/** In minutes of the day. */
type Span = [from: number, to: number]

function minuteOf(text: string): number | undefined {
  const { period = '', hour, minute = 0, half, suffix } = TIME.exec(text)?.groups ?? {}
  if (hour === undefined) return NAMED.get(text)
  const given = Number(hour)
  if (suffix && given > 12) return undefined
  // At night, twelve is midnight, and the hours up to five are after it.
  const isLate =
    suffix === 'p' || /下午|傍晚|中午/.test(period) || (/晚|夜/.test(period) && given > 5 && given !== 12)
  const isKept = (!suffix && !period) || given > 12 || (period === '中午' && given > 10)
  return (isKept ? given : (given % 12) + (isLate ? 12 : 0)) * 60 + (half ? 30 : Number(minute))
}

export const minutesIn = ([from, to]: Span): number => ((to - from + DAY_MINUTES - 1) % DAY_MINUTES) + 1

const saysHalfOfDay = (text: string): boolean => /[ap]\.?m?\.?$|^[凌早上中下傍晚夜]/.test(text)

/** In "9-11pm", 9 may be either nine o'clock. */
function readingsOf(text: string, other: string): number[] {
  const minute = minuteOf(text)
  if (minute === undefined || minute > DAY_MINUTES) return []
  const isOpen = saysHalfOfDay(other) && !saysHalfOfDay(text) && /^[1-9]/.test(text) && minute < 780
  return isOpen ? [minute % 720, (minute % 720) + 720] : [minute]
}

/** The start and end of a span such as "22:00-08:00" or "10pm-8am". Of two readings, it is the shorter. */
export function spanOf(typed: string): Span | undefined {
  // A Chinese input method types full-width digits and colons.
  const [start = '', end = '', ...more] = typed.normalize('NFKC').trim().toLowerCase().split(BETWEEN)
  if (more.length > 0) return undefined
  return readingsOf(start, end)
    .flatMap((from) => readingsOf(end, start).map((to): Span => [from, to]))
    .filter(([from, to]) => from !== to)
    .toSorted((left, right) => minutesIn(left) - minutesIn(right))[0]
}

export function isQuiet(typed: string, now: Date): boolean {
  const span = spanOf(typed)
  if (!span) return false
  const [[from, to], minute] = [span, now.getHours() * 60 + now.getMinutes()]
  return from < to ? minute >= from && minute < to : minute >= from || minute < to
}
