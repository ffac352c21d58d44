// Which changes are told together, in one line.

import { isFormatting } from '../../../services/workspace/diff/shape.ts'
import type { Cause } from '../contract.ts'
import type { Item } from './items.ts'
import { countAlike, isBuilt, outliersIn } from './outliers.ts'

/** The fewest files that make a batch: of any changes, of quick ones, of a build's, and of a formatter's or a command's. */
const [ANY_MIN, QUICK_MIN, BUILT_MIN, FEW_MIN] = [100, 20, 5, 3]
const QUICK_GAP_MS = 150
/** A longer pause ends a batch, so that an edit made after an unzip stands alone. */
export const BATCH_GAP_MS = 500
const FORMATTER_GAP_MS = 2000

export interface Batch {
  cause?: Cause | undefined
  items: Item[]
}

const countFiles = (items: Item[]): number => new Set(items.map(({ path }) => path)).size

/** `items` come newest first. */
function runsOf(items: Item[], gapMs: number): Item[][] {
  const runs: Item[][] = []
  for (const [index, item] of items.entries()) {
    if ((items[index - 1]?.at ?? Infinity) - item.at > gapMs) runs.push([])
    runs.at(-1)?.push(item)
  }
  return runs
}

function without(items: Item[], others: Item[]): Item[] {
  const excluded = new Set(others)
  return items.filter((item) => !excluded.has(item))
}

const isUnclaimed = ({ author, isTyped }: Item): boolean => author === 'unknown' && !isTyped

/** What one command did, among the changes made while it ran. Those that may be someone's edits are left out. */
function sweepIn(items: Item[], roots: readonly string[]): Item[] {
  const unclaimed = items.filter(isUnclaimed)
  const alike = countAlike(unclaimed)
  const inRuns = runsOf(unclaimed, BATCH_GAP_MS)
    .filter((run) => countFiles(run) >= FEW_MIN)
    .flat()
  const usual = without(inRuns, outliersIn(inRuns, roots))
  const together = new Set(countFiles(usual) >= FEW_MIN ? usual : [])
  return items.filter((item) => {
    if (item.cause === 'sweep') return true
    // A server may run for hours, in which the person saves many files.
    if (item.isLongRunning) return together.has(item) && alike(item) >= FEW_MIN
    // The file in front of the person may well be one of those that it rewrote.
    return alike(item) >= 2 || (isUnclaimed(item) && (together.has(item) || isFormatting(item.shape)))
  })
}

/** More than a person saves, or faster. */
function isMany(run: Item[]): boolean {
  const [count, spanMs] = [countFiles(run), (run[0]?.at ?? 0) - (run.at(-1)?.at ?? 0)]
  return count >= ANY_MIN || (count >= QUICK_MIN && spanMs / count <= QUICK_GAP_MS)
}

function batchesAtOnce(items: Item[], roots: readonly string[]): Item[][] {
  const formatted = runsOf(
    items.filter(({ shape }) => isFormatting(shape)),
    FORMATTER_GAP_MS,
  ).filter((run) => countFiles(run) >= FEW_MIN)
  const others = runsOf(without(items, formatted.flat()), BATCH_GAP_MS).flatMap((run) => {
    const built = run.filter((item) => isBuilt(item, roots))
    const rest = countFiles(built) >= BUILT_MIN ? without(run, built) : run
    if (isMany(rest)) return [without(run, outliersIn(run, roots))]
    return rest === run ? [] : [built]
  })
  return [...formatted, ...others]
}

/** Splits `items`, which come newest first, into batches and the changes that stand alone. */
export function batchesIn(items: Item[], roots: readonly string[]): { batches: Batch[]; singles: Item[] } {
  const duringCommands = Map.groupBy(
    items.filter(({ command }) => command !== undefined),
    ({ command }) => command,
  )
  const caused: Batch[] = [
    { cause: 'background', items: items.filter(({ cause }) => cause === 'background') },
    ...[...duringCommands.values()].map((each): Batch => ({ cause: 'sweep', items: sweepIn(each, roots) })),
  ]
  const rest = without(
    items,
    caused.flatMap((batch) => batch.items),
  )
  const byAgent = Map.groupBy(
    rest.filter(({ isTyped }) => !isTyped),
    ({ author }) => author === 'other-session',
  )
  const atOnce = [...byAgent.values()].flatMap((each) => batchesAtOnce(each, roots))
  return {
    batches: [...caused, ...atOnce.map((each) => ({ items: each }))].filter(
      (batch) => batch.items.length > 0,
    ),
    singles: without(rest, atOnce.flat()),
  }
}
