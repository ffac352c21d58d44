// The lines of a PDF page, from the pieces of text that pdf.js finds.

import type { TextItem } from 'pdfjs-dist/types/src/display/api.js'
import { LOWERED, RAISED, textOfSpans, type Span } from '../markup.ts'

/** These are shares of the letters' height. */
const [OVERPRINT_MAX, OVERLAP_MIN] = [0.08, 0.18]
const [SCRIPT_SIZE_MAX, SCRIPT_SHIFT_MIN, SCRIPT_SHIFT_MAX] = [0.85, 0.1, 0.6]
/** The copies of an overprinted piece follow it closely. */
const PIECES_COMPARED = 12

export interface Line {
  text: string
  /** Of its baseline, from the foot of the page. */
  y: number
}

interface Piece {
  text: string
  left: number
  right: number
  y: number
  height: number
}

/** How much of a piece's start repeats the text that `other` has in the same place. */
function repeatedIn(piece: Piece, other: Piece): number {
  const [near, { text }] = [piece.height * OVERPRINT_MAX, piece]
  const isOver = piece.left > other.left - near && piece.left < other.right - piece.height * OVERLAP_MIN
  if (!isOver || Math.abs(piece.y - other.y) > near) return 0
  if (piece.right < other.right + near) return other.text.includes(text) ? text.length : 0
  let length = Math.min(text.length, other.text.length)
  while (!other.text.endsWith(text.slice(0, length))) length--
  return length
}

/** Bold is sometimes made by printing text again a hair's breadth away. A copy may begin or end within a longer piece. */
const withoutCopies = (piece: Piece, earlier: Piece[]): string =>
  piece.text.slice(Math.max(0, ...earlier.map((other) => repeatedIn(piece, other))))

function marksOf(piece: Piece, base: Piece | undefined): string[] {
  if (!base || piece.height > base.height * SCRIPT_SIZE_MAX) return []
  const shift = (piece.y - base.y) / base.height
  return Math.abs(shift) < SCRIPT_SHIFT_MIN || Math.abs(shift) > SCRIPT_SHIFT_MAX
    ? []
    : [shift > 0 ? RAISED : LOWERED]
}

export function linesOfPage(items: TextItem[]): Line[] {
  const [lines, seen] = [[] as Line[], [] as Piece[]]
  let spans: Span[] = []
  let base: Piece | undefined

  function endLine(): void {
    const text = textOfSpans(spans)
    if (text.trim()) lines.push({ text, y: base?.y ?? 0 })
    ;[spans, base] = [[], undefined]
  }

  for (const { str, transform, width, height, hasEOL } of items) {
    const [left = 0, y = 0] = (transform as number[]).slice(4)
    const piece = { text: str, left, right: left + width, y, height }
    const text = withoutCopies(piece, seen.slice(-PIECES_COMPARED))
    const marks = text.trim() ? marksOf(piece, base) : []
    spans.push({ text, marks })
    if (text.trim()) seen.push(piece)
    if (text.trim() && marks.length === 0) base = piece
    if (hasEOL) endLine()
  }
  endLine()
  return lines
}
