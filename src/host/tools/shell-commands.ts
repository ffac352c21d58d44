import type { Connection } from '../connection.ts'
import type { SessionInfo, ShellCommand } from '../events/vocabulary.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import { actionOf } from '../versions/actions.ts'
import { record, string } from '../versions/coerce.ts'
import type { DshAgent, DshContext, DshToolCall } from '../versions/dsh.ts'
import { isJobRunning } from '../versions/sessions.ts'
import { absolute, idOf } from './calls.ts'

/** The hosts announce a job's end in different ways, but all of them can be asked. */
const JOB_POLL_MS = 100

const REACHES_THE_DISK = /["'`](?:node:)?(?:fs|fs\/promises|child_process)["'`]|\bfs\.\w/

/** Follows the agents' shell commands and programs, also inside subagents. */
export interface ShellListener {
  started: (id: string, session: SessionInfo, command: ShellCommand) => unknown
  /** For a background job, this comes when the job ends. */
  finished: (id: string) => unknown
}

export function commandOf(ctx: DshContext, call: DshToolCall): ShellCommand | undefined {
  const action = actionOf(call.name, call.arguments)
  if (action.kind === 'shell')
    return { text: action.command, dialect: action.dialect, workdir: absolute(ctx, call, action.workdir) }
  // Most programs only call tools, each of which is followed by itself.
  return action.kind === 'program' && REACHES_THE_DISK.test(action.code)
    ? { text: action.code, dialect: 'program', workdir: absolute(ctx, call, '') }
    : undefined
}

/** Calls `listener` at once, or when the background job that a call's `value` names has ended. */
export function afterJob(
  connection: Connection,
  agent: DshAgent,
  value: unknown,
  listener: () => unknown,
): unknown {
  const jobId = string(record(value).jobId)
  if (!jobId || !isJobRunning(connection.ctx, jobId, agent)) return listener()
  return connection.scope.after(JOB_POLL_MS, () => afterJob(connection, agent, value, listener))
}

export function listenToShell(connection: Connection, listener: ShellListener): void {
  const { ctx, scope, relyOn } = connection
  relyOn('tools/execute')
  relyOn('tools/result')
  const running = new Set<string>()

  ctx.on('tools/execute', (call, next) => {
    scope.run(() => {
      const command = commandOf(ctx, call)
      if (!command || !call.agent) return undefined
      running.add(idOf(call))
      return listener.started(idOf(call), sessionInfoOf(ctx, call.agent.session), command)
    })
    return next()
  })

  ctx.on(
    'tools/result',
    scope.guard(
      (call, { value }) =>
        running.delete(idOf(call)) &&
        call.agent &&
        afterJob(connection, call.agent, value, () => listener.finished(idOf(call))),
    ),
  )
}
