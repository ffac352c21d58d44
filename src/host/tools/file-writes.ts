import { within } from '../../core/runtime/scope.ts'
import type { Connection } from '../connection.ts'
import type { FileWrite, SessionInfo } from '../events/vocabulary.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import { actionOf } from '../versions/actions.ts'
import { record, records } from '../versions/coerce.ts'
import type { DshContext, DshToolCall } from '../versions/dsh.ts'
import { absolute, idOf } from './calls.ts'

/** The one file tool whose result does not say what it changed. */
const SILENT_TOOL = 'str_replace_editor'
const START_MAX_MS = 500

/** Follows the agents' file tools, also inside subagents and code-mode programs. Paths are absolute. */
export interface FileToolListener {
  /** Comes before anything is written. A tool that `isSilent` will not say what it changed, and waits a moment for this to finish. */
  started: (callId: string, paths: string[], isSilent: boolean) => unknown
  /** Comes for failed calls too, then with no writes. */
  finished: (callId: string, session: SessionInfo, writes: FileWrite[]) => unknown
}

const textOrNull = (value: unknown): string | null => (typeof value === 'string' ? value : null)

/** `write` and `edit` return one change; `apply_patch` returns them by operation. */
function writesIn(value: unknown): FileWrite[] {
  const result = record(value)
  const changes = [result, ...records(result.operations).flatMap((operation) => records(operation.changes))]
  return changes.flatMap(({ path, before, after }) =>
    typeof path === 'string' && after !== undefined
      ? [{ path, before: textOrNull(before), after: textOrNull(after) }]
      : [],
  )
}

export function targetsOf(ctx: DshContext, call: DshToolCall): string[] {
  const action = actionOf(call.name, call.arguments)
  return action.kind === 'write' || action.kind === 'edit'
    ? action.paths.map((path) => absolute(ctx, call, path))
    : []
}

export function listenToFileTools({ ctx, scope, relyOn }: Connection, listener: FileToolListener): void {
  relyOn('tools/execute')
  relyOn('tools/result')

  ctx.on('tools/execute', async (call, next) => {
    let starting: Promise<unknown> | undefined
    scope.run(() => {
      const targets = targetsOf(ctx, call)
      if (targets.length > 0)
        starting = Promise.resolve(listener.started(idOf(call), targets, call.name === SILENT_TOOL))
      return starting
    })
    if (starting && call.name === SILENT_TOOL) await within(START_MAX_MS, Promise.allSettled([starting]))
    return next()
  })

  ctx.on(
    'tools/result',
    scope.guard((call, result) => {
      const targets = targetsOf(ctx, call)
      if (!call.agent || targets.length === 0) return
      const told = call.name === SILENT_TOOL ? targets.map((path) => ({ path })) : writesIn(result.value)
      const writes = result.isError ? [] : told
      return listener.finished(
        idOf(call),
        sessionInfoOf(ctx, call.agent.session),
        writes.map((write) => ({ ...write, path: absolute(ctx, call, write.path) })),
      )
    }),
  )
}
