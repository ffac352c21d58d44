import { createHash } from 'node:crypto'
import { fileName } from '../../core/shell/file-kinds.ts'
import { isPlainNo, onlyLooks } from '../../core/shell/gist.ts'
import { edgesOf } from '../../core/shell/output.ts'
import type { ToolResult } from '../../host/index.ts'
import type { Attempt, ShellAttempt } from './attempts.ts'
import type { Cause } from './contract.ts'

export interface Failure {
  cause: Cause
  /** Equal for repeats. A hash, since part of it comes from the tool's output. */
  key: string
  /** The only thing that a lesson keeps of that output. */
  port: number | undefined
}

/** `worked` is also a red test, which did run. `nothing` neither failed nor worked. */
export type Diagnosis = Failure | 'worked' | 'nothing'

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
    /ENOENT|no such file or directory|cannot find (?:module|path|the (?:file|path))|file (?:or directory )?not found|没有那个文件或目录|找不到(?:路径|指定的)/i,
  ],
  [
    'bad-call',
    /(?:unknown|unrecognized|invalid|bad|illegal) (?:option|argument|flag|command|choice)|^usage:|parameter cannot be found|无效的选项|无法识别的选项/im,
  ],
]

const TEST_REPORT =
  /(?<![\w:.])\d+ (?:failed|passed|failing|passing|failures?)\b|^[#ℹ] (?:fail|pass) \d|^(?:--- )?FAIL(?:ED)?\b|^Ran \d+ tests?|^not ok \d|Failures: \d/m
const ASSERTION = /AssertionError|assertion .{0,40}failed|\bexpected\b.{1,80}\b(?:got|received)\b/i
/** The agent's own program threw, as programs under construction do. */
const CRASH = /^Traceback |^\s+at .{1,300}:\d+|^\w*(?:Error|Exception)\b|panicked at/m

const causeIn = (text: string): Cause | undefined =>
  CAUSES_BY_TEXT.find(([, pattern]) => pattern.test(text))?.[0]
const nameIn = (text: string, pattern: RegExp): string => pattern.exec(text)?.slice(1).find(Boolean) ?? ''
const unknownProgramIn = (text: string): string => fileName(nameIn(text, UNKNOWN_PROGRAM)).toLowerCase()

function commandCause(
  { gist, programs }: ShellAttempt,
  text: string,
  exitCode: number | undefined,
): Cause | 'worked' | 'nothing' {
  if (isPlainNo(gist, exitCode)) return 'nothing'
  if (exitCode === 124) return 'timeout'
  // A red test may quote any error. Only a package that is not there is more than that.
  if (ASSERTION.test(text)) return 'worked'
  if (TEST_REPORT.test(text)) return MISSING_MODULE.test(text) ? 'missing-dependency' : 'worked'
  const cause = causeIn(text) ?? (exitCode === 127 ? 'missing-command' : undefined)
  const unknown = unknownProgramIn(text)
  // `npm test` is there, and the `vitest` that it calls is not.
  if (cause === 'missing-command' && unknown && !programs.includes(unknown)) return 'missing-dependency'
  if (cause) return cause
  return ['test', 'build', 'lint', 'format'].includes(gist.purpose) || CRASH.test(text) ? 'nothing' : 'other'
}

/** Their messages are never a mere warning. */
const UNMISTAKABLE: Cause[] = ['missing-command', 'missing-dependency', 'missing-script', 'port-in-use']

/** After `| tail` or `|| true` a failure exits with 0. What is unsure is neither a lesson nor a fix. */
function hiddenCause(command: ShellAttempt, text: string): Cause | 'worked' | 'nothing' {
  if (command.programs.length === 1) return 'worked'
  if (command.target.includes('||')) return 'nothing'
  if (!causeIn(text)) return 'worked'
  const cause = commandCause(command, text, undefined)
  if (cause === 'worked' || cause === 'nothing') return cause
  const isOwn = !onlyLooks(command.gist.purpose) || command.programs.includes(unknownProgramIn(text))
  return isOwn && UNMISTAKABLE.includes(cause) ? cause : 'nothing'
}

function failure(cause: Cause, attempt: Attempt, text: string): Failure {
  const port =
    (cause === 'port-in-use' &&
      Number(nameIn(text.match(/.*(?:EADDRINUSE|in use|allocated|占用).*/i)?.[0] ?? '', PORT))) ||
    undefined
  // Where the output names what is missing, that is the lesson, whichever command ran into it.
  const named =
    cause === 'missing-command' || cause === 'missing-dependency'
      ? unknownProgramIn(text) || nameIn(text, MISSING_MODULE)
      : port
  const own = attempt.kind === 'shell' ? [attempt.gist.program, ...attempt.operands] : attempt.target
  const subject = cause === 'unread-file' ? 'any file' : named || own
  return {
    cause,
    port,
    key: createHash('sha256')
      .update(JSON.stringify([cause, subject]))
      .digest('base64url'),
  }
}

export function diagnose(attempt: Attempt, { failed, fault, exitCode, text: output }: ToolResult): Diagnosis {
  const text = edgesOf(output)
  if (fault === 'refused' || fault === 'interrupted') return 'nothing'
  if (fault) return failure(fault, attempt, text)
  if (attempt.kind !== 'shell') return failed ? failure(causeIn(text) ?? 'other', attempt, text) : 'worked'
  const cause = failed ? commandCause(attempt, text, exitCode) : hiddenCause(attempt, text)
  return cause === 'worked' || cause === 'nothing' ? cause : failure(cause, attempt, text)
}

/** These often pass by themselves. */
export const isPassing = (cause: Cause): boolean =>
  cause === 'timeout' || cause === 'rate-limit' || cause === 'network'
