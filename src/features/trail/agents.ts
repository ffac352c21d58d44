import { resolve } from 'node:path'
import type { AgentEvent, SessionInfo } from '../../host/index.ts'
import type { FeatureContext } from '../feature.ts'
import { addBinding, bindingOf, markUsed } from './bindings.ts'
import { realPath } from '../../core/paths.ts'
import type { TrailSettings } from './settings.ts'
import type { Watching } from './watching.ts'

type Context = FeatureContext<TrailSettings>

function filesSeenIn(event: AgentEvent, { workspace = '.' }: SessionInfo): string[] {
  if (event.type !== 'tool-called') return []
  const { action, folder = workspace } = event
  const paths =
    action.kind === 'read'
      ? [action.path]
      : action.kind === 'write' || action.kind === 'edit'
        ? action.paths
        : []
  return paths.filter(Boolean).map((path) => resolve(folder, path))
}

/** Tells the trail's thread what the agents do, so that it can tell their changes from others'. */
export function followAgents({ host, store }: Context, { call }: Watching): void {
  const { topOf } = host.sessions
  host.onFileTool({
    started: (callId, paths) => call('hold', callId, paths),
    finished: (callId, session, writes) => call('release', callId, topOf(session), writes),
  })
  host.onShell({
    started: (id, session, command) => call('commandStarted', id, topOf(session), command, Date.now()),
    finished: (id) => call('commandFinished', id),
  })
  host.onEvent((session, event) => {
    const paths = filesSeenIn(event, session)
    if ((paths.length === 0 && event.type !== 'prompt') || !bindingOf(store, topOf(session))) return undefined
    return event.type === 'prompt' ? markUsed(store, session.id) : call('seen', topOf(session), paths)
  })
}

/** Binds a session. What its agent has read before now counts as seen too. */
export async function bindSession(
  { host, store }: Context,
  { call, refresh }: Watching,
  session: SessionInfo,
): Promise<void> {
  addBinding(store, session.id, session.workspace && realPath(session.workspace))
  await refresh()
  const history = host.sessions.liveHistory(session.id) ?? []
  await call('seen', session.id, [...new Set(history.flatMap((event) => filesSeenIn(event, session)))])
}

/** A branch of a bound session is bound too, and gets the changes that wait for the original. */
export function bindForks(context: Context, watching: Watching): void {
  context.host.onFork(async (fork, originalId) => {
    if (!bindingOf(context.store, originalId)) return
    await bindSession(context, watching, fork)
    await watching.call('copyWaiting', originalId, fork.id)
    watching.changed.emit()
  })
}
