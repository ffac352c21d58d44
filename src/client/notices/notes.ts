// Reads what features/notes/telling.ts writes.

import { countOf, verbatim } from '../../core/language.ts'
import type { Item, Reading } from './reading.ts'

const BEFORE_NOTE = /\n\n(?=(?:> [^\n]*\n)*Note: )/
const NOTE = /^(?<quote>(?:> [^\n]*\n)*)Note: (?<text>[^]*)$/

function itemOf(note: string): Item {
  const { quote = '', text = note } = NOTE.exec(note)?.groups ?? {}
  return { quote: quote.replace(/^> /gm, '').trimEnd(), text: verbatim(text) }
}

export function readNotes(data: string): Reading {
  const items = data.split(BEFORE_NOTE).map(itemOf)
  return { label: { en: countOf(items.length, 'note'), zh: `${items.length} 条批注` }, items }
}
