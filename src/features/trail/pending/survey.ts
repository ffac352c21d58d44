// What a session has waiting at one moment, as it would be told.

import type { Burst } from '../contract.ts'
import type { Backlog } from '../protocol.ts'
import { BATCH_GAP_MS, batchesIn } from './batches.ts'
import { areOneBurst, burstOf, burstOfGit, mergeBursts } from './bursts.ts'
import { netChanges, type StoredChange } from './changes.ts'
import { isFolder, itemOf, itemsOf, joinItems, type Item } from './items.ts'
import type { Summary, Waiting } from './store.ts'

/** Some programs save by deleting a file and then moving another into its place. */
export const DELETION_GRACE_MS = 700

export interface Group {
  burst: Burst
  items: Item[]
  /** The part of it that is stored as a summary alone. */
  summaries: Summary[]
}

export interface Survey {
  /** The most important first. */
  singles: Item[]
  /** Newest first. */
  groups: Group[]
  /** The rows that a delivery of these settles, which include those that came to nothing. */
  rows: number[]
}

export interface SurveyOptions {
  roots: readonly string[]
  muted: readonly string[]
  hasChildren: (folder: string) => boolean
  /** Whether it only takes back what the person has dropped, which the agent never heard of. */
  undoesDropped: (item: Item) => boolean
  /** A younger deletion is left out. */
  graceMs: number
}

function mergeGroups(parts: Group[]): Group[] {
  const groups: Group[] = []
  for (const part of parts.toSorted((left, right) => (left.burst.since ?? 0) - (right.burst.since ?? 0))) {
    const same = groups.findLast(({ burst }) => areOneBurst(burst, part.burst))
    if (!same) groups.push(part)
    else {
      same.burst = mergeBursts(same.burst, part.burst)
      same.items = same.items.concat(part.items)
      same.summaries = same.summaries.concat(part.summaries)
    }
  }
  return groups.sort((left, right) => right.burst.at - left.burst.at)
}

/** The line for git's changes in one working tree. */
export function burstOfGitItems(items: Item[], burst: Burst): Burst {
  const files = items.filter((item) => !isFolder(item))
  return { ...burst, counts: files.length > 0 ? burstOf({ items: files }).counts : {} }
}

/** An operation whose changes have all been undone is named only beside another, such as `stash pop` after `stash`. */
function gitGroups(all: StoredChange[], net: StoredChange[], summaries: Summary[]): Group[] {
  const netById = Map.groupBy(net, ({ operation }) => operation?.id)
  const told = new Set([
    ...net.map(({ operation }) => operation?.repository),
    ...summaries.map(({ burst }) => burst.cause === 'git' && burst.folder),
  ])
  return [...new Map(all.map((change) => [change.operation?.id, change])).values()].flatMap(
    ({ operation, author }) => {
      if (!operation || !told.has(operation.repository)) return []
      const items = netById.get(operation.id)?.map(itemOf) ?? []
      return { burst: burstOfGitItems(items, burstOfGit(operation, author)), items, summaries: [] }
    },
  )
}

/** What the person did comes first, and what came with a batch last. A file's own entries stay in the order of time. */
function byImportance(items: Item[], groups: Group[]): Item[] {
  const isBesideBatch = ({ at }: Item): boolean =>
    groups.some(
      ({ burst }) => !burst.cause && at >= (burst.since ?? 0) - BATCH_GAP_MS && at <= burst.at + BATCH_GAP_MS,
    )
  const rankOf = (item: Item): number =>
    item.author === 'user' ? 0 : item.shape === 'whitespace' || isBesideBatch(item) ? 2 : 1
  const ranked = items.toSorted((left, right) => rankOf(left) - rankOf(right))
  return [...Map.groupBy(ranked, ({ path }) => path).values()].flatMap((own) =>
    own.sort((left, right) => left.at - right.at),
  )
}

export function surveyOf({ changes, summaries }: Waiting, options: SurveyOptions): Survey {
  const { roots, hasChildren, undoesDropped, graceMs } = options
  const muted = new Set(options.muted)
  // What a file did before it was muted waits until that ends, in case it was the person's after all.
  const {
    held = [],
    mentions = [],
    open = [],
  } = Object.groupBy(changes, ({ cause, path, isTyped }) =>
    cause === 'muted' ? 'mentions' : muted.has(path) && !isTyped && cause !== 'git' ? 'held' : 'open',
  )
  const { byGit = [], others = [] } = Object.groupBy(netChanges(open), ({ cause }) =>
    cause === 'git' ? 'byGit' : 'others',
  )
  const { batches, singles } = batchesIn(itemsOf(others, hasChildren), roots)
  if (mentions.length > 0) batches.push({ cause: 'muted', items: mentions.map(itemOf) })
  const groups = mergeGroups([
    ...summaries.map((summary) => ({ burst: summary.burst, items: [], summaries: [summary] })),
    ...gitGroups(open, byGit, summaries),
    ...batches.map((batch) => ({ burst: burstOf(batch), items: batch.items, summaries: [] })),
  ])

  const settledBefore = Date.now() - graceMs
  const { settled = [], unsettled = [] } = Object.groupBy(joinItems(singles), ({ kind, at }) =>
    kind === 'deleted' && at > settledBefore ? 'unsettled' : 'settled',
  )
  const heldBack = new Set(
    [...held, ...unsettled.flatMap(({ members }) => members)].flatMap(({ rows }) => rows),
  )
  return {
    singles: byImportance(
      settled.filter((item) => !undoesDropped(item)),
      groups,
    ),
    groups,
    rows: [...changes.flatMap(({ rows }) => rows), ...summaries.map(({ row }) => row)].filter(
      (row) => !heldBack.has(row),
    ),
  }
}

export function backlogOf({ singles, groups }: Survey): Backlog {
  const times = [...singles, ...groups.map(({ burst }) => burst)].map(({ since, at }) => since ?? at)
  return { count: times.length, since: times.reduce((first, time) => Math.min(first, time), Infinity) }
}
