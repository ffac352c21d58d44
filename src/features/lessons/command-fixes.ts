// Whether a command that worked answers one that failed.

import { fileName } from '../../core/shell/file-kinds.ts'
import { gistOf, onlyLooks } from '../../core/shell/gist.ts'
import { INTERPRETERS, TASK_RUNNERS, type Purpose } from '../../core/shell/programs.ts'
import type { ShellAttempt } from './attempts.ts'
import { isPassing } from './causes.ts'
import type { Cause } from './contract.ts'
import { isTypo, replacementOf } from './programs.ts'
import {
  afterRetry,
  changesCode,
  fix,
  isLasting,
  isSoon,
  knownRemedy,
  type DetectedFix,
  type FailureHistory,
  type Fix,
} from './remedies.ts'
import { isPublic } from './variables.ts'

/** These come before or after a job, and never do it. */
const AROUND_WORK: Purpose[] = ['install', 'files', 'stop', 'write', 'git', 'commit', 'push', 'pull']
/** A part of a suite that needs less around it. Any other part may only leave out the red test. */
const SELF_CONTAINED = /unit|fast|quick|local|offline|\bci\b/
/** Options that set a test run up. Any other may only leave out the red test. */
const SETS_RUN_UP = /^--(?:import|require|loader|experimental-|env-file|config|conditions|settings|runInBand)/

const instead = (failed: ShellAttempt, { target, workdir }: ShellAttempt, loose = false): Fix =>
  fix(
    'instead',
    workdir === failed.workdir
      ? target
      : `cd ${/[^\p{L}\d./_-]/u.test(workdir) ? JSON.stringify(workdir) : workdir} && ${target}`,
    loose,
  )

const stemOf = (path: string): string =>
  fileName(path)
    .replace(/(?<=.)\.\w+$/, '')
    .toLowerCase()

/** `python -m shop.cli` runs `shop/cli.py`. */
const namesIn = ({ gist, operands, workdir }: ShellAttempt): string[] =>
  [
    workdir,
    gist.folder,
    gist.program,
    ...operands,
    ...operands.flatMap((word) =>
      /^\w+(?:\.\w+)+$/.test(word) && gist.args.includes('-m') ? word.split('.') : [],
    ),
  ].map(stemOf)

const runsInlineCode = ({ gist }: ShellAttempt): boolean =>
  gist.purpose === 'script' &&
  gist.args.some((arg) => /^-[cep]?$|^--eval$/.test(arg)) &&
  INTERPRETERS.test(gist.program)

const mainPartOf = ({ gist }: ShellAttempt): string => [gist.program, ...gist.args].join(' ')

/** To drop a preview's option does the real thing, and to add one, or to ignore errors, does nothing. */
const PREVIEWS = /^--?(?:dry-?run|what-?if|check|noop|preview|simulate|if-present|passWithNoTests)(?:=|$)/i
const isPreview = ({ gist: { program, args } }: ShellAttempt): boolean =>
  args.some((arg) => PREVIEWS.test(arg) || (program === 'make' && /^-[a-z]?[iknt][a-z]?$/.test(arg)))

/** The one argument in which two calls of a program differ, as it was and as it is. */
function swappedWord(
  { gist: failed }: ShellAttempt,
  { gist: worked }: ShellAttempt,
): [string, string] | undefined {
  if (failed.program !== worked.program || failed.args.length !== worked.args.length) return undefined
  const [swap, ...others] = failed.args
    .map((word, at): [string, string] => [word, worked.args[at] ?? ''])
    .filter(([was, is]) => was !== is)
  return others.length === 0 ? swap : undefined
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
  return isVague(failed) ? !AROUND_WORK.includes(worked) : isVague(worked) && !onlyLooks(failed)
}

/** The script or task that a command runs: `test:unit` in `pnpm run test:unit`. */
const taskOf = ({ operands }: ShellAttempt): string => operands.find((word) => word !== 'run') ?? ''

/** Another script of the same runner, as `pnpm test:unit` is to `pnpm test`. */
function scriptCure(
  { cause, subject, certainty }: FailureHistory,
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
  if (isVariant)
    return certainty !== 'red' || cause !== 'other' || SELF_CONTAINED.test(taken)
      ? instead(failed, worked)
      : undefined
  return isMissing && purpose === worked.gist.purpose && purpose !== 'other'
    ? instead(failed, worked, true)
    : undefined
}

/** What a command runs before the very one that failed, as `npm run build` in `npm run build && npm test`. */
function preparationIn(failed: ShellAttempt, worked: ShellAttempt): string | undefined {
  const steps = worked.target.split(/ *(?:&&|;) */)
  const before = steps
    .slice(0, -1)
    .filter((step) => !failed.target.includes(step) && !onlyLooks(gistOf(step, 'bash').purpose))
  return mainPartOf(worked) === mainPartOf(failed) && before.length > 0 ? before.join(' && ') : undefined
}

/** Whether a red test has turned green by how it is run, and not by running less. */
const isSetUpAnew = ({ cause }: FailureHistory, failed: ShellAttempt, worked: ShellAttempt): boolean =>
  worked.gist.args.some((arg) => SETS_RUN_UP.test(arg) && !failed.gist.args.includes(arg)) ||
  preparationIn(failed, worked) !== undefined ||
  (cause.startsWith('missing-') &&
    (worked.workdir !== failed.workdir || worked.gist.folder !== failed.gist.folder))

/** It does all that the failed command was asked to, in another way. */
function sameWorkCure(lesson: FailureHistory, failed: ShellAttempt, worked: ShellAttempt): DetectedFix {
  const { cause, certainty, subject, since = [] } = lesson
  const added = (worked.variables ?? []).filter((name) => !failed.variables?.includes(name))
  const isNamed = cause === 'missing-variable' && added.includes(subject ?? '')
  const sameProgram = failed.gist.program === worked.gist.program
  const mayBeTheEdit =
    ['other', 'missing-file', 'missing-dependency'].includes(cause) && since.some(changesCode)
  if (mayBeTheEdit) return afterRetry(lesson)
  if (isNamed || !added.every(isPublic)) return fix('variable', (worked.variables ?? []).join(' '))
  const preparation = preparationIn(failed, worked)
  if (preparation && isLasting(preparation)) return fix('first', preparation)
  if (certainty === 'red' && added.length === 0 && !isSetUpAnew(lesson, failed, worked)) return undefined
  // What was missing has been installed: other arguments were not what helped.
  const wasSupplied =
    (cause === 'missing-dependency' || cause === 'missing-command') && sameProgram && knownRemedy(lesson)
  return wasSupplied ? afterRetry(lesson) : instead(failed, worked)
}

export function commandCure(lesson: FailureHistory, failed: ShellAttempt, worked: ShellAttempt): DetectedFix {
  const { cause, certainty, subject, since = [] } = lesson
  // dsh reports a background job as started, whatever becomes of it.
  if (worked.background && !failed.background && cause !== 'timeout') return undefined
  if (worked.digest === failed.digest) return optionThatHelped(cause, failed, worked) ?? afterRetry(lesson)
  // A command may change files first, and then run the one that failed.
  if (worked.isDestructive || (worked.writesText && !failed.writesText))
    return mainPartOf(worked) === mainPartOf(failed) ? 'went-away' : undefined
  const replacement = cause === 'missing-command' && subject && replacementOf(subject, failed, worked)
  if (replacement) return isTypo(subject, replacement) ? 'went-away' : instead(failed, worked)
  // To run a file is not to format or check it.
  const runsInstead =
    cause === 'missing-command' &&
    worked.gist.purpose === 'script' &&
    ['format', 'lint', 'build'].includes(failed.gist.purpose)
  if (runsInstead || isPreview(failed) !== isPreview(worked) || !doesTheSameJob(failed, worked))
    return undefined
  const swap = swappedWord(failed, worked)
  if (swap && isTypo(...swap, true)) return 'went-away'
  // To write other code is an edit.
  if (swap && runsInlineCode(failed) && !isPassing(cause))
    return cause === 'missing-dependency' ? undefined : 'went-away'
  const wasEdited = since.some(changesCode)
  const byScript =
    isSoon(lesson) && (cause === 'missing-script' || !wasEdited) && scriptCure(lesson, failed, worked)
  if (byScript) return byScript

  const sameProgram = failed.gist.program === worked.gist.program
  const words = namesIn(worked)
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
    certainty !== 'sure' ||
    cause === 'missing-script' ||
    (cause === 'bad-call' && !swap) ||
    (sameProgram && cause === 'missing-dependency')
  return isLoose && !cannotHelp ? instead(failed, worked, true) : undefined
}
