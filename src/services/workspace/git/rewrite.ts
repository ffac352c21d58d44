// The files that git wrote between two states. A file is git's by what the index and the objects say of it, not by its time alone.

import { randomUUID } from 'node:crypto'
import { dirname, join } from 'node:path'
import { withFolders } from '../../../core/storage/paths.ts'
import type { GitOperation } from '../contract.ts'
import type { Finding } from '../store/record.ts'
import { statsOf } from '../watch/disk.ts'
import { mtimeIn } from '../watch/read.ts'
import { actionsBetween, movesBetween, onBranch, type Move } from './actions.ts'
import {
  addedAt,
  blobsBetween,
  conflictedPaths,
  indexOf,
  isNone,
  otherBlobOf,
  type IndexEntry,
} from './objects.ts'
import type { Repository } from './repository.ts'
import { stashingBetween } from './stashes.ts'
import type { GitState } from './state.ts'

/** An editor may have git write the index again this soon after a command. */
const INDEX_SLACK_MS = 2000
/** Events for what git deleted may be read a moment after its state. */
const EVENT_SLACK_MS = 100
const WRITE_MAX_MS = 150
const CONFLICTS_NAMED = 10
/** With more moves than this, as after a long stop, the two ends are compared instead of each. */
const MOVES_COMPARED = 8

export interface Rewrite {
  operation: GitOperation
  /** False for an operation that is known only by the files that it wrote, such as `restore`. */
  isCertain: boolean
  /** Whether git made what was found. */
  wrote: (finding: Finding) => boolean
  /** The blob that git put at a path, which someone may have changed since. It is given once. */
  takeBlob: (path: string) => string | undefined
}

function checkedOut(repository: Repository, all: Move[]): Map<string, string> {
  const moves = all.filter(({ verb, from, to }) => from !== to && verb !== 'commit' && verb !== 'branch')
  const ranges =
    moves.length > MOVES_COMPARED ? [{ from: moves[0]?.from ?? '', to: moves.at(-1)?.to ?? '' }] : moves
  return new Map(ranges.flatMap(({ from, to }) => blobsBetween(repository, from, to)))
}

/** Git never writes into a file, but replaces it. Windows hands the old one's birth time on. */
function isNewFile(path: string): boolean {
  const { birthtimeMs = 0, mtimeMs = 0 } = statsOf(path) ?? {}
  return process.platform === 'win32' || birthtimeMs === 0 || mtimeMs - birthtimeMs < WRITE_MAX_MS
}

/** Whether git released a lock just after the file was written. */
export function mayBeRestored({ gitDir }: Repository, { path, stamp, reading }: Finding): boolean {
  const sinceMs = (statsOf(gitDir)?.mtimeMs ?? 0) - mtimeIn(stamp)
  return Boolean(reading?.text) && sinceMs >= 0 && sinceMs <= WRITE_MAX_MS && isNewFile(path)
}

/** `restore --source` and `checkout --ours` leave the index as it is. They show by that lock, and by a text that git has. */
export function restoredOutsideIndex(
  repository: Repository,
  state: GitState,
  { path, stamp, reading }: Finding,
): GitOperation | undefined {
  const [at, mtimeMs] = [statsOf(repository.gitDir)?.mtimeMs ?? 0, mtimeIn(stamp)]
  const blob = state.commit && otherBlobOf(repository, path, reading?.text ?? '', state.commit)
  if (!blob || addedAt(repository, blob) >= mtimeMs) return undefined
  const actions = [`restore${onBranch(state.branch)}`]
  return {
    id: `restore-${at}`,
    repository: repository.top,
    actions,
    conflicts: [],
    conflictCount: 0,
    at: Math.floor(at),
  }
}

export function rewriteBetween(
  repository: Repository,
  earlier: GitState,
  later: GitState,
  newLines: string[],
): Rewrite {
  const { top, gitDir } = repository
  const [readAt, indexFile] = [Date.now(), statsOf(join(gitDir, 'index'))]
  const moves = movesBetween(earlier, later, newLines)
  const stashing = stashingBetween(repository, earlier, later, moves)
  const certain = actionsBetween(earlier, later, moves, stashing.hasStashed)
  const implied = stashing.applied ?? (certain.length === 0 && 'restore')
  const blobs = checkedOut(repository, moves)
  const isGivenUp = moves.some(({ verb, detail }) => verb === 'reset' || detail.endsWith('(abort)'))
  const unfinished = certain.length > 0 ? [later.unfinished, isGivenUp ? earlier.unfinished : undefined] : []
  /** What git writes to these is not in the index, or not alone. */
  const merged = new Set([...stashing.paths, ...unfinished.flatMap((each) => each?.paths ?? [])])
  const folders = withFolders([...blobs.keys(), ...merged].map(dirname), top)
  const conflicts = certain.length > 0 || merged.size > 0 ? conflictedPaths(repository) : []
  let index: Map<string, IndexEntry> | undefined

  // The index is born as git's lock. A file from before that was only looked at, as by `git status` after an undo.
  const slackMs = moves.some(({ verb }) => verb !== 'commit') || stashing.hasStashed ? INDEX_SLACK_MS : 0

  function isFromIndex(path: string, mtimeMs: number): boolean {
    const isAtThatTime = mtimeMs >= (indexFile?.birthtimeMs || later.at) - slackMs && isNewFile(path)
    if (!isAtThatTime && !blobs.has(path)) return false
    const entry = (index ??= indexOf(repository)).get(path)
    if (!entry || Math.abs(entry.mtimeMs - mtimeMs) > 0.01) return false
    // `git add` also makes the index fit a file, and then stores the blob after the file was written.
    return blobs.get(path) === entry.blob || (isAtThatTime && addedAt(repository, entry.blob) < mtimeMs)
  }

  return {
    operation: {
      id: randomUUID(),
      repository: top,
      actions: [...certain, ...(implied ? [implied + onBranch(later.branch)] : [])],
      conflicts: conflicts.slice(0, CONFLICTS_NAMED),
      conflictCount: conflicts.length,
      at: Math.floor((newLines.length > 0 && statsOf(join(gitDir, 'logs/HEAD'))?.mtimeMs) || later.at),
    },
    isCertain: certain.length > 0,
    wrote({ path, reading, stamp, first, samples }) {
      // A scan cannot say when something went.
      const isInTime = first <= readAt + EVENT_SLACK_MS || (!samples && !reading)
      if (!reading)
        return isNone(blobs.get(path) ?? 'kept') || (isInTime && (merged.has(path) || folders.has(path)))
      if (reading.folder) return isInTime && folders.has(path)
      const mtimeMs = mtimeIn(stamp)
      return mtimeMs <= later.at && (merged.has(path) || isFromIndex(path, mtimeMs))
    },
    takeBlob(path) {
      const blob = blobs.get(path)
      blobs.delete(path)
      // A reset that keeps the files moves HEAD all the same.
      return blob && !isNone(blob) && !certain.some((action) => action.startsWith('reset')) ? blob : undefined
    },
  }
}
