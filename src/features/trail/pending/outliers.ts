// One program's changes are alike: in what they do to the text, in their place and in their time. An edit made by hand meanwhile is not.

import { dirname, extname, sep } from 'node:path'
import { isWithin } from '../../../core/storage/paths.ts'
import { isFormatting } from '../../../services/workspace/diff/shape.ts'
import type { Item } from './items.ts'

const OUTLIERS_MAX = 5
/** A trait tells nothing unless this share of the changes have it in common with others. */
const USUAL_SHARE = 0.6
const ISOLATED_MS = 300

const BUILD_FOLDER = /^(?:dist|build|out|target|coverage|_site|generated)$/

const shapeKey = ({ shape }: Item): string | undefined => (isFormatting(shape) ? 'formatting' : shape)

/** Returns the function that counts the files among `items` that have had the same kind of change as one. */
export function countAlike(items: Item[]): (item: Item) => number {
  const byShape = [...Map.groupBy(items, shapeKey)].filter(([shape]) => shape !== undefined)
  const counts = new Map(
    byShape.map(([shape, alike]) => [shape, new Set(alike.map(({ path }) => path)).size]),
  )
  return (item) => counts.get(shapeKey(item)) ?? 0
}

/** The folders above the root are not asked, since a workspace may itself lie in one named "build". */
export function isBuilt({ path }: Item, roots: readonly string[]): boolean {
  const rootLength = Math.max(0, ...roots.filter((root) => isWithin(root, path)).map((root) => root.length))
  return dirname(path)
    .slice(rootLength)
    .split(sep)
    .some((name) => BUILD_FOLDER.test(name))
}

function loneIn(items: Item[], traitOf: (item: Item) => string | undefined): Item[] {
  const lone = [...Map.groupBy(items, traitOf).values()]
    .filter(({ length }) => length <= (items.length < 20 ? 1 : 2))
    .flat()
  return items.length - lone.length >= items.length * USUAL_SHARE ? lone : []
}

/** Those outside the innermost folder that holds nearly all of them. */
function elsewhere(items: Item[]): Item[] {
  const paths = items.map(({ path }) => path).sort()
  const needed = Math.max(items.length - OUTLIERS_MAX, items.length * USUAL_SHARE)
  for (let folder = dirname(paths[paths.length >> 1] ?? ''); ; folder = dirname(folder)) {
    const outside = items.filter(({ path }) => !isWithin(folder, path))
    if (items.length - outside.length >= needed || folder === dirname(folder)) return outside
  }
}

function isolated(items: Item[]): Item[] {
  const gaps = items.map(({ at }, index) =>
    Math.min(...[items[index - 1], items[index + 1]].map((other) => Math.abs((other?.at ?? Infinity) - at))),
  )
  const usual = gaps.toSorted((left, right) => left - right)[gaps.length >> 1] ?? 0
  return items.filter((_item, index) => (gaps[index] ?? 0) > Math.max(ISOLATED_MS, usual * 5))
}

/** The few among `items`, which come in the order of time, that do not look like the rest. */
export function outliersIn(items: Item[], roots: readonly string[]): Item[] {
  const alike = countAlike(items)
  const oddities = [
    ...loneIn(items, (item) => shapeKey(item) ?? item.kind),
    ...elsewhere(items),
    ...isolated(items),
    // An archive holds files of all kinds.
    ...loneIn(items, ({ path }) => extname(path)).filter(({ kind }) => kind === 'modified'),
  ].filter((item) => alike(item) < 2 && !isBuilt(item, roots))
  const scored = [...Map.groupBy(oddities, (item) => item)]
  const withAtLeast = (score: number): Item[] =>
    scored.flatMap(([item, { length }]) => (length >= score ? item : []))
  return [1, 2, 3].map(withAtLeast).find(({ length }) => length <= OUTLIERS_MAX) ?? []
}
