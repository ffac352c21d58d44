// Reads what features/notes/context-source.ts writes.

import { countOf, verbatim } from '../../core/text/language.ts'
import type { NoticeItem, ParsedNotice } from './parsed.ts'

const BEFORE_NOTE = /\n\n(?=(?:> [^\n]*\n)*Note: )/
const NOTE = /^(?<quote>(?:> [^\n]*\n)*)Note: (?<text>[^]*)$/

function itemOf(note: string): NoticeItem {
  const { quote = '', text = note } = NOTE.exec(note)?.groups ?? {}
  return { quote: quote.replace(/^> /gm, '').trimEnd(), text: verbatim(text) }
}

export function readNotes(data: string): ParsedNotice {
  const items = data.split(BEFORE_NOTE).map(itemOf)
  return { label: { en: countOf(items.length, 'note'), zh: `${items.length} 条批注` }, items }
}
