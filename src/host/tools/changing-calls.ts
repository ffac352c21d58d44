// Holds each tool call that can change files for a moment, so that what is on disk can be noted first.

import { within } from '../../core/runtime/scope.ts'
import type { Adapter } from '../connection.ts'
import type { SessionInfo, ShellCommand } from '../events/vocabulary.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import { actionOf } from '../versions/actions.ts'
import { record } from '../versions/coerce.ts'
import type { DshContext, DshToolCall } from '../versions/dsh.ts'
import { absolute, idOf } from './calls.ts'
import { targetsOf } from './file-writes.ts'
import { afterJob, commandOf } from './shell-commands.ts'

const HOLD_MAX_MS = 470

/** A file tool's paths, or a command. Of a tool that we do not know, `isOpaque`, there are only its arguments to go by. */
export type Writer = { paths: string[] } | { command: ShellCommand; isOpaque?: true }

export interface ChangingCalls {
  /** The call runs when this resolves, and at `releaseAt` in any case. */
  started: (id: string, session: SessionInfo, writer: Writer, releaseAt: number) => Promise<unknown>
  /** It has returned, and its command goes on as a background job. */
  detached: (id: string) => unknown
  finished: (id: string, hasFailed: boolean) => unknown
}

function writerOf(ctx: DshContext, call: DshToolCall): Writer | undefined {
  const [paths, command] = [targetsOf(ctx, call), commandOf(ctx, call)]
  if (paths.length > 0) return { paths }
  if (command) return { command }
  const action = actionOf(call.name, call.arguments)
  const program = (text: string): ShellCommand => ({
    text,
    dialect: 'program',
    workdir: absolute(ctx, call, ''),
  })
  if (action.kind === 'builtin' && action.builtin === 'type-in-terminal')
    return { command: program(action.input) }
  return action.kind === 'other'
    ? { command: program(JSON.stringify(Object.values(record(call.arguments)))), isOpaque: true }
    : undefined
}

export const changingCalls =
  (listener: ChangingCalls): Adapter =>
  (connection) => {
    const { ctx, scope, relyOn } = connection
    relyOn('tools/execute')
    relyOn('tools/result')
    const running = new Set<string>()

    ctx.on('tools/execute', async (call, next) => {
      let starting: Promise<unknown> | undefined
      scope.run(() => {
        const writer = writerOf(ctx, call)
        if (!writer || !call.agent) return undefined
        running.add(idOf(call))
        return (starting = listener.started(
          idOf(call),
          sessionInfoOf(ctx, call.agent.session),
          writer,
          Date.now() + HOLD_MAX_MS,
        ))
      })
      if (starting) await within(HOLD_MAX_MS, Promise.allSettled([starting]))
      return next()
    })

    ctx.on(
      'tools/result',
      scope.guard((call, { isError, value }) => {
        const id = idOf(call)
        if (!running.delete(id) || !call.agent) return undefined
        if (record(value).jobId) scope.run(() => listener.detached(id))
        return afterJob(connection, call.agent, value, () => listener.finished(id, isError))
      }),
    )
  }
