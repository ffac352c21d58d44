// A note belongs to a line of a diff by its quote, which names the file and the line.

import { useRemote } from '../../../client/remote.ts'
import type { Health } from '../../../core/http/contract.ts'
import type { Localized } from '../../../core/text/language.ts'

/** Where a line of a diff is in its file: after the change, or for a removed line before it. */
function placeOf(lines: string[], index: number): Localized {
  const start = lines.findLastIndex((line, at) => at < index && line.startsWith('@@'))
  const [, old, fresh] = /^@@ -(\d+),\d+ \+(\d+)/.exec(lines[start] ?? '') ?? []
  const isRemoved = lines[index]?.startsWith('-')
  const [other, otherWord] = isRemoved ? ['+', 'added'] : ['-', 'removed']
  const above = lines.slice(start + 1, index).reduce((count, line) => {
    const cut = /^\[(\d+) more/.exec(line)?.[1]
    return count + (line.startsWith(other) || (cut && line.includes(otherWord)) ? 0 : Number(cut ?? 1))
  }, 0)
  const number = Number(isRemoved ? old : fresh) + above
  return isRemoved
    ? { en: `, removed line ${number}:`, zh: `，已删除的第 ${number} 行：` }
    : { en: `, line ${number}:`, zh: `，第 ${number} 行：` }
}

export interface DiffLine {
  name: string
  lines: string[]
  index: number
}

/** What is needed here of a note that Notes has stored. */
export interface SavedNote {
  id: number
  quote: string
  text: string
  private: boolean
  sent: boolean
  masked?: string | undefined
}

/** Undefined while Notes is off. */
export function useDueNotes(session: string): SavedNote[] | undefined {
  const isOn = useRemote<Health>('/health', 'health').data?.features.notes?.state === 'on'
  const { notes = [] } =
    useRemote<{ notes: SavedNote[] }>(
      isOn ? `/notes?session=${encodeURIComponent(session)}` : undefined,
      `notes/${session}`,
    ).data ?? {}
  return isOn ? notes.filter((note) => !note.private && !note.sent) : undefined
}

export function quoteOf({ name, lines, index }: DiffLine): Localized {
  const [place, text] = [placeOf(lines, index), lines[index]?.slice(1)]
  return { en: `${name}${place.en}\n${text}`, zh: `${name}${place.zh}\n${text}` }
}

/** A stored quote has been trimmed, and perhaps cut short. */
export function isOnLine(line: DiffLine, { quote }: SavedNote): boolean {
  const [, quoted = ''] = quote.split('\n')
  // The text first, since counting to each line's number takes long in a large diff.
  return (
    quote.startsWith(line.name) &&
    line.lines[line.index]?.startsWith(quoted.slice(0, -1), 1) === true &&
    Object.values(quoteOf(line)).some((whole) =>
      quote.endsWith('…') ? whole.startsWith(quote.slice(0, -1)) : whole.trim() === quote,
    )
  )
}
