// A three-way merge by lines. It works on bytes, so that no encoding and no line end is touched.

import { diffArrays } from 'diff'

const DIFF_LIMITS = { maxEditLength: 4000, timeout: 1000 }

/** Lines `start` up to `end` of the base give way to `lines`. */
interface Edit {
  start: number
  end: number
  lines: string[]
}

/** With their ends. Each character stands for one byte. */
export const linesOfBytes = (bytes: Buffer): string[] =>
  bytes.toString('latin1').match(/[^\n]*\n|[^\n]+$/g) ?? []

export const bytesOfLines = (lines: string[]): Buffer => Buffer.from(lines.join(''), 'latin1')

/** A document or a picture is no text, even where it happens to have no zero byte. */
export const isMergeable = (bytes: Buffer): boolean =>
  !bytes.includes(0) && !bytes.subarray(0, 5).equals(Buffer.from('%PDF-'))

/** Where the search gives up, all from the first difference to the last is one edit. */
function editsOf(base: string[], other: string[]): Edit[] {
  let [head, tail] = [0, 0]
  const shorter = Math.min(base.length, other.length)
  while (head < shorter && base[head] === other[head]) head++
  while (head + tail < shorter && base.at(-1 - tail) === other.at(-1 - tail)) tail++
  const [old, fresh] = [base.slice(head, base.length - tail), other.slice(head, other.length - tail)]
  const parts = diffArrays(old, fresh, DIFF_LIMITS)
  if (!parts) return [{ start: head, end: head + old.length, lines: fresh }]
  const edits: Edit[] = []
  let at = head
  for (const { added, removed, value } of parts) {
    const last = edits.at(-1)
    const edit = last?.end === at ? last : { start: at, end: at, lines: [] }
    if (!added) at += value.length
    if (!added && !removed) continue
    if (edit !== last) edits.push(edit)
    if (added) edit.lines = value
    edit.end = at
  }
  return edits
}

/** Both changes of `base` in one. Undefined where they touch the same lines, or add lines at the same place. */
export function merge(base: Buffer, one: Buffer, other: Buffer): Buffer | undefined {
  if (![base, one, other].every(isMergeable)) return undefined
  const lines = linesOfBytes(base)
  const edits = [one, other]
    .flatMap((each) => editsOf(lines, linesOfBytes(each)))
    .sort((left, right) => left.start - right.start || left.end - right.end)
  const parts: string[][] = []
  let last: Edit | undefined
  for (const edit of edits) {
    const isSamePlace = last?.start === edit.start && last.end === edit.end
    if (isSamePlace && last?.lines.join('') === edit.lines.join('')) continue
    if (isSamePlace || edit.start < (last?.end ?? 0)) return undefined
    parts.push(lines.slice(last?.end ?? 0, edit.start), edit.lines)
    last = edit
  }
  const merged = [...parts, lines.slice(last?.end ?? 0)].flat()
  // A last line without its end must not run into another.
  return merged.slice(0, -1).every((line) => line.endsWith('\n')) ? bytesOfLines(merged) : undefined
}
