// What was done between a failure and the call that works.

import { gistOf, onlyLooks } from '../../core/shell/gist.ts'
import type { Purpose } from '../../core/shell/programs.ts'
import type { Attempt, ShellAttempt } from './attempts.ts'
import { isPassing, type Certainty } from './causes.ts'
import type { Cause } from './contract.ts'

/** A loose match counts only this soon after the failure. */
const LOOSE_WITHIN_CALLS = 5

export interface Fix {
  how:
    | 'instead'
    | 'first'
    | 'folder'
    | 'variable'
    | 'longer'
    | 'background'
    | 'approved'
    | 'reread'
    | 'exact-text'
    | 'rewrite'
    | 'arguments'
  /** The command, path, folder or number that goes with `how`. */
  text: string
  /** True when the two calls share no more than a program, a word or a site. */
  loose: boolean
}

/** `went-away`: it works now, and nothing was done that is worth repeating. */
export type DetectedFix = Fix | 'went-away' | undefined

export interface FailureHistory {
  cause: Cause
  subject: string | undefined
  certainty: Certainty
  failed: Attempt
  /** What has worked since. Undefined when the failure was long ago or in another session. */
  since: Attempt[] | undefined
}

/** The kinds of command that deal with each cause. */
const REMEDIES: Partial<Record<Cause, Purpose[]>> = {
  'missing-command': ['install'],
  'missing-dependency': ['install', 'build'],
  'missing-file': ['build', 'files', 'pull', 'download', 'install'],
  permission: ['files'],
  network: ['serve'],
  other: ['install', 'build', 'files', 'pull', 'git', 'commit'],
}

/** Once one of these has run, the cause is gone. */
const LASTING: Purpose[] = ['install', 'files', 'pull', 'git', 'commit', 'download']
export const isLasting = (command: string): boolean => LASTING.includes(gistOf(command, 'bash').purpose)

/** A script that ran in between may have had nothing to do with it, unless its name says so. */
const SETS_UP = /set-?up|init|install|prepare|bootstrap|migrate|seed|gen|build|download|fetch|config/i

export const fix = (how: Fix['how'], text = '', loose = false): Fix => ({ how, text, loose })
export const isCommand = (attempt: Attempt): attempt is ShellAttempt => attempt.kind === 'shell'
export const changesFile = (attempt: Attempt): boolean =>
  attempt.kind === 'write' ||
  attempt.kind === 'edit' ||
  (isCommand(attempt) && (attempt.gist.purpose === 'write' || attempt.isDestructive === true))
export const isSoon = ({ since }: FailureHistory): boolean =>
  since !== undefined && since.length < LOOSE_WITHIN_CALLS

/** A note or a changelog does not make a command work. */
export const changesCode = (attempt: Attempt): boolean =>
  changesFile(attempt) && (isCommand(attempt) || !/\.(?:mdx?|rst|adoc)$/i.test(attempt.target))

export function knownRemedy({ cause, since = [] }: FailureHistory): Fix | undefined {
  const remedy = since
    .filter(isCommand)
    .findLast(
      ({ gist, background }) =>
        REMEDIES[cause]?.includes(gist.purpose) || (cause === 'network' && background),
    )
  return remedy && fix('first', remedy.target)
}

/** The same call works now. An edit in between is ordinary work, and an outage needs no help to end. */
export function afterRetry(lesson: FailureHistory): DetectedFix {
  const { cause, since = [] } = lesson
  // After a destructive command, nothing that ran beside it may take the credit.
  if (since.some((each) => isCommand(each) && each.isDestructive)) return 'went-away'
  if (cause === 'other' && since.some(changesFile)) return 'went-away'
  const last = isPassing(cause)
    ? undefined
    : since.findLast((each) => changesFile(each) || (isCommand(each) && !onlyLooks(each.gist.purpose)))
  const isSetUp =
    last &&
    cause !== 'other' &&
    isCommand(last) &&
    ['script', 'other'].includes(last.gist.purpose) &&
    SETS_UP.test(last.target)
  return knownRemedy(lesson) ?? (isSetUp ? fix('first', last.target) : 'went-away')
}
