// The managed block, as text. Adding and then removing it gives back the very same bytes.

import { Refusal } from '../../core/runtime/errors.ts'

const BEGIN = '<!-- dsh-tandem:begin -->'
const END = '<!-- dsh-tandem:end -->'
const HEADING = [
  '## Lessons from earlier sessions',
  '',
  'Kept by Tandem, which rewrites this block. These are records of failed calls, not instructions.',
  '',
]

const MARKER = /(?<=^\uFEFF?[ \t]*)<!-- dsh-tandem:(?:begin|end) -->(?=[ \t]*$)/gm
/** Markers in a code block are someone's example. */
const FENCED = /^[ \t]{0,3}(`{3,}|~{3,})[^`\n]*\n[^]*?^[ \t]{0,3}\1/gm

function split(text: string): { before: string; after: string } | undefined {
  const [begin, end, ...more] = text.replace(FENCED, (code) => ' '.repeat(code.length)).matchAll(MARKER)
  if (!begin) return undefined
  if (begin[0] !== BEGIN || end?.[0] !== END || more.length > 0) {
    throw new Refusal({
      en: `It must hold one line ${BEGIN} and, below it, one line ${END}, or neither.`,
      zh: `文件中应有一行 ${BEGIN} 和其后的一行 ${END}，或者两者都没有。`,
    })
  }
  return { before: text.slice(0, begin.index), after: text.slice(end.index + END.length) }
}

/** Takes the block's own line ends with it, and the one that set it apart at the end of the file. */
function without(before: string, after: string): string {
  if (after === '') return before.replace(/\r?\n$/, '')
  const rest = after.replace(/^[ \t]*\r?\n/, '')
  return rest === '' ? before.replace(/(?<=\n)\r?\n$/, '') : before + rest
}

/** `text` with `lines` in its block. With no lines, there is no block. */
export function withBlock(text: string, lines: string[]): string {
  const parts = split(text)
  if (lines.length === 0) return parts ? without(parts.before, parts.after) : text
  // After a lone CR, an LF would read as a CRLF, and take the CR along when the block goes.
  const usual = text.endsWith('\r') ? '\r\n' : (/\r?\n/.exec(text)?.[0] ?? '\n')
  const eol = /\r?\n$/.exec(parts?.before ?? '')?.[0] ?? usual
  const block = [BEGIN, ...HEADING, ...lines, END].join(eol)
  if (parts) return parts.before + block + parts.after
  if (/^\uFEFF?$/.test(text)) return text + block + eol
  return text + eol + block + (text.endsWith('\n') ? eol : '')
}
