import { structuredPatch, type StructuredPatchHunk } from 'diff'

const CONTEXT_LINES = 2
const EDITS_MAX = 1000
/** A diff of this few lines is quick to find, so it is found however little time is left. */
const FEW_EDITS = 60
/** The headings that documents get, such as "[Slide 3]". */
const PLACE = /^\[(?:(?:Slide|Page) \d+|Header|Footer|Header and footer|Footnotes|Endnotes|Comments)]$/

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

/** Unified hunks without file headers. The search for the shortest of a long one gets `maxMs`. */
export function diffOf(before: string, after: string, maxMs: number): string {
  if (before === after) return ''
  const search = (limits: { maxEditLength: number; timeout?: number }): StructuredPatchHunk[] | undefined =>
    structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, ...limits })?.hunks
  const lines = linesOf(after)
  const shortest =
    before &&
    after &&
    (search({ maxEditLength: FEW_EDITS }) ??
      (maxMs > 0 && search({ maxEditLength: EDITS_MAX, timeout: maxMs })))
  return (shortest || [roughHunk(linesOf(before), lines)])
    .map((hunk) => {
      const firstChange = hunk.newStart - 1 + hunk.lines.findIndex((line) => !line.startsWith(' '))
      const place = lines.findLast((line, index) => index <= firstChange && PLACE.test(line))
      const heading = `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@${place ? ` ${place}` : ''}`
      return `${heading}\n${hunk.lines.join('\n')}`
    })
    .join('\n')
}
