// Where a working tree stands, and whether git is at work in it.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { identityOf, statsOf } from '../watch/disk.ts'
import { stagedPaths } from './objects.ts'
import { ownExcludesOf, textIn, type Repository } from './repository.ts'
import { runGit } from './run.ts'

/** The pause between two steps of one command, and the longer one between two commits of a rebase. */
const [STEP_GAP_MS, REBASE_GAP_MS] = [80, 500]
/** An older lock was left by a crash. */
export const BUSY_MAX_MS = 30_000
const STAGED_KEPT = 2000

/** What shows that an operation waits to be continued, and that operation's command. */
const UNFINISHED = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  SQUASH_MSG: 'merge --squash',
}

export interface GitState {
  /** While it stays the same, git has done nothing. */
  fingerprint: string
  /** Of the folder that git keeps it in, which differs once the repository has been made anew. */
  identity: string
  /** When git last wrote. */
  at: number
  /** Empty where there is none. */
  branch: string
  commit: string
  /** How many lines HEAD's log has, and the last of them. */
  logged: number
  lastLogged: string
  stashes: string[]
  unfinished?: { command: string; source: string; paths: string[] } | undefined
}

export const NO_STATE: GitState = {
  fingerprint: '',
  identity: '',
  at: 0,
  branch: '',
  commit: '',
  logged: 0,
  lastLogged: '',
  stashes: [],
}

const linesIn = (...path: string[]): string[] =>
  textIn(...path)
    .split('\n')
    .filter(Boolean)

function tracesOf(repository: Repository): number[] {
  const own = ['index', 'HEAD', 'logs/HEAD', 'reftable'].map((name) => join(repository.gitDir, name))
  return [...own, join(repository.commonDir, 'logs/refs/stash'), ownExcludesOf(repository)].map(
    (path) => statsOf(path)?.ctimeMs ?? 0,
  )
}

export const fingerprintOf = (repository: Repository): string => tracesOf(repository).join()

export function identityOfRepository({ gitDir }: Repository): string {
  const stats = statsOf(gitDir)
  return stats ? identityOf(stats) : ''
}

export function isBusy({ gitDir }: Repository): boolean {
  const ageOf = (time = 0): number => Math.abs(Date.now() - time)
  const [quietMs, lock] = [ageOf(statsOf(gitDir)?.mtimeMs), statsOf(join(gitDir, 'index.lock'))]
  // The lock is empty while git writes files. A commit fills it, and may then wait long for its message.
  if (quietMs < STEP_GAP_MS || (lock?.size === 0 && ageOf(lock.mtimeMs) < BUSY_MAX_MS)) return true
  const has = (name: string): boolean => existsSync(join(gitDir, name))
  return quietMs < REBASE_GAP_MS && has('rebase-merge') && !has('rebase-merge/stopped-sha')
}

function unfinishedIn(repository: Repository): GitState['unfinished'] {
  const { gitDir } = repository
  const [marker, command] = Object.entries(UNFINISHED).find(([name]) => existsSync(join(gitDir, name))) ?? []
  if (!marker || !command) return undefined
  const merged =
    marker === 'MERGE_HEAD' ? /^Merge .*?'(\S+)'/.exec(textIn(gitDir, 'MERGE_MSG'))?.[1] : undefined
  const source = merged ?? /^[a-f\d]{7}/.exec(textIn(gitDir, marker))?.[0] ?? ''
  return { command, source, paths: stagedPaths(repository).slice(0, STAGED_KEPT) }
}

/** The state now, and the lines that HEAD's log has gained since `earlier`. */
export function readState(
  repository: Repository,
  earlier: GitState,
): { state: GitState; newLines: string[] } {
  const { top, gitDir, commonDir } = repository
  const traces = tracesOf(repository)
  const ask = (...args: string[]): string[] | undefined => runGit(top, args)?.toString().split('\n')
  // A new branch may have no commit yet. Without git there is no answer at all, and nothing to follow.
  const [head = '', commit = ''] =
    ask('rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD')?.slice(0, 2).reverse() ??
    ask('symbolic-ref', 'HEAD') ??
    []
  const log = head ? linesIn(gitDir, 'logs/HEAD') : []
  // Garbage collection takes old lines away.
  const known =
    log[earlier.logged - 1] === earlier.lastLogged ? earlier.logged : log.lastIndexOf(earlier.lastLogged) + 1
  const rebased = textIn(gitDir, 'rebase-merge/head-name') || textIn(gitDir, 'rebase-apply/head-name')
  const state = {
    fingerprint: traces.join(),
    identity: identityOfRepository(repository),
    at: Math.max(...traces, statsOf(gitDir)?.mtimeMs ?? 0),
    branch: /^refs\/heads\/(\S+)/.exec(rebased || head)?.[1] ?? '',
    commit,
    logged: log.length,
    lastLogged: log.at(-1) ?? '',
    stashes: head ? linesIn(commonDir, 'logs/refs/stash').map((line) => line.split(' ')[1] ?? '') : [],
    unfinished: commit ? unfinishedIn(repository) : undefined,
  }
  return { state, newLines: known === 0 && earlier.logged > 0 ? [] : log.slice(known) }
}
