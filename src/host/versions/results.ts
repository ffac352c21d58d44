import type { Fault, JobEnd, ToolResult } from '../events/vocabulary.ts'

const FAULTS_BY_CODE: [RegExp, Fault][] = [
  [/^FS_NOT_(?:FOUND|DIRECTORY)$/, 'missing-file'],
  [/^FS_PERMISSION_DENIED$/, 'permission'],
  [/SANDBOX/, 'sandbox'],
  [/TIMEOUT$/, 'timeout'],
  [/^RATE_LIMIT$/, 'rate-limit'],
  [/^FS_(?:EDIT_NOT_FOUND|AMBIGUOUS_EDIT)$/, 'edit-mismatch'],
  [/^FS_(?:NOT_OBSERVED|STALE_VERSION)$/, 'unread-file'],
  [/^(?:UNKNOWN_TOOL|INVALID_ARGS|SEARCH_INVALID_PATTERN)$/, 'bad-call'],
  [/ABORTED|CANCELLED$|^TOOL_(?:NOT_STARTED|OUTCOME_UNKNOWN)$/, 'interrupted'],
]

/** A refusal has no code, and a nested call's failure is logged without its own. */
const FAULTS_BY_MESSAGE: [RegExp, Fault][] = [
  [/the user rejected|no approval channel/, 'refused'],
  [/^(?:Error: )?subagent run was cancelled|approval for .* was cancelled/, 'interrupted'],
  [/\[sandbox: /, 'sandbox'],
  [/old_str(?:ing)? .*(?:not found|matched \d+ times|did not appear)/s, 'edit-mismatch'],
  [/requires reading|without reading it first|changed since it was read/, 'unread-file'],
  [/cannot (?:read|edit) ".*": not found/, 'missing-file'],
]

const MESSAGE_CHARS = 1000

/** The lines in square brackets with which dsh ends a shell command's output. */
function closingMarkers(text: string): string {
  const lines = text.slice(-MESSAGE_CHARS).split('\n')
  return lines.slice(lines.findLastIndex((line) => !/^\[.*\]$/.test(line)) + 1).join('\n')
}

function shellFault(text: string, markers: string): Fault | undefined {
  if (/^\[(?:Command )?timed out /m.test(markers) || text.startsWith('Your command timed out after'))
    return 'timeout'
  if (/^\[sandbox: /m.test(markers)) return 'sandbox'
  return /^\[(?:shell )?killed by signal: /m.test(markers) ? 'interrupted' : undefined
}

const JOB_STARTED =
  /(?<![^])started background job (\S+)$|^\[still running after \d+ms; moved to background job (\S+)\](?:\n.*)?$(?![^])/m
const JOB_STATUS = /\[status: (completed|killed|failed)(?:, (.*))?\]/

/** A job whose command has exited counts as completed, whatever the exit code. */
export function jobEndOf(status: string, detail = ''): JobEnd {
  if (status === 'killed') return { failed: true, fault: 'interrupted' }
  const exitCode = Number(/^exit code: (-?\d+)/.exec(detail)?.[1] ?? 0)
  return { failed: status !== 'completed' || exitCode !== 0, ...(exitCode !== 0 && { exitCode }) }
}

/** From the message with which dsh tells an agent that its job has ended. */
export function jobNoticeIn(text: string): ({ job: string } & JobEnd) | undefined {
  const job = /^background job (\S+)/.exec(text)?.[1]
  const [, status, detail] = JOB_STATUS.exec(text.slice(text.lastIndexOf('[status: '))) ?? []
  return job && status ? { job, ...jobEndOf(status, detail) } : undefined
}

export function resultOf(text: string, isError: boolean, code: string): ToolResult {
  if (isError) {
    const [, fault] =
      FAULTS_BY_CODE.find(([pattern]) => pattern.test(code)) ??
      FAULTS_BY_MESSAGE.find(([pattern]) => pattern.test(text.slice(0, MESSAGE_CHARS))) ??
      []
    return { failed: true, text, ...(fault && { fault }) }
  }
  const [, started, job = started] = JOB_STARTED.exec(text.slice(-MESSAGE_CHARS)) ?? []
  if (job) return { failed: false, text, job }
  const markers = closingMarkers(text)
  const [, status, detail] = JOB_STATUS.exec(markers) ?? []
  if (status) return { failed: false, text, jobEnd: jobEndOf(status, detail) }
  const exitCode = Number(
    /^\[(?:exit code:|shell exited: code|Command finished with exit code) (-?\d+)\]$/m.exec(markers)?.[1] ??
      0,
  )
  const fault = shellFault(text, markers)
  return {
    failed: exitCode !== 0 || fault !== undefined,
    text,
    ...(fault && { fault }),
    ...(exitCode !== 0 && { exitCode }),
  }
}
