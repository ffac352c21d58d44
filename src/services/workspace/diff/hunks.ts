import { structuredPatch, type StructuredPatchHunk } from 'diff'
import { isHeading, withoutCounters } from '../../documents/markup.ts'

const CONTEXT_LINES = 2
const EDITS_MAX = 1000
/** A diff of this few lines is quick to find, so it is found however little time is left. */
const FEW_EDITS = 60

export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'))

/** One hunk from the first line that differs to the last. It is true, though not the shortest, and costs nothing. */
function roughHunk(before: string[], after: string[]): StructuredPatchHunk {
  const shorter = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shorter && before[head] === after[head]) head++
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)]
  return {
    oldStart: head + Math.sign(removed.length),
    oldLines: removed.length,
    newStart: head + Math.sign(added.length),
    newLines: added.length,
    lines: [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)],
  }
}

function hunksOf(before: string[], after: string[], maxMs: number): StructuredPatchHunk[] {
  const [old = '', fresh = ''] = [before, after].map((lines) => `${lines.join('\n')}\n`)
  const search = (limits: { maxEditLength: number; timeout?: number }): StructuredPatchHunk[] | undefined =>
    structuredPatch('', '', old, fresh, '', '', { context: CONTEXT_LINES, ...limits })?.hunks
  const shortest =
    before.length > 0 &&
    after.length > 0 &&
    (search({ maxEditLength: FEW_EDITS }) ??
      (maxMs > 0 && search({ maxEditLength: EDITS_MAX, timeout: maxMs })))
  return shortest || [roughHunk(before, after)]
}

/** A number that has only counted on is no change of its line, unless nothing else has changed. */
function documentHunks(before: string[], after: string[], maxMs: number): StructuredPatchHunk[] {
  const hasSameHeadings = before.filter(isHeading).length === after.filter(isHeading).length
  const [old = [], fresh = []] = [before, after].map((lines) => withoutCounters(lines, hasSameHeadings))
  if (old.join('\n') === fresh.join('\n')) return hunksOf(before, after, maxMs)
  return hunksOf(old, fresh, maxMs).map((hunk) => {
    let [oldAt, freshAt] = [hunk.oldStart - 1, hunk.newStart - 1]
    const lines = hunk.lines.map(([sign]) => {
      if (sign === ' ') oldAt++
      return `${sign}${sign === '-' ? before[oldAt++] : after[freshAt++]}`
    })
    return { ...hunk, lines }
  })
}

/** Unified hunks without file headers. The search for the shortest of a long one gets `maxMs`. */
export function diffOf(before: string, after: string, maxMs: number, isDocument = false): string {
  if (before === after) return ''
  const lines = linesOf(after)
  return (isDocument ? documentHunks : hunksOf)(linesOf(before), lines, maxMs)
    .map((hunk) => {
      const firstChange = hunk.newStart - 1 + hunk.lines.findIndex((line) => !line.startsWith(' '))
      const place = lines.findLast((line, index) => index <= firstChange && isHeading(line))
      const heading = `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@${place ? ` ${place}` : ''}`
      return `${heading}\n${hunk.lines.join('\n')}`
    })
    .join('\n')
}
