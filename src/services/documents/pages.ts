// A document's text as the agent reads it, some lines at a time.

import { redact } from '../../core/secrets/redact.ts'
import type { Omission } from '../workspace/contract.ts'
import { linesOf } from '../workspace/diff/hunks.ts'
import { extractText } from './extract.ts'
import type { Format } from './formats.ts'
import { addressOf } from './tables/addresses.ts'
import { sheetsIn, showCells } from './tables/grid.ts'
import { digestOf } from './traits.ts'

const LEAD =
  '[Text extracted from this document, not its bytes: never write it back. Pictures and formatting are left out, and secrets are masked.]'
const CONTINUED = '[extracted text] '
/** As dsh's own `read` has them. A longer line goes on in the next. */
const [LINE_MAX_CHARS, PAGE_MAX_BYTES] = [2000, 50_000]
/** It ends at a space where it can, so that no secret is cut in two. */
const LINE_PART = new RegExp(String.raw`[^]{1,${LINE_MAX_CHARS}}(?:\s|$)|[^]{1,${LINE_MAX_CHARS}}`, 'gu')

export interface PageRequest {
  /** From 1. */
  offset: number
  limit: number
}

export interface Page {
  lines: string[]
  totalLines: number
}

/** As in "A2: Tea | 3 | D2: 36 (=B2*12)". A cell has its address unless it follows another. */
function workbookLines(text: string): string[] {
  return sheetsIn(text).flatMap(({ name, isHidden, rows, objects }) => [
    `[Sheet ${JSON.stringify(name)}${isHidden ? ', hidden' : ''}]`,
    ...rows.flatMap((cells, row) => {
      const shown = showCells(cells).flatMap((cell, column) =>
        cell
          ? (cells[column - 1] ? '' : `${addressOf({ row, column })}: `) + cell.replaceAll('|', '\\|')
          : [],
      )
      return shown.length > 0 ? shown.join(' | ') : []
    }),
    ...objects,
  ])
}

/** The agent is likely to ask for the next page. */
let last: { digest: string; lines: string[] } | undefined

export async function pageOf(
  bytes: Uint8Array,
  format: Format,
  { offset, limit }: PageRequest,
): Promise<Page | { omission: Omission }> {
  const digest = format + digestOf(bytes)
  if (last?.digest !== digest) {
    last = undefined
    const document = await extractText(format, Buffer.from(bytes))
    if ('omission' in document) return document
    const lines = format === 'excel' ? workbookLines(document.text) : linesOf(document.text)
    last = {
      digest,
      lines: [LEAD, ...lines].flatMap((line) =>
        line.length > LINE_MAX_CHARS ? (line.match(LINE_PART) ?? []) : line,
      ),
    }
  }
  let bytesLeft = PAGE_MAX_BYTES
  const [first, ...others] = last.lines
    .slice(offset - 1, offset - 1 + limit)
    .filter((line) => (bytesLeft -= Buffer.byteLength(line) + 1) >= 0)
  const totalLines = last.lines.length
  if (first === undefined) return { lines: [], totalLines }
  const text = await redact([offset === 1 ? first : CONTINUED + first, ...others].join('\n'))
  return { lines: text.split('\n'), totalLines }
}
