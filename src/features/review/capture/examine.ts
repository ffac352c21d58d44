// Compares one path with what is known of it, and records a difference as a step of the turn that made it.

import type { Stats } from 'node:fs'
import { dirname, join } from 'node:path'
import { entriesOf, statsOf } from '../../../services/workspace/watch/disk.ts'
import type { History } from '../store/history.ts'
import type { Room } from '../store/room.ts'
import { isSame, type Maybe, type State } from '../store/state.ts'
import { authorsOf, type Author, type Call } from './calls.ts'
import type { Known } from './known.ts'
import type { Reader } from './reader.ts'
import { isFollowed, type Tree, type Trees } from './trees.ts'

/** File systems stamp with a clock that runs up to a tick behind. */
const CLOCK_TICK_MS = 20
/** The share of the store that the first copy of one workspace may take. */
const FIRST_COPY_SHARE = 0.6
/** Only there has every event arrived by the time that the write is over. */
export const ARE_EVENTS_PROMPT = process.platform === 'linux'

export interface Task {
  /** Nothing is known of what it held when the calls that are running began. */
  isLate?: boolean | undefined
  /** It is read whatever its size and times say: two writes within a tick of the clock share those. */
  isDirect?: boolean | undefined
  /** A folder is looked through, with all below it. */
  descends?: boolean | undefined
  /** It is looked at even if it is ignored, or in no tree. */
  isNamed?: boolean | undefined
  /** It is part of a tree's first copy. */
  isFirst?: boolean | undefined
}

export interface Examining {
  known: Known
  trees: Trees
  reader: Reader
  room: Room
  history: History
  calls: Map<string, Call>
  isByHand: (path: string, at: number) => boolean
  enqueue: (path: string, task: Task, isFolder: boolean) => void
  onStep: (author: Author, path: string) => void
}

/** For a path that is gone, it is its folder's. That may have changed again since. */
function changeTimeOf(path: string, stats: Stats | null): number {
  const changed = stats ?? statsOf(dirname(path))
  return changed
    ? Math.floor(changed.ctimeMs)
    : path === dirname(path)
      ? Date.now()
      : changeTimeOf(dirname(path), null)
}

function callsAt(calls: Iterable<Call>, at: number, isGone: boolean, isLate: boolean): Call[] {
  return [...calls].filter(({ isReleased, isSettled, start, end }) => {
    const isWithin = at >= start - CLOCK_TICK_MS && at <= end
    if (!isReleased) return false
    if (isLate) return isWithin
    if (isSettled) return !ARE_EVENTS_PROMPT && isWithin
    // All that changed before its start was noted then. A time in the future is from another clock.
    return at <= end || isGone || at > Date.now()
  })
}

function listFolder(path: string, tree: Tree, task: Task, { known, trees, enqueue }: Examining): void {
  // Watched before it is listed, so that nothing created in between is missed.
  tree.watches.add(path, path === tree.root)
  const entries = entriesOf(path)
  if (task.isFirst) {
    tree.entries += entries.length
    tree.folders++
    if (trees.dropIfHuge(tree)) return
  }
  const inner = { isLate: task.isLate, isFirst: task.isFirst, descends: true }
  for (const child of known.childrenOf(path)) enqueue(child, inner, false)
  for (const entry of entries) {
    const [child, isFolder] = [join(path, entry.name), entry.isDirectory()]
    if (isFollowed(tree.rules, child, isFolder)) enqueue(child, inner, isFolder)
  }
}

/** What the path held before, as far as an undo may rely on it. */
function beforeOf(known: Maybe, now: Maybe, stats: Stats | null, isLate: boolean, author: Author): Maybe {
  if (isLate) return { type: 'file', mode: 0, hash: 'unknown', noCopy: 'not-in-time' }
  // To delete a file that was only moved here would lose it.
  const isOlder = stats && stats.birthtimeMs > 0 && stats.birthtimeMs < author.turnStartedAt - CLOCK_TICK_MS
  return !known && now && now.type !== 'folder' && isOlder
    ? { ...now, hash: 'unknown', noCopy: 'moved-in' }
    : known
}

export function examine(path: string, task: Task, context: Examining): void {
  const { known, trees, reader, room, history, calls } = context
  const [tree, earlier = null, stats] = [trees.of(path), known.get(path), statsOf(path)]
  if (stats === undefined || (!tree && !task.isNamed)) return
  const isFolder = stats?.isDirectory() ?? earlier?.type === 'folder'
  const isInView =
    tree !== undefined && ((task.isFirst && !task.isNamed) || isFollowed(tree.rules, path, isFolder))
  if (!isInView && !earlier && (!task.isNamed || isFolder)) return
  const isNewInView =
    isInView &&
    !task.isLate &&
    !earlier &&
    path !== tree.root &&
    !task.isNamed &&
    (!known.get(dirname(path)) ||
      (tree.formerRules !== undefined && !isFollowed(tree.formerRules, path, isFolder)))
  // A file that a call has named is known before the first copy gets to it.
  const isLate =
    (task.isLate === true && !(task.isFirst && earlier && earlier.type !== 'folder')) || isNewInView

  const mayCopy =
    !task.isFirst ||
    !tree ||
    (tree.bytes += stats?.size ?? 0) <= room.maxBytes() * FIRST_COPY_SHARE ||
    task.isNamed === true
  const now: State | null = stats && reader.read(path, stats, { trustsStamp: !task.isDirect, mayCopy })
  if (!now?.hash) reader.forget(path)
  known.set(path, now)
  if (now?.type === 'folder' && isInView && (task.descends || now.id !== earlier?.id))
    listFolder(path, tree, { ...task, isLate }, context)
  else if (earlier?.type === 'folder' && now?.type !== 'folder') {
    tree?.watches.remove(path)
    for (const child of known.childrenOf(path)) context.enqueue(child, { isLate }, true)
  }

  const isUnchanged = isSame(earlier, now) && (now !== null || !task.isFirst)
  if (calls.size === 0 || isUnchanged || (isLate && now?.type === 'folder')) return
  const at = changeTimeOf(path, stats)
  const effect = !now ? 'deleted' : earlier || isLate ? 'modified' : 'created'
  const change = { path, root: tree?.root ?? path, effect, at, isByHand: context.isByHand(path, at) } as const
  for (const author of authorsOf(change, callsAt(calls.values(), at, !now, isLate))) {
    history.addStep(
      author,
      { path, before: beforeOf(earlier, now, stats, isLate, author), after: now },
      author.certainty,
    )
    context.onStep(author, path)
  }
}
