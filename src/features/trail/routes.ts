import * as z from 'zod'
import { Refusal } from '../../core/errors.ts'
import { checkedBody, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { keepRecent } from '../../core/recent.ts'
import type { FeatureContext } from '../feature.ts'
import { bindSession } from './agents.ts'
import { bindingOf, removeBinding } from './bindings.ts'
import type { TrailView } from './contract.ts'
import type { Flush } from './sending.ts'
import type { TrailSettings } from './settings.ts'
import type { Watching } from './watching.ts'

const session = z.string().min(1).max(200)
const SESSIONS_KEPT = 200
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
}

export function defineRoutes(
  routes: Routes,
  context: FeatureContext<TrailSettings>,
  watching: Watching,
  flush: Flush,
): void {
  const { host, store, settings } = context
  const { call, refresh, rootsOf } = watching

  function requireBound(id: string): void {
    if (!bindingOf(store, id))
      throw new Refusal({ en: 'That session is not bound.', zh: '该会话尚未绑定。' }, 404)
  }

  // Kept, because asking about a stored session reads its whole log, and the chip asks at every change.
  const subagents = new Map<string, boolean>()
  async function isSubagent(id: string): Promise<boolean> {
    const info = !subagents.has(id) && (await host.sessions.info(id))
    if (info) keepRecent(subagents, id, info.subagentOf !== undefined, SESSIONS_KEPT)
    return subagents.get(id) ?? false
  }

  routes.get('/', async (c) => {
    const id = requiredQuery(c, 'session')
    const binding = bindingOf(store, id)
    const json =
      binding &&
      (await call('view', binding.session, c.req.query('brief') === '1', {
        bound: true,
        paused: settings().paused,
        roots: rootsOf(binding),
        workspace: binding.workspace ?? undefined,
      }))
    if (json) return c.body(json, 200, { 'content-type': 'application/json' })
    return c.json({ ok: true, ...UNBOUND, ...((await isSubagent(id)) && { isSubagent: true }) })
  })

  routes.post('/bind', async (c) => {
    const body = await checkedBody(c, z.object({ session }))
    if (await isSubagent(body.session)) throw new Refusal(NOT_FOR_SUBAGENTS, 409)
    await bindSession(context, watching, await host.sessions.resume(body.session))
    return c.json({ ok: true })
  })

  routes.post('/unbind', async (c) => {
    removeBinding(store, (await checkedBody(c, z.object({ session }))).session)
    await refresh()
    return c.json({ ok: true })
  })

  routes.post('/drop', async (c) => {
    const body = await checkedBody(c, z.object({ session, entry: z.string() }))
    requireBound(body.session)
    return c.json({ ok: true, dropped: (await call('drop', body.session, body.entry)) ?? false })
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
