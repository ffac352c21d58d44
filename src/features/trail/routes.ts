import { resolve } from 'node:path'
import * as z from 'zod'
import { checkedBody, hasFlag, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import { isWithin, realPath } from '../../core/storage/paths.ts'
import { saveRows } from '../../core/storage/saved-rows.ts'
import type { FeatureContext } from '../feature.ts'
import { allBindings, bindingOf, removeBinding, type StoredBinding } from './bindings.ts'
import type { TrailConnection } from './connection.ts'
import type { TrailView } from './contract.ts'
import type { Flush } from './sending.ts'
import { bindSession, shareWorkspace } from './sessions.ts'
import type { TrailSettings } from './settings.ts'
import { ignoredIn, isShared, setIgnored, stopSharing } from './workspaces.ts'

const session = z.string().min(1).max(200)
const path = z.string().min(1).max(4096)
const NOT_FOR_SUBAGENTS = {
  en: 'A subagent is told of no edits. Share them with the session that it works for.',
  zh: '子智能体不会收到改动。请在它所属的主会话中同步。',
}
const UNBOUND: TrailView = {
  bound: false,
  watching: false,
  ready: false,
  paused: false,
  roots: [],
  pending: [],
  bursts: [],
  more: 0,
  isWorkspaceShared: false,
  muted: [],
  ignored: [],
}

export function defineRoutes(
  routes: Routes,
  context: FeatureContext<TrailSettings>,
  connection: TrailConnection,
  flush: Flush,
): void {
  const { host, store, settings, offerUndo } = context
  const { call, refresh, rootsOf, roomOf } = connection

  function requireBound(id: string): StoredBinding {
    const binding = bindingOf(store, id)
    if (!binding) throw new Refusal({ en: 'That session is not bound.', zh: '该会话尚未绑定。' }, 404)
    return binding
  }

  const workspaceOf = async (id: string): Promise<string | undefined> => {
    const workspace = (await host.sessions.info(id))?.workspace
    return workspace && realPath(workspace)
  }

  /** A relative path starts at the workspace. */
  function watchedPath(binding: StoredBinding, given: string): string {
    const located = realPath(resolve(binding.workspace ?? '', given))
    if (rootsOf(binding).some((root) => root !== located && isWithin(root, located))) return located
    throw new Refusal(
      { en: 'That path is not inside a watched folder.', zh: '该路径不在关注的文件夹之内。' },
      400,
    )
  }

  const isSubagent = async (id: string): Promise<boolean> =>
    (await host.sessions.info(id))?.subagentOf !== undefined

  routes.get('/', async (c) => {
    const id = requiredQuery(c, 'session')
    const binding = bindingOf(store, id)
    const json =
      binding &&
      (await call('view', binding.session, hasFlag(c, 'brief'), roomOf(binding), {
        bound: true,
        isWorkspaceShared: isShared(store, binding.workspace),
        ignored: ignoredIn(store, binding.workspace),
        paused: settings().paused,
        roots: rootsOf(binding),
        workspace: binding.workspace ?? undefined,
      }))
    if (json) return c.body(json, 200, { 'content-type': 'application/json' })
    return c.json({
      ok: true,
      ...UNBOUND,
      isWorkspaceShared: isShared(store, await workspaceOf(id)),
      ...((await isSubagent(id)) && { isSubagent: true }),
    })
  })

  routes.post('/bind', async (c) => {
    const body = await checkedBody(c, z.object({ session, workspace: z.boolean().optional() }))
    if (await isSubagent(body.session)) throw new Refusal(NOT_FOR_SUBAGENTS, 409)
    await (body.workspace ? shareWorkspace : bindSession)(
      context,
      connection,
      await host.sessions.resume(body.session),
    )
    return c.json({ ok: true })
  })

  routes.post('/unbind', async (c) => {
    const body = await checkedBody(
      c,
      z.object({ session, workspace: z.boolean().optional(), undoable: z.boolean().optional() }),
    )
    const workspace = (body.workspace && (await workspaceOf(body.session))) || null
    const before = allBindings(store)
    const restorers = [
      saveRows(store, 'trail_workspaces', 'workspace = ?', workspace),
      saveRows(
        store,
        'trail_bindings',
        'session = ? OR (workspace = ? AND by_workspace)',
        body.session,
        workspace,
      ),
    ]
    if (workspace) stopSharing(store, workspace)
    removeBinding(store, body.session)
    const release =
      body.undoable && connection.retain(before.filter((each) => !bindingOf(store, each.session)))
    await refresh()
    const undo =
      release &&
      offerUndo({ restore: () => (restorers.forEach((restore) => restore()), release()), discard: release })
    return c.json({ ok: true, ...(undo && { undo }) })
  })

  routes.post('/drop', async (c) => {
    const body = await checkedBody(c, z.object({ session, entry: z.string() }))
    requireBound(body.session)
    const number = await call('drop', body.session, body.entry)
    const undo = number && offerUndo({ restore: () => call('undrop', number) })
    return c.json({ ok: true, dropped: number !== undefined, ...(undo && { undo }) })
  })

  routes.post('/ignore', async (c) => {
    const body = await checkedBody(c, z.strictObject({ session, path, ignored: z.boolean().default(true) }))
    const binding = requireBound(body.session)
    const isListed = !body.ignored && ignoredIn(store, binding.workspace).includes(body.path)
    const located = isListed ? body.path : watchedPath(binding, body.path)
    if (binding.workspace) setIgnored(store, binding.workspace, located, body.ignored)
    await refresh()
    if (body.ignored) await call('dropWithin', located)
    return c.json({ ok: true })
  })

  routes.post('/unmute', async (c) => {
    const body = await checkedBody(c, z.object({ session, path }))
    const located = watchedPath(requireBound(body.session), body.path)
    return c.json({ ok: true, unmuted: (await call('unmute', located)) ?? false })
  })

  routes.post('/flush', async (c) => {
    // Strict, because a misspelt "wake": false would otherwise start a paid turn.
    const body = await checkedBody(
      c,
      z.strictObject({ session: session.optional(), wake: z.boolean().optional() }),
    )
    if (body.session !== undefined) requireBound(body.session)
    return c.json({ ok: true, ...(await flush(body.session, body.wake)) })
  })
}
