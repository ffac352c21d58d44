// How a command went, by its exit code where that tells, and otherwise by what it printed.

import { isPlainNo, onlyLooks, type Gist } from './gist.ts'
import {
  COMPLAINT,
  edgesOf,
  GREEN_PART,
  GREEN_TESTS,
  NO_TESTS,
  NOT_STARTED,
  RED_TESTS,
  TASK_FAILED,
  WORKED,
} from './output.ts'
import type { Purpose } from './programs.ts'

export type Verdict = 'passed' | 'failed' | 'unknown'

export interface CommandResult {
  failed: boolean
  exitCode?: number | undefined
  text: string
}

/** To say that one of these is done is to say that it worked. */
const CLAIMS_SUCCESS: Purpose[] = ['build', 'lint', 'install', 'commit', 'push', 'pull']
/** npm, pnpm and yarn print the script that they run, which may hide an exit code too. */
const SCRIPT_HIDES_EXIT = /^[>$] (?:[^"'\n]|"[^"\n]*"|'[^'\n]*')*?[|;]/m
const SCRIPT_CHARS = 500

function testVerdict(gist: Gist, failed: boolean, isExitOwn: boolean, text: string): Verdict {
  const isGreen = GREEN_TESTS.test(text) || (!gist.isFiltered && GREEN_PART.test(text))
  const isRed = RED_TESTS.test(text)
  const mayBeEmpty = NO_TESTS.test(text) || gist.args.includes('--if-present')
  if (isExitOwn && !failed) return isGreen ? 'passed' : isRed ? 'failed' : mayBeEmpty ? 'unknown' : 'passed'
  if (isRed || TASK_FAILED.test(text) || (isExitOwn && gist.isLast)) return 'failed'
  // One summary cannot vouch for two runs.
  if (isGreen) return gist.runs === 1 || text.split(GREEN_TESTS).length > gist.runs ? 'passed' : 'unknown'
  return isExitOwn || NOT_STARTED.test(text) || COMPLAINT.test(text) ? 'failed' : 'unknown'
}

export function verdictOf(gist: Gist, { failed, exitCode, text: output }: CommandResult): Verdict {
  const text = edgesOf(output)
  const isExitOwn =
    gist.passesOnFailure &&
    (failed || onlyLooks(gist.purpose) || !SCRIPT_HIDES_EXIT.test(text.slice(0, SCRIPT_CHARS)))
  if (gist.purpose === 'test') return testVerdict(gist, failed, isExitOwn, text)
  if (isExitOwn || onlyLooks(gist.purpose)) return failed && !isPlainNo(gist, exitCode) ? 'failed' : 'passed'
  if (NOT_STARTED.test(text) || TASK_FAILED.test(text) || text.includes(`${gist.program}: cannot `))
    return 'failed'
  // Unless it is told to be quiet, git names each commit that it makes. What hooks print has no set form.
  if (gist.purpose === 'commit' && WORKED.test(text)) return 'passed'
  if (
    gist.purpose === 'commit' &&
    !gist.isFiltered &&
    !gist.args.some((arg) => /^-[a-z]*q|^--quiet/.test(arg))
  )
    return 'failed'
  if (CLAIMS_SUCCESS.includes(gist.purpose))
    return COMPLAINT.test(text) ? 'failed' : WORKED.test(text) ? 'passed' : 'unknown'
  // A program of no known kind may print errors for a living.
  return failed || /^Traceback \(|^Node\.js v\d|^fatal: /m.test(text) ? 'failed' : 'passed'
}
