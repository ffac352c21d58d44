// How review marks, comments and places are written in a document's text.

import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { clip, oneLine } from '../../core/text/format.ts'

const QUOTE_MAX_CHARS = 100

export const STRUCK = 'struck out'
export const [RAISED, LOWERED] = ['^', '_']
export const PICTURE = '[picture]'
/** An en space. It follows a list's automatic number, and tells that from a typed one. */
export const AFTER_LIST_NUMBER = '\u2002'
const LINK = 'link to '

/** A stretch of text and its marks, the outermost first. */
export interface Span {
  text: string
  marks: readonly string[]
}

export const by = (author: string | undefined): string => (author?.trim() ? ` by ${oneLine(author)}` : '')

export const proposed = (change: 'insertion' | 'deletion', author: string | undefined): string =>
  `proposed ${change}${by(author)}`

export const highlighted = (colour: string | undefined): string[] => (colour ? [`highlighted ${colour}`] : [])

/** Programs add and drop the last slash. */
export const linkTo = (address: string | undefined): string[] =>
  address ? [LINK + address.replace(/\/$/, '')] : []

export const checkBox = (isTicked: boolean): string => (isTicked ? '☒' : '☐')

/** In brackets, unless it is one number or one letter. */
export const grouped = (text: string): string => (/^(?:\d+|\p{L})$/u.test(text) ? text : `(${text})`)

function marked(mark: string | undefined, text: string, next: string): string {
  if (mark === undefined || text.trim() === '') return text
  if (mark === RAISED || mark === LOWERED)
    return mark + (/^[a-z\d]/i.test(next) ? `(${text})` : grouped(text))
  return mark.startsWith(LINK) && mark.endsWith(text.replace(/\/$/, '')) ? text : `[${mark}: ${text}]`
}

/** As in "Pay [struck out: 10^5] now". Where a program has split the text into runs makes no difference. */
export function textOfSpans(all: readonly Span[], depth = 0): string {
  const spans = all.filter(({ text }) => text !== '')
  let result = ''
  for (let [start, end] = [0, 0]; start < spans.length; start = end) {
    const mark = spans[start]?.marks[depth]
    while (end < spans.length && spans[end]?.marks[depth] === mark) end++
    const group = spans.slice(start, end)
    const text = mark === undefined ? group.map((span) => span.text).join('') : textOfSpans(group, depth + 1)
    result += marked(mark, text, spans[end]?.text ?? '')
  }
  return result
}

/** Masked first, since half a key is no longer recognised. */
export const quote = (text: string): string =>
  JSON.stringify(clip(oneLine(maskSecrets(text)), QUOTE_MAX_CHARS))

export interface Comment {
  author: string | undefined
  text: string
  /** What it is attached to. */
  anchor?: string | undefined
  kind?: string | undefined
  isResolved?: boolean | undefined
}

/** As in `Comment by Ann on "30 days": Too short`. */
export function commentLine({ author, text, anchor, kind = 'Comment', isResolved }: Comment): string {
  const heading = `${kind}${by(author)}${anchor?.trim() ? ` on ${quote(anchor)}` : ''}${isResolved ? ', resolved' : ''}`
  return text.trim() ? `${heading}: ${oneLine(text)}` : heading
}

/** Those that have text. */
export const linesIn = (text: string): string[] => text.split(/\r\n?|\n/).filter((line) => line.trim() !== '')

/** A table's row, unless it is empty. */
export function rowLine(cells: string[][]): string[] {
  const texts = cells.map((lines) => lines.join(' '))
  return texts.some(Boolean) ? [texts.join(' | ')] : []
}

/** Lines under a heading in brackets, by which a diff can say where it is. Nothing if there are none. */
export const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [`[${heading}]`, ...lines] : []

const HEADING =
  /^\[(?:(?:Slide|Page|Cell) \d+(?:, \w+)?|Header|Footer|Header and footer|Footnotes|Endnotes|Comments|Charts|Master)]$/
const LIST_NUMBER = new RegExp(`^( *)[^${AFTER_LIST_NUMBER}]{1,20}(?=${AFTER_LIST_NUMBER})`)

export const isHeading = (line: string): boolean => HEADING.test(line)

/** The lines without the numbers that change by themselves when a slide, a cell, a note or a list's item is put in above. */
export function withoutCounters(lines: string[], hasSameHeadings: boolean): string[] {
  return lines.map((line, index) => {
    if (!isHeading(line)) return line.replace(LIST_NUMBER, '$1').replace(/\[\^\d+]/g, '[^]')
    // A heading then goes with its first line.
    return hasSameHeadings || !/\d/.test(line) ? line : line.replace(/\d+/, '') + (lines[index + 1] ?? '')
  })
}
