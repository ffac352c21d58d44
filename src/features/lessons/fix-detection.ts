// Whether a call that worked answers one that failed, and what made the difference.

import { fileName } from '../../core/shell/file-kinds.ts'
import { onlyLooks } from '../../core/shell/gist.ts'
import { TASK_RUNNERS, type Purpose } from '../../core/shell/programs.ts'
import type { Attempt, ShellAttempt } from './attempts.ts'
import { isPassing, type Certainty } from './causes.ts'
import type { Cause } from './contract.ts'
import { isTypo, replacementOf } from './programs.ts'
import { isPublic } from './variables.ts'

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

/** A script that ran in between may have had nothing to do with it, unless its name says so. */
const SETS_UP = /set-?up|init|install|prepare|bootstrap|migrate|seed|gen|build|download|fetch|config/i

const fix = (how: Fix['how'], text = '', loose = false): Fix => ({ how, text, loose })
const isCommand = (attempt: Attempt): attempt is ShellAttempt => attempt.kind === 'shell'
const changesFile = (attempt: Attempt): boolean =>
  attempt.kind === 'write' ||
  attempt.kind === 'edit' ||
  (isCommand(attempt) && (attempt.gist.purpose === 'write' || attempt.isDestructive === true))
const isSoon = ({ since }: FailureHistory): boolean =>
  since !== undefined && since.length < LOOSE_WITHIN_CALLS
const stemOf = (path: string): string =>
  fileName(path)
    .replace(/(?<=.)\.\w+$/, '')
    .toLowerCase()

/** A file's name, with the extensions that get mistaken for each other made one. */
const nameOf = (path: string): string =>
  fileName(path)
    .toLowerCase()
    .replace(/\.[cm]?[jt]sx?$/, '.js')
    .replace(/\.(?:ya?ml|toml|jsonc?)$/, '.yml')
    .replace(/\.(?:mdx?|rst|txt)$/, '.md')

function knownRemedy({ cause, since = [] }: FailureHistory): Fix | undefined {
  const remedy = since
    .filter(isCommand)
    .findLast(
      ({ gist, background }) =>
        REMEDIES[cause]?.includes(gist.purpose) || (cause === 'network' && background),
    )
  return remedy && fix('first', remedy.target)
}

/** The same call works now. An edit in between is ordinary work, and an outage needs no help to end. */
function afterRetry(lesson: FailureHistory): DetectedFix {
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

function optionThatHelped(cause: Cause, failed: ShellAttempt, worked: ShellAttempt): Fix | undefined {
  if (worked.escalated && !failed.escalated) return fix('approved')
  if (cause === 'timeout' && worked.background && !failed.background) return fix('background')
  if (cause === 'timeout' && worked.timeoutMs > failed.timeoutMs)
    return fix('longer', String(worked.timeoutMs))
  return worked.workdir === failed.workdir ? undefined : fix('folder', worked.workdir)
}

/** `cat run.py` does not stand in for `python run.py`, nor `npm install` for `npm test`. */
function doesTheSameJob(
  { gist: { purpose: failed } }: ShellAttempt,
  { gist: { purpose: worked } }: ShellAttempt,
): boolean {
  if (failed === worked) return true
  if (onlyLooks(worked)) return failed === 'other' && worked !== 'inspect'
  const isVague = (purpose: Purpose): boolean => purpose === 'other' || purpose === 'script'
  const prepares = ['install', 'files', 'stop', 'write'].includes(worked)
  return isVague(failed) ? !prepares : isVague(worked) && !onlyLooks(failed)
}

/** The script or task that a command runs: `test:unit` in `pnpm run test:unit`. */
const taskOf = ({ operands }: ShellAttempt): string => operands.find((word) => word !== 'run') ?? ''

/** Another script of the same runner, as `pnpm test:unit` is to `pnpm test`. */
function scriptCure(
  { cause, subject }: FailureHistory,
  failed: ShellAttempt,
  worked: ShellAttempt,
): DetectedFix {
  const [asked, taken, { purpose }] = [taskOf(failed), taskOf(worked), failed.gist]
  if (
    failed.gist.program !== worked.gist.program ||
    !TASK_RUNNERS.test(failed.gist.program) ||
    asked === taken
  )
    return undefined
  const isMissing = cause === 'missing-script'
  if (isMissing && subject && isTypo(subject, taken, true)) return 'went-away'
  const isVariant =
    taken.split(/[:_-]/).includes(asked) && (isMissing || purpose === 'test' || purpose === 'build')
  if (isVariant) return fix('instead', worked.target)
  return isMissing && purpose === worked.gist.purpose && purpose !== 'other'
    ? fix('instead', worked.target, true)
    : undefined
}

/** It does all that the failed command was asked to, in another way. */
function sameWorkCure(lesson: FailureHistory, failed: ShellAttempt, worked: ShellAttempt): DetectedFix {
  const { cause, certainty, subject, since = [] } = lesson
  const added = (worked.variables ?? []).filter((name) => !failed.variables?.includes(name))
  const isNamed = cause === 'missing-variable' && added.includes(subject ?? '')
  const sameProgram = failed.gist.program === worked.gist.program
  const mayBeTheEdit =
    ['other', 'missing-file', 'missing-dependency'].includes(cause) && since.some(changesFile)
  if (mayBeTheEdit) return afterRetry(lesson)
  if (isNamed || !added.every(isPublic)) return fix('variable', added.join(' '))
  // Fewer tests, or other options, may only have gone round a red one.
  if (certainty === 'red' && added.length === 0) return undefined
  // What was missing has been installed: other arguments were not what helped.
  const wasSupplied =
    (cause === 'missing-dependency' || cause === 'missing-command') && sameProgram && knownRemedy(lesson)
  return wasSupplied ? afterRetry(lesson) : fix('instead', worked.target)
}

function commandCure(lesson: FailureHistory, failed: ShellAttempt, worked: ShellAttempt): DetectedFix {
  const { cause, certainty, subject, since = [] } = lesson
  // dsh reports a background job as started, whatever becomes of it.
  if (worked.background && !failed.background && cause !== 'timeout') return undefined
  if (worked.digest === failed.digest) return optionThatHelped(cause, failed, worked) ?? afterRetry(lesson)
  if (worked.isDestructive || !doesTheSameJob(failed, worked)) return undefined
  const replacement = cause === 'missing-command' && subject && replacementOf(subject, failed, worked)
  if (replacement) return isTypo(subject, replacement) ? 'went-away' : fix('instead', worked.target)
  const wasEdited = since.some(changesFile)
  const byScript =
    isSoon(lesson) && (cause === 'missing-script' || !wasEdited) && scriptCure(lesson, failed, worked)
  if (byScript) return byScript

  const sameProgram = failed.gist.program === worked.gist.program
  const words = [worked.gist.program, ...worked.operands].map(stemOf)
  const asked = (
    failed.operands.length > 0 ? failed.operands.filter((word) => word !== 'run') : [failed.gist.program]
  ).map(stemOf)
  const shared = asked.filter((word) => words.includes(word)).length
  // To show a file is not to run it.
  if (onlyLooks(worked.gist.purpose) && !onlyLooks(failed.gist.purpose)) return undefined
  if (shared === asked.length) return sameWorkCure(lesson, failed, worked)
  // `npm run` lists the scripts, after `npm run dev` has found none.
  const asksLess = sameProgram && worked.operands.every((word) => failed.operands.includes(word))
  const isLoose =
    (sameProgram || shared > 0) && !asksLess && isSoon(lesson) && !isPassing(cause) && !wasEdited
  const cannotHelp =
    certainty !== 'sure' || cause === 'missing-script' || (sameProgram && cause === 'missing-dependency')
  return isLoose && !cannotHelp ? fix('instead', worked.target, true) : undefined
}

function fileCure(lesson: FailureHistory, worked: Attempt): DetectedFix {
  const { cause, failed, since } = lesson
  const isEdit = cause === 'edit-mismatch' || cause === 'unread-file'
  const isSameUse = changesFile(failed) === changesFile(worked)
  if (worked.target !== failed.target) {
    const isElsewhere = !isEdit && isSameUse && nameOf(worked.target) === nameOf(failed.target)
    // Many a project has several files called index or README.
    return isElsewhere && isSoon(lesson) ? fix('instead', worked.target) : undefined
  }
  // The agent looked whether the file is there, and then made it.
  if (cause === 'missing-file' && worked.kind === 'write') return 'went-away'
  if (!isSameUse) return undefined
  if (!isEdit) return afterRetry(lesson)
  if (since?.some(({ kind, target }) => kind === 'read' && target === failed.target)) return fix('reread')
  if (worked.fingerprint === failed.fingerprint) return 'went-away'
  return cause === 'unread-file' ? fix('reread') : fix(worked.kind === 'write' ? 'rewrite' : 'exact-text')
}

function toolCure(lesson: FailureHistory, worked: Attempt): DetectedFix {
  const { cause, failed } = lesson
  if (worked.fingerprint === failed.fingerprint) return afterRetry(lesson)
  const siteOf = ({ target }: Attempt): string =>
    (worked.kind === 'fetch' && URL.parse(target)?.host) || target
  if (siteOf(worked) !== siteOf(failed)) return undefined
  if (isPassing(cause)) return 'went-away'
  if (!isSoon(lesson)) return undefined
  if (worked.kind === 'tool') {
    // A call about another file or query has worked for reasons of its own.
    const isRelated = failed.kind === 'tool' && Boolean(failed.subject) && worked.subject === failed.subject
    return isRelated && cause !== 'missing-file' ? fix('arguments', worked.input) : undefined
  }
  return worked.target === failed.target ? 'went-away' : fix('instead', worked.target, true)
}

const isOnFile = ({ kind }: Attempt): boolean => kind === 'read' || kind === 'write' || kind === 'edit'

export function detectFix(lesson: FailureHistory, worked: Attempt): DetectedFix {
  const { failed } = lesson
  const isMadeNow = lesson.cause === 'missing-file' && worked.kind === 'write'
  if (isMadeNow && isCommand(failed) && failed.operands.includes(fileName(worked.target))) return 'went-away'
  if (isCommand(failed)) return isCommand(worked) ? commandCure(lesson, failed, worked) : undefined
  if (isOnFile(failed)) return isOnFile(worked) ? fileCure(lesson, worked) : undefined
  return failed.kind === worked.kind ? toolCure(lesson, worked) : undefined
}
