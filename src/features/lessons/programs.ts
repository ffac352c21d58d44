// A program or an option that this computer lacks, and what serves in its place.

import { operandsOf } from '../../core/shell/gist.ts'
import type { ShellAttempt } from './attempts.ts'
import type { Failure } from './causes.ts'

/** Their options differ between Linux and macOS. */
const SYSTEM_TOOLS = /^(?:stat|date|sed|du|df|ls|ps|grep|head|tail|readlink|base64|mktemp)$/

const lettersOf = (name: string): string => name.split('').sort().join('')

/** Two letters have changed places, or in an argument, one is missing or too many. */
export function isTypo(typed: string, meant: string, isArgument = false): boolean {
  const [short = '', long = ''] = [typed, meant].sort((left, right) => left.length - right.length)
  const lacksOne = long.split('').some((_letter, at) => long.slice(0, at) + long.slice(at + 1) === short)
  return typed !== meant && (lettersOf(typed) === lettersOf(meant) || (isArgument && lacksOne))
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

const withOptionNames = ({ gist }: ShellAttempt): string =>
  [gist.program, ...gist.args.flatMap((arg) => /^-(?:-[a-z-]+|[a-zA-Z])/.exec(arg) ?? [])].join(' ')

/** What failed and what worked, with none of the project's arguments, if that holds for the whole computer. */
export function machineFactOf(
  { cause, subject }: Failure,
  failed: ShellAttempt,
  worked: ShellAttempt,
): [string, string] | undefined {
  // Each has its own lock file, so another project may not take one for the other.
  if (/^(?:npm|pnpm|yarn|bun)$/.test(subject ?? '')) return undefined
  if (cause === 'missing-command' && subject) {
    const replacement = replacementOf(subject, failed, worked)
    return replacement ? [subject, replacement] : undefined
  }
  const { program } = failed.gist
  const [was, is] = [withOptionNames(failed), withOptionNames(worked)]
  const isOtherOption = cause === 'bad-call' && SYSTEM_TOOLS.test(program) && worked.gist.program === program
  return isOtherOption && was !== is && is !== program ? [was, is] : undefined
}
