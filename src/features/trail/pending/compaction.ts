// Keeps a session's rows few, so that a delivery costs the same whatever has piled up.

import { burstOf, mergeBursts } from './bursts.ts'
import { filesIn, firstRowOf, isFolder, rowsOf, type Item } from './items.ts'
import type { PendingStore } from './store.ts'
import { burstOfGitItems, type Group, type Survey } from './survey.ts'

/** A batch keeps this many of its changes, by which the next ones are known to belong to it. */
const MEMBERS_KEPT = 50
const [SINGLES_KEPT, GROUPS_KEPT] = [250, 8]

/** Its halves are found one after the other, and can be paired only once both are there. */
export const hasFolderMove = ({ singles, groups }: Survey): boolean =>
  [singles, ...groups.map(({ items }) => items)].some((items) =>
    items.some((item) => item.kind === 'renamed' && isFolder(item)),
  )

/** While the scanner is behind, a new folder may only seem to be empty. */
export function compact(
  pending: PendingStore,
  session: string,
  { singles, groups, rows }: Survey,
  isCaughtUp: boolean,
): void {
  function summarise({ burst: whole, summaries }: Omit<Group, 'items'>, all: Item[]): void {
    const items = all.filter((item) => isCaughtUp || item.kind !== 'created' || !isFolder(item))
    if (items.length === 0 && summaries.length < 2 && summaries[0]?.burst.cause === whole.cause) return
    if (items.length + summaries.length === 0) return
    const { cause } = whole
    const own =
      cause === 'git' ? [burstOfGitItems(items, whole)] : items.length > 0 ? [burstOf({ cause, items })] : []
    const burst = [...summaries.map((each) => each.burst), ...own].reduce(mergeBursts)
    const members = items.flatMap((item) => item.members)
    pending.summarise(session, { ...burst, cause, only: cause ? undefined : burst.only }, members, summaries)
  }

  /** A folder that was moved or deleted keeps only the count of its files. */
  function fold(item: Item): void {
    const { own = [], inside = [] } = Object.groupBy(item.members, ({ path }) =>
      path === item.path || path === item.from ? 'own' : 'inside',
    )
    if (!own[0] || inside.length === 0) return
    pending.replace({ ...own[0], files: (own[0].files ?? 0) + filesIn({ ...item, members: inside }) })
    pending.remove(inside.flatMap((each) => each.rows))
  }

  const standing = new Set([
    ...rowsOf(singles),
    ...groups.flatMap(({ items, summaries }) => [...rowsOf(items), ...summaries.map(({ row }) => row)]),
  ])
  pending.remove(rows.filter((row) => !standing.has(row)))

  const isLasting = ({ burst: { cause } }: Group): boolean =>
    cause === 'git' || cause === 'muted' || cause === 'background'
  const { kept = [], older = [] } = Object.groupBy(groups, (group, index) =>
    group.burst.cause !== 'older' && (isLasting(group) || index < GROUPS_KEPT) ? 'kept' : 'older',
  )
  for (const group of kept) {
    const newestFirst = group.items.toSorted((left, right) => firstRowOf(right) - firstRowOf(left))
    summarise(group, newestFirst.slice(MEMBERS_KEPT))
  }
  singles.slice(0, SINGLES_KEPT).filter(isFolder).forEach(fold)

  const items = [...singles.slice(SINGLES_KEPT), ...older.flatMap((group) => group.items)]
  const burst = older[0]?.burst ?? (items.length > 0 ? burstOf({ items }) : undefined)
  if (burst)
    summarise(
      { burst: { ...burst, cause: 'older' }, summaries: older.flatMap(({ summaries }) => summaries) },
      items,
    )
}
