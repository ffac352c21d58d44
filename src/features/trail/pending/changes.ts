import type { GitOperation } from '../../../services/workspace/contract.ts'
import type { Shape } from '../../../services/workspace/diff/shape.ts'
import type { Version } from '../../../services/workspace/store/version.ts'
import type { Attribution, Cause } from '../contract.ts'

/** Changes of a file that are this close together are one save. */
const ONE_SAVE_MS = 150

/** Who made a change, and how. */
export interface Origin extends Attribution {
  cause?: Cause | undefined
  /** Of `command`. */
  isLongRunning?: boolean | undefined
  /** The person was typing in this very file, for a part of it at least. It then keeps its diff. */
  isTyped?: boolean | undefined
}

/** One change of a path, or several in a row. Null means that nothing is there. */
export interface Change extends Origin {
  path: string
  known: Version | null
  current: Version | null
  /** What was there just before a deletion or just after a creation. The two halves of a move share it. */
  link: Version | null
  /** When it first changed. */
  since: number
  shape?: Shape | undefined
  operation?: GitOperation | undefined
  /** The agent has read or written the file. */
  isSeen?: boolean | undefined
  /** For a folder: how many files went with it, whose own changes are no longer kept. */
  files?: number | undefined
}

export interface StoredChange extends Change {
  /** The rows that it stands for. */
  rows: number[]
}

export const isUndone = (first: Pick<Change, 'known'>, last: Pick<Change, 'current'>): boolean =>
  first.known?.hash === last.current?.hash

export function mergeOrigins(earlier: Origin, later: Origin): Origin {
  return {
    author: earlier.author === later.author ? later.author : 'unknown',
    command: later.command ?? earlier.command,
    at: Math.max(earlier.at, later.at),
    cause: earlier.cause === later.cause ? later.cause : undefined,
    isLongRunning: later.isLongRunning ?? earlier.isLongRunning,
    isTyped: earlier.isTyped ?? later.isTyped,
  }
}

export function combine(earlier: StoredChange, later: StoredChange): StoredChange {
  return {
    ...later,
    ...mergeOrigins(earlier, later),
    known: earlier.known,
    link: earlier.known ? later.link : earlier.link,
    since: earlier.since,
    shape: earlier.shape === later.shape ? later.shape : undefined,
    files: earlier.files ?? later.files,
    rows: [...earlier.rows, ...later.rows],
  }
}

/** The person's edits stay apart from everyone else's, and so do the changes of each cause. */
export const areOfOneKind = (earlier: Origin, later: Origin): boolean =>
  earlier.cause === later.cause && (earlier.author === 'user') === (later.author === 'user')

/** False where the agent has written the file in between. */
export const follows = (later: Pick<Change, 'known'>, earlier: Pick<Change, 'current'>): boolean =>
  isUndone(later, earlier)

/** Joins each of a path's changes to the one before it, as long as `belongTogether` says so. */
export function joinChanges(
  changes: StoredChange[],
  belongTogether: (earlier: StoredChange, later: StoredChange) => boolean,
): StoredChange[] {
  const joined: StoredChange[] = []
  for (let change of changes) {
    for (
      let last = joined.at(-1);
      last && follows(change, last) && belongTogether(last, change);
      last = joined.at(-1)
    ) {
      change = combine(last, change)
      joined.pop()
    }
    joined.push(change)
  }
  return joined
}

/** A deletion is one with what came before it, and with the file that takes its place. */
function isOneEvent(earlier: StoredChange, later: StoredChange): boolean {
  if (earlier.cause === 'git' || later.cause === 'git') return earlier.cause === later.cause
  if (!earlier.current || !later.current) return true
  return (
    areOfOneKind(earlier, later) && (later.cause !== undefined || later.since - earlier.at <= ONE_SAVE_MS)
  )
}

/** What is left of changes, which come oldest first, once undone edits are taken out and the steps of each save are joined. */
export function netChanges(changes: StoredChange[]): StoredChange[] {
  return [...Map.groupBy(changes, ({ path }) => path).values()].flatMap((own) => {
    const [first, last] = [own[0], own.at(-1)]
    return first && last && !isUndone(first, last)
      ? joinChanges(own, isOneEvent).filter((each) => !isUndone(each, each))
      : []
  })
}
