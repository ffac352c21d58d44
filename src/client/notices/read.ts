// A message has no field to spare, so a notice is read back from its text. Logs keep it for good:
// these readers serve features that are switched off, and every wording that has been released.

import { verbatim } from '../../core/text/language.ts'
import type { LoggedNotice } from '../dsh/notices.tsx'
import { readEdits } from './edits.ts'
import { readImages } from './images.ts'
import { readLessons } from './lessons.ts'
import { readNotes } from './notes.ts'
import type { ParsedNotice } from './parsed.ts'
import { readScreen } from './screen.ts'

const MARKED = /^<tandem-data source="(?<source>[^"]*)">\n(?<data>[^]*)\n<\/tandem-data>$/m

const READERS = new Map<string, (data: string) => ParsedNotice>([
  ['trail', readEdits],
  ['notes', readNotes],
  ['lessons', readLessons],
  ['vision', readImages],
  ['screen', readScreen],
])

export function readNotice({ summary, text }: Pick<LoggedNotice, 'summary' | 'text'>): ParsedNotice {
  const { source = '', data = '' } = MARKED.exec(text)?.groups ?? {}
  return READERS.get(source)?.(data) ?? { label: verbatim(summary), items: [{ text: verbatim(data) }] }
}
