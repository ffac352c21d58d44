import { hash } from 'node:crypto'
import { posix } from 'node:path'
import { fileName } from '../../core/shell/file-kinds.ts'
import { isPlainNo, onlyLooks, operandsOf } from '../../core/shell/gist.ts'
import { edgesOf, RED_TESTS } from '../../core/shell/output.ts'
import { verdictOf } from '../../core/shell/verdict.ts'
import type { ToolResult } from '../../host/index.ts'
import type { Attempt, ShellAttempt } from './attempts.ts'
import type { Cause } from './contract.ts'
import { missingVariableIn } from './variables.ts'

const WORDING_CHARS = 200

export interface Failure {
  cause: Cause
  /** Equal for repeats. A hash, since part of it comes from the tool's output. */
  key: string
  /** Of that output, a lesson keeps only a port's number and a variable's name. */
  port: number | undefined
  /** The program, script, file or variable that is missing. */
  subject: string | undefined
}

/**
 * `unclear` may be a fault of the code that is being written, or text that was only printed. `red` is a test that
 * ran and failed. Neither is a lesson until something other than an edit has cured it.
 */
export type Certainty = 'sure' | 'unclear' | 'red'

/** `nothing` neither failed nor worked. */
export type Diagnosis = { failure: Failure; certainty: Certainty } | 'worked' | 'nothing'

const UNKNOWN_PROGRAM =
  /([^\s:：]{1,80})[:：] ?(?:command not found(?!:)|not found$|未找到命令)|command not found: (\S{1,80})|'([^'\n]{1,80})' (?:is not recognized as|不是内部或外部命令)|无法将“([^”\n]{1,80})”项识别为/m
const MISSING_MODULE =
  /No module named '?([\w.]+)|(?:Cannot find (?:module|package)|Can't resolve|Failed to resolve import) ['"](?![./\\~]|@\/|\w:)([^'"\s]+)|no required module provides package (\S+)|cannot load such file -- (\S+)|there is no package called (\S+)|error while loading shared libraries: (\S+)/
const PORT = /(?:(?:\.\d{1,3}|\]|[: ]|localhost):|\bport:? |端口 ?|', )(\d{2,5})\b/i

/** The first that fits counts. */
const CAUSES_BY_TEXT: [Cause, RegExp][] = [
  [
    'port-in-use',
    /EADDRINUSE|address already in use|port (?:\d+ )?is (?:already )?(?:in use|allocated)|only one usage of each socket address|地址已在使用|端口.{0,12}被占用|每个套接字地址/i,
  ],
  ['missing-command', UNKNOWN_PROGRAM],
  [
    'missing-script',
    /missing script|ERR_PNPM_NO_SCRIPT|command ".{1,80}" not found|no rule to make target|script not found/i,
  ],
  ['missing-dependency', MISSING_MODULE],
  ['disk-full', /ENOSPC|no space left on device|not enough space on the disk|设备上没有空间|磁盘空间不足/i],
  [
    'permission',
    /\bEACCES\b|\bEPERM\b|permission denied|operation not permitted|read-only file system|access (?:to the path .{1,300} )?is denied|running scripts is disabled|externally-managed-environment|权限不够|拒绝访问|禁止运行脚本/i,
  ],
  ['rate-limit', /too many requests|rate.?limit|(?:HTTP|status|error)\D{0,12}429\b|请求过于频繁/i],
  ['timeout', /ETIMEDOUT|timed out|TimeoutError|deadline exceeded|超时/i],
  [
    'network',
    /ECONNREFUSED|ECONNRESET|ENOTFOUND|EAI_AGAIN|could not resolve host|connection (?:refused|reset)|failed to connect|network is unreachable|failure in name resolution|fetch failed|(?:HTTP|status|error)\D{0,12}50[234]\b|拒绝连接|无法连接/i,
  ],
  [
    'missing-file',
    /ENOENT|no such file or directory|cannot find (?:module|path|the (?:file|path))|file (?:or directory )?not found|no (?:makefile|package\.json).{0,60} found|没有那个文件或目录|找不到(?:路径|指定的)/i,
  ],
  [
    'bad-call',
    /(?:unknown|unrecognized|invalid|bad|illegal) (?:option|argument|flag|command|choice)|^usage:|parameter cannot be found|无效的选项|无法识别的选项/im,
  ],
]

/** Git knows no branch by the name that the agent took for the main one. */
const NO_MAIN_BRANCH =
  /(?:ambiguous argument|bad revision|invalid (?:reference|upstream)|pathspec|refspec|remote ref|object name):? '?(?:[\w.]*[./])?(?:main|master)(?![\w/-]|\.\w)/
/** What a task runner misses when it is started in the wrong folder. */
const MANIFESTS: [string, RegExp][] = [
  ['Makefile', /no makefile found/i],
  ['package.json', /(?:ENOENT.{0,300}|No )package\.json/],
]

const ASSERTION = /AssertionError|assertion .{0,40}failed|\bexpected\b.{1,80}\b(?:got|received)\b/i
/** The agent's own program threw, as programs under construction do. */
const CRASH = /^Traceback |^\s+at .{1,300}:\d+|^\w*(?:Error|Exception)\b|panicked at/m

const causeIn = (text: string): Cause | undefined =>
  CAUSES_BY_TEXT.find(([, pattern]) => pattern.test(text))?.[0]
const nameIn = (text: string, pattern: RegExp): string => pattern.exec(text)?.slice(1).find(Boolean) ?? ''
const unknownProgramIn = (text: string): string => fileName(nameIn(text, UNKNOWN_PROGRAM)).toLowerCase()

export const keyOf = (cause: Cause, subject: unknown): string =>
  hash('sha256', JSON.stringify([cause, subject]), 'base64url')

function commandCause(
  { gist, programs }: ShellAttempt,
  text: string,
  exitCode: number | undefined,
): [Cause, Certainty] {
  if (exitCode === 124) return ['timeout', 'sure']
  if (gist.program === 'git' && NO_MAIN_BRANCH.test(text)) return ['bad-call', 'sure']
  const cause = missingVariableIn(text)
    ? 'missing-variable'
    : (causeIn(text) ?? (exitCode === 127 ? 'missing-command' : undefined))
  // A red test may quote any error. Only a package that is not there is more than that.
  if (ASSERTION.test(text)) return [cause === 'network' ? cause : 'other', 'red']
  if (RED_TESTS.test(text))
    return cause === 'missing-dependency' ? [cause, 'sure'] : [cause ?? 'other', 'red']
  const unknown = unknownProgramIn(text)
  // `npm test` is there, and the `vitest` that it calls is not.
  if (cause === 'missing-command' && unknown && !programs.includes(unknown))
    return ['missing-dependency', 'sure']
  if (cause) return [cause, 'sure']
  return [
    'other',
    ['test', 'build', 'lint', 'format'].includes(gist.purpose) || CRASH.test(text) ? 'unclear' : 'sure',
  ]
}

/** The script or file that an error's text names. */
function namedOperand({ gist, workdir }: ShellAttempt, cause: Cause, text: string): string | undefined {
  const operands = operandsOf(gist.args).filter((word) => word !== 'run')
  if (cause === 'missing-script') return operands[0]
  const line = /.*(?:no such file|cannot find|ENOENT|没有那个文件).*/i.exec(text)?.[0] ?? ''
  const path =
    operands.find((word) => /[./]/.test(word) && line.includes(word.replace(/^\.\//, ''))) ??
    MANIFESTS.find(([, pattern]) => pattern.test(text))?.[0]
  return path && posix.join(workdir, gist.folder, path)
}

function subjectOf(cause: Cause, attempt: Attempt, text: string): string | undefined {
  if (attempt.kind !== 'shell')
    return cause === 'missing-file' && attempt.kind !== 'tool' ? attempt.target : undefined
  if (cause === 'missing-variable') return missingVariableIn(text)
  if (cause === 'missing-command') return attempt.programs.find((each) => each === unknownProgramIn(text))
  return cause === 'missing-script' || cause === 'missing-file'
    ? namedOperand(attempt, cause, text)
    : undefined
}

/** How an error begins, without the values in it, so that it is the same whichever file or argument drew it. */
const wordingOf = (text: string, subject = ''): string =>
  text
    .replaceAll(subject, '')
    .replace(/"[^"\n]*"|'[^'\n]*'|\d+/g, '')
    .slice(0, WORDING_CHARS)

/** What sets a failure apart from others with its cause. */
function identityOf(cause: Cause, attempt: Attempt, text: string): unknown {
  if (attempt.kind === 'shell') return [attempt.gist.program, ...attempt.operands]
  // These causes say too little: one tool has many such errors, each with a fix of its own.
  const isVague = attempt.kind === 'tool' && (cause === 'other' || cause === 'bad-call')
  return isVague ? [attempt.target, wordingOf(text, attempt.subject)] : attempt.target
}

function failure(cause: Cause, attempt: Attempt, text: string): Failure {
  const port =
    (cause === 'port-in-use' &&
      Number(nameIn(text.match(/.*(?:EADDRINUSE|in use|allocated|占用).*/i)?.[0] ?? '', PORT))) ||
    undefined
  const subject = subjectOf(cause, attempt, text)
  // Where the output names what is missing, that is the lesson, whichever command ran into it.
  const named =
    cause === 'missing-command' || cause === 'missing-dependency'
      ? unknownProgramIn(text) || nameIn(text, MISSING_MODULE)
      : cause === 'missing-variable'
        ? subject
        : port
  const own = identityOf(cause, attempt, text)
  return { cause, port, subject, key: keyOf(cause, cause === 'unread-file' ? 'any file' : named || own) }
}

/** After `| tail` a failure exits with 0, and so does a command that only prints someone else's error. */
function diagnoseQuiet(command: ShellAttempt, text: string): Diagnosis {
  const { gist, target } = command
  const verdict = verdictOf(gist, { failed: false, text })
  if (gist.passesOnFailure && verdict === 'passed') return 'worked'
  const [cause, certainty] = commandCause(command, text, undefined)
  const found = failure(cause, command, text)
  const isOwn =
    (cause === 'missing-command' || cause === 'missing-script') &&
    found.subject !== undefined &&
    text.includes(found.subject)
  if (isOwn) return { failure: found, certainty }
  if (target.includes('||')) return 'nothing'
  if (onlyLooks(gist.purpose)) return cause === 'other' ? 'worked' : 'nothing'
  const isTestGreen = gist.purpose === 'test' && verdict === 'passed'
  if (isTestGreen || (verdict !== 'failed' && cause === 'other' && !CRASH.test(text))) return 'worked'
  const isSure =
    verdict === 'failed' &&
    ['missing-dependency', 'missing-variable', 'port-in-use'].includes(cause) &&
    gist.purpose !== 'script' &&
    gist.purpose !== 'other'
  return { failure: found, certainty: certainty === 'sure' && !isSure ? 'unclear' : certainty }
}

export function diagnose(attempt: Attempt, { failed, fault, exitCode, text: output }: ToolResult): Diagnosis {
  const text = edgesOf(output)
  const found = (cause: Cause, certainty: Certainty = 'sure'): Diagnosis => ({
    failure: failure(cause, attempt, text),
    certainty,
  })
  if (fault === 'refused' || fault === 'interrupted') return 'nothing'
  if (fault) return found(fault)
  if (attempt.kind !== 'shell') return failed ? found(causeIn(text) ?? 'other') : 'worked'
  if (!failed) return diagnoseQuiet(attempt, text)
  const [cause, certainty] = commandCause(attempt, text, exitCode)
  return cause !== 'bad-call' && isPlainNo(attempt.gist, exitCode) ? 'nothing' : found(cause, certainty)
}

/** These often pass by themselves. */
export const isPassing = (cause: Cause): boolean =>
  cause === 'timeout' || cause === 'rate-limit' || cause === 'network'
