import type { Anchor } from '../../../client/floating.tsx'
import { createValue } from '../../../client/value.ts'
import type { Note } from '../contract.ts'

export const NOTE_ICON =
  'M3.2 2h7.6A1.2 1.2 0 0 1 12 3.2v5.6A1.2 1.2 0 0 1 10.8 10H6.5L4 12.2V10h-.8A1.2 1.2 0 0 1 2 8.8V3.2A1.2 1.2 0 0 1 3.2 2zM4.6 4.9h4.8M4.6 7.2h3'

/** What a new note is about, and where its box opens. */
export interface NoteTarget {
  messageId: string
  quote: string
  anchor: Anchor
  /** Set when a reply's button opened it. The box then lists that reply's notes too. */
  opener?: HTMLElement
}

export const writing = createValue<NoteTarget | undefined>(undefined)

/** The open session's notes, read once for the chip and for every reply's button. */
export const loaded = createValue<readonly Note[]>([])
