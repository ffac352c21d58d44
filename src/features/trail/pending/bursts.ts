// The one line that stands for a batch.

import { dirname } from 'node:path'
import { isWithin } from '../../../core/storage/paths.ts'
import type { GitOperation } from '../../../services/workspace/contract.ts'
import { isFormatting } from '../../../services/workspace/diff/shape.ts'
import type { Burst, ChangeKind } from '../contract.ts'
import { BATCH_GAP_MS, type Batch } from './batches.ts'
import { filesIn, firstRowOf, isFolder, joinItems } from './items.ts'

const NAMES_KEPT = 12
const OPERATIONS_KEPT = 20

function folderAround(folders: string[]): string {
  let [around = ''] = folders
  for (const folder of folders)
    while (!isWithin(around, folder) && around !== dirname(around)) around = dirname(around)
  return around
}

const authorOf = (parts: Pick<Burst, 'author'>[]): Burst['author'] =>
  parts.every(({ author }) => author === parts[0]?.author) ? (parts[0]?.author ?? 'unknown') : 'unknown'

export function burstOf({ cause, items: steps }: Batch): Burst {
  const items = cause === 'muted' ? steps : joinItems(steps)
  const counts: Burst['counts'] = {}
  for (const item of items)
    counts[item.kind] = (counts[item.kind] ?? 0) + (isFolder(item) ? filesIn(item) || 1 : 1)
  const isOnlyFormatted = !cause && steps.every(({ shape }) => isFormatting(shape))
  // What the agent has seen is what it may go wrong on.
  const named = items.toSorted(
    (left, right) =>
      Number(right.isSeen ?? false) - Number(left.isSeen ?? false) || (left.path < right.path ? -1 : 1),
  )
  return {
    id: `burst-${steps.reduce((first, step) => Math.min(first, firstRowOf(step)), Infinity)}`,
    folder: folderAround(steps.map(({ path }) => dirname(path))),
    counts,
    cause,
    only: !isOnlyFormatted
      ? undefined
      : steps.every(({ shape }) => shape === 'whitespace')
        ? 'whitespace'
        : 'punctuation',
    names: [...new Set(named.map(({ path }) => path))].slice(0, NAMES_KEPT),
    author: authorOf(steps),
    command: cause === 'older' ? undefined : steps.find(({ command }) => command)?.command,
    at: steps.reduce((last, { at }) => Math.max(last, at), 0),
    since: steps.reduce((first, { since }) => Math.min(first, since), Infinity),
  }
}

/** It has no files. They join it as they are found. */
export function burstOfGit(operation: GitOperation, author: Burst['author']): Burst {
  const { id, repository: folder, at } = operation
  return {
    id: `burst-${id}`,
    folder,
    counts: {},
    cause: 'git',
    operations: [operation],
    author,
    at,
    since: at,
  }
}

export function areOneBurst(left: Burst, right: Burst): boolean {
  if (left.cause !== right.cause) return false
  if (left.cause === 'git') return left.folder === right.folder
  if (left.cause === 'sweep') return left.command === right.command
  const gapMs = Math.max(left.since ?? 0, right.since ?? 0) - Math.min(left.at, right.at)
  const isSameHand = (left.author === 'other-session') === (right.author === 'other-session')
  return left.cause !== undefined || (gapMs <= BATCH_GAP_MS && !left.only === !right.only && isSameHand)
}

export function mergeBursts(earlier: Burst, later: Burst): Burst {
  const counts = { ...earlier.counts }
  for (const [kind, count] of Object.entries(later.counts) as [ChangeKind, number][])
    counts[kind] = (counts[kind] ?? 0) + count
  const operations = new Map(
    [earlier, later].flatMap((each) => each.operations ?? []).map((each) => [each.id, each]),
  )
  return {
    ...earlier,
    folder: folderAround([earlier.folder, later.folder]),
    counts,
    only: earlier.only && later.only && (earlier.only === later.only ? later.only : 'punctuation'),
    names: [...new Set([earlier, later].flatMap(({ names = [] }) => names))].slice(0, NAMES_KEPT),
    operations:
      earlier.operations &&
      [...operations.values()].sort((left, right) => left.at - right.at).slice(-OPERATIONS_KEPT),
    author: authorOf([earlier, later]),
    at: Math.max(earlier.at, later.at),
    since: Math.min(earlier.since ?? earlier.at, later.since ?? later.at),
  }
}
