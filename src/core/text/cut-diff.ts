// Shared with the browser: no Node imports.

import { clip } from './format.ts'

/** Stands for the lines that a cut has left out. */
const GAP = /^\[(\d+) more (?:removed |added )?lines?]$/
const NOUNS: Record<string, string> = { '-': 'removed line', '+': 'added line' }
/** With fewer lines than this on each side of a change, later changes go first. */
const RUN_MIN_LINES = 3

/** Lines in a row with one sign, and how many more of them an earlier cut has left out. */
interface Run {
  sign: string
  lines: string[]
  hidden: number
}

export const gapOf = (count: number, sign = ''): string[] =>
  count > 0 ? [`[${count} more ${NOUNS[sign] ?? 'line'}${count === 1 ? '' : 's'}]`] : []

/** Each change is what leads up to it, its removed lines and its added ones, which are kept or left out together. */
function changesIn(diff: string): Run[][] {
  const changes: Run[][] = [[]]
  let run: Run | undefined
  for (const line of diff.split('\n')) {
    const gap = GAP.exec(line)?.[1]
    const sign: string = gap && run && line.includes(NOUNS[run.sign] ?? '\n') ? run.sign : (line[0] ?? ' ')
    if (!run || sign !== run.sign) {
      if (run && run.sign in NOUNS && sign !== '+') changes.push([])
      run = { sign, lines: [], hidden: 0 }
      changes.at(-1)?.push(run)
    }
    if (gap) run.hidden += Number(gap)
    else run.lines.push(line)
  }
  return changes
}

function render(changes: Run[][], changesKept: number, runMax: number): string {
  const kept = changes
    .slice(0, changesKept)
    .flat()
    .flatMap(({ sign, lines, hidden }) => {
      const shown = lines.slice(0, runMax)
      return [...shown, ...gapOf(lines.length - shown.length + hidden, sign)]
    })
  const rest = changes.slice(changesKept).flat()
  return [...kept, ...gapOf(rest.reduce((sum, { lines, hidden }) => sum + lines.length + hidden, 0))].join(
    '\n',
  )
}

/** The greatest number from `low` to `high` that passes, or else `low`. */
function greatest(low: number, high: number, passes: (count: number) => boolean): number {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (passes(middle)) low = middle
    else high = middle - 1
  }
  return low
}

/** As much of a diff as `fits`, and at least a line of each side of its first change. No change loses one side alone. */
export function cutDiff(diff: string, fits: (text: string) => boolean): string {
  if (fits(diff)) return diff
  const changes = changesIn(diff)
  const longest = changes.flat().reduce((most, { lines }) => Math.max(most, lines.length), 1)
  const changesKept = greatest(1, changes.length, (count) => fits(render(changes, count, RUN_MIN_LINES)))
  const runMax = greatest(1, longest, (count) => fits(render(changes, changesKept, count)))
  return render(changes, changesKept, runMax)
}

export const isCut = (diff: string): boolean => diff.split('\n').some((line) => GAP.test(line))

export const clipLines = (diff: string, chars: number): string =>
  diff
    .split('\n')
    .map((line) => clip(line, chars))
    .join('\n')
