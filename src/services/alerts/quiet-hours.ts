const TIME = String.raw`([01]?\d|2[0-4])(?:[:.]([0-5]\d))?`
const SPAN = new RegExp(String.raw`^${TIME}\s*(?:[-–—~〜至到]|to)\s*${TIME}$`, 'i')
const DAY_MINUTES = 24 * 60

/** The minutes of the day at which a span such as "22:00-08:00" starts and ends. */
export function spanOf(typed: string): [from: number, to: number] | undefined {
  // A Chinese input method types full-width digits and colons.
  const [, fromHour, fromMinute = 0, toHour, toMinute = 0] = SPAN.exec(typed.normalize('NFKC').trim()) ?? []
  if (fromHour === undefined) return undefined
  const [from, to] = [Number(fromHour) * 60 + Number(fromMinute), Number(toHour) * 60 + Number(toMinute)]
  return from === to || Math.max(from, to) > DAY_MINUTES ? undefined : [from, to]
}

export function isQuiet(typed: string, now: Date): boolean {
  const span = spanOf(typed)
  if (!span) return false
  const [[from, to], minute] = [span, now.getHours() * 60 + now.getMinutes()]
  return from < to ? minute >= from && minute < to : minute >= from || minute < to
}
