import { readFile, stat } from 'node:fs/promises'
import type { Scope } from '../core/scope.ts'
import { absolute, idOf } from './calls.ts'
import { record, records } from './loose.ts'
import { sessionInfoOf } from './session-info.ts'
import { actionOf } from './versions/actions.ts'
import type { DshContext, DshToolCall } from './versions/dsh.ts'
import type { FileWrite, SessionInfo } from './vocabulary.ts'

/** The one file tool whose result does not say what it changed. */
const SILENT_TOOL = 'str_replace_editor'
const READ_MAX_BYTES = 10 * 1024 * 1024

/** Follows the agents' file tools, also inside subagents and code-mode programs. Paths are absolute. */
export interface FileToolListener {
  /** Comes before anything is written. */
  started: (callId: string, paths: string[]) => unknown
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

async function textOn(path: string): Promise<string | null> {
  try {
    if ((await stat(path)).size > READ_MAX_BYTES) return null
    return (await readFile(path, 'utf8')).replaceAll('\r\n', '\n')
  } catch {
    // Missing or unreadable: either way there is no text to compare.
    return null
  }
}

function targetsOf(ctx: DshContext, call: DshToolCall): string[] {
  const action = actionOf(call.name, call.arguments)
  return action.kind === 'write' || action.kind === 'edit'
    ? action.paths.map((path) => absolute(ctx, call, path))
    : []
}

export function listenToFileTools(ctx: DshContext, scope: Scope, listener: FileToolListener): void {
  const observed = new Map<string, FileWrite>()

  ctx.on('tools/execute', async (call, next) => {
    let path: string | undefined
    scope.run(() => {
      const targets = targetsOf(ctx, call)
      if (call.name === SILENT_TOOL) [path] = targets
      return targets.length > 0 && listener.started(idOf(call), targets)
    })
    if (path === undefined) return next()
    const before = await textOn(path)
    const result = await next()
    observed.set(idOf(call), { path, before, after: await textOn(path) })
    return result
  })

  ctx.on(
    'tools/result',
    scope.guard((call, result) => {
      const seen = observed.get(idOf(call))
      observed.delete(idOf(call))
      if (!call.agent || targetsOf(ctx, call).length === 0) return
      const writes = result.isError ? [] : seen ? [seen] : writesIn(result.value)
      return listener.finished(
        idOf(call),
        sessionInfoOf(ctx, call.agent.session),
        writes.map((write) => ({ ...write, path: absolute(ctx, call, write.path) })),
      )
    }),
  )
}
