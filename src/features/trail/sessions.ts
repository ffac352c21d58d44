import { resolve } from 'node:path'
import { realPath } from '../../core/storage/paths.ts'
import type { AgentEvent, SessionFacts, SessionInfo } from '../../host/index.ts'
import type { FeatureContext } from '../feature.ts'
import {
  addBinding,
  allBindings,
  bindingOf,
  boundByLastUse,
  markUsed,
  removeBinding,
  setFolder,
} from './bindings.ts'
import type { TrailConnection } from './connection.ts'
import type { TrailSettings } from './settings.ts'
import { isShared, share } from './workspaces.ts'

const ARCHIVE_POLL_MS = 2000
/** Asking whether a session is still stored reads a file, or on rc.8 many. So one is asked after at a time. */
const [DELETION_POLL_MS, DELETION_RECHECK_MS] = [10_000, 600_000]

type Context = FeatureContext<TrailSettings>

function filesSeenIn(event: AgentEvent, { workspace = '.' }: SessionFacts): string[] {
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

/** Notes which files the agents of bound sessions have seen, where they work, and when those sessions were last used. */
export function followSessions({ host, store }: Context, { call, refresh }: TrailConnection): void {
  const { topOf } = host.sessions
  host.onEvent((session, event) => {
    const paths = filesSeenIn(event, session)
    if ((paths.length === 0 && event.type !== 'prompt') || !bindingOf(store, topOf(session))) return undefined
    const isRead =
      event.type === 'tool-called' &&
      event.action.kind === 'read' &&
      !event.action.isPartial &&
      session.subagentOf === undefined
    return event.type === 'prompt' ? markUsed(store, session.id) : call('seen', topOf(session), paths, isRead)
  })
  host.onMove((session, folder) => {
    setFolder(store, session.id, realPath(folder))
    return refresh()
  })
}

/** Binds a session. What its agent has read before now counts as seen too. */
export async function bindSession(
  { host, store }: Context,
  { call, refresh }: TrailConnection,
  session: SessionFacts & Partial<SessionInfo>,
  byWorkspace = false,
): Promise<void> {
  addBinding(store, session.id, session.workspace && realPath(session.workspace), byWorkspace)
  if (session.folder) setFolder(store, session.id, realPath(session.folder))
  await refresh()
  const history = host.sessions.liveHistory(session.id) ?? []
  await call('seen', session.id, [...new Set(history.flatMap((event) => filesSeenIn(event, session)))])
}

/** Binds the session and every later one in its workspace. dsh's "new session" may hand out an empty one that it has already. */
export async function shareWorkspace(
  context: Context,
  connection: TrailConnection,
  session: SessionInfo,
): Promise<void> {
  const { host, store } = context
  if (session.workspace) share(store, realPath(session.workspace))
  await bindSession(context, connection, session, true)
  for (const { id, workspace, isBlank } of await host.sessions.list()) {
    if (isBlank && workspace === session.workspace && !bindingOf(store, id))
      await bindSession(context, connection, { id, workspace, subagentOf: undefined }, true)
  }
}

/** A new session in a shared workspace is bound. So is a branch of a bound session, which gets the changes that wait for the original. */
export function bindNewSessions(context: Context, connection: TrailConnection): void {
  const { host, store } = context
  host.onNewSession(async (session, originalId) => {
    const byWorkspace = isShared(store, session.workspace && realPath(session.workspace))
    const original = originalId && bindingOf(store, originalId)
    if (bindingOf(store, session.id) || (!byWorkspace && !original)) return
    await bindSession(context, connection, session, original ? Boolean(original.byWorkspace) : byWorkspace)
    if (original) await connection.call('copyPending', original.session, session.id)
    connection.changed.emit()
  })
}

/** Ends the binding of a session that is archived or deleted. */
export function unbindClosedSessions(
  { scope, host: { sessions }, store }: Context,
  { refresh }: TrailConnection,
): void {
  const askedAt = new Map<string, number>()
  let missing: string | undefined

  scope.every(ARCHIVE_POLL_MS, () => {
    const archived = sessions.archived()
    const ended = allBindings(store).filter(({ session }) => archived.has(session))
    for (const { session } of ended) removeBinding(store, session)
    return ended.length > 0 && refresh()
  })
  // It has to be missing twice, since dsh answers the same for a session that it cannot read just now.
  scope.every(DELETION_POLL_MS, async () => {
    const isDue = (session: string): boolean => Date.now() - (askedAt.get(session) ?? 0) > DELETION_RECHECK_MS
    const id = missing ?? boundByLastUse(store).find(isDue)
    if (id === undefined) return
    askedAt.set(id, Date.now())
    const isMissing = !sessions.isOwnedElsewhere(id) && !(await sessions.info(id))
    const isGone = isMissing && missing === id
    missing = isMissing && !isGone ? id : undefined
    if (isGone && !scope.closed && removeBinding(store, id)) await refresh()
  })
}
