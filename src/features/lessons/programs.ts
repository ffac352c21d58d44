// A program that is not on this computer, and the one that serves in its place.

import { operandsOf } from '../../core/shell/gist.ts'
import type { ShellAttempt } from './attempts.ts'

const lettersOf = (name: string): string => name.split('').sort().join('')

/** Two letters have changed places, or in a script's name, one is missing or too many. */
export function isTypo(typed: string, meant: string, isScript = false): boolean {
  const [short = '', long = ''] = [typed, meant].sort((left, right) => left.length - right.length)
  const lacksOne = long.split('').some((_letter, at) => long.slice(0, at) + long.slice(at + 1) === short)
  return typed !== meant && (lettersOf(typed) === lettersOf(meant) || (isScript && lacksOne))
}

/** As `python` and `python3`, `nodejs20` and `node`, `gsed` and `sed`, or `docker-compose` and `docker`. */
function areAkin(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other]
    .map((name) => name.replace(/[\d.-]+$/, ''))
    .sort((left, right) => left.length - right.length)
  return short.length >= 2 && (long.startsWith(short) || long.slice(1) === short)
}

/**
 * What took the missing program's place, such as `python3` or `python3 -m pip`, with none of the project's
 * arguments. Undefined also for a program inside the project, which is no fact about the computer.
 */
export function replacementOf(
  missing: string,
  failed: ShellAttempt,
  worked: ShellAttempt,
): string | undefined {
  const [program, ...others] = new Set(
    worked.programs.filter((each) => !failed.programs.includes(each) && !/^(?:cd|tail|head)$/.test(each)),
  )
  const words = worked.target.split(/[\s;&|]+/)
  if (!program || others.length > 0 || worked.programs.includes(missing) || !words.includes(program))
    return undefined
  if (words.some((word) => /^(?:npx|bunx|uvx)$/.test(word))) return undefined
  const next = words.slice(words.indexOf(program) + 1)
  if (next[0] === '-m' && next[1] && areAkin(next[1], missing)) return `${program} -m ${next[1]}`
  if (missing === `${program}-${next[0]}`) return `${program} ${next[0]}`
  if (areAkin(program, missing) || isTypo(missing, program)) return program
  const [{ purpose, args }, { gist }] = [failed.gist, worked]
  const isSameWork =
    purpose === gist.purpose &&
    purpose !== 'other' &&
    purpose !== 'inspect' &&
    failed.gist.program === missing
  return isSameWork && String(operandsOf(args)) === String(operandsOf(gist.args)) ? program : undefined
}
