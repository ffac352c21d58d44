// dsh-pet-extras' routes for its configuration and its agent bridge.

import * as z from 'zod'
import type { SettingValues } from '../core/http/contract.ts'
import { checkedBody } from '../core/http/request.ts'
import type { Routes } from '../core/http/router.ts'
import { Refusal } from '../core/runtime/errors.ts'
import type { Settings } from '../core/settings/service.ts'
import { CHAT_MAX_CHARS, type BridgeView } from '../features/bridge/contract.ts'
import type { Confining, Host, PetConfinement } from '../host/index.ts'
import { operation, type CallRoute } from './calling.ts'
import { EXTRAS_KEYS, extrasConfigOf, keepOnScreenOf, legacyTitleOf, sessionNamed } from './extras-config.ts'

const WRITES = ['PUT', 'POST']

const PUSHES: Record<Confining, object> = {
  changed: { ok: true, changed: true },
  unchanged: { ok: true, changed: false },
  'no-pet': { ok: false, reason: 'pet-unavailable' },
  unsupported: { ok: false, reason: 'pet-too-old' },
  refused: { ok: false, reason: 'pet-refused' },
}

export interface ExtrasParts {
  call: CallRoute
  settings: Pick<Settings, 'current' | 'patch'>
  defaults: SettingValues
  host: Pick<Host, 'sessions' | 'models'>
  pet: PetConfinement
}

const Config = z.object({
  ...Object.fromEntries(Object.entries(EXTRAS_KEYS).map(([key, [, , schema]]) => [key, schema.optional()])),
  agentBridgeTarget: z.string().optional(),
  confineToScreen: z.boolean().optional(),
  confineManaged: z.boolean().optional(),
})

const Agent = z.object({
  text: z.string().trim().min(1).max(CHAT_MAX_CHARS).optional(),
  async: z.boolean().default(false),
  sessionId: z.string().trim().optional(),
  targetSessionId: z.string().trim().optional(),
})

export function defineBridgeRoutes(
  routes: Routes,
  { call, settings, defaults, host, pet }: ExtrasParts,
): void {
  const config = (): Record<string, unknown> => extrasConfigOf(settings.current())

  async function idOf(name: string): Promise<string> {
    const id = sessionNamed(await host.sessions.list(), name) ?? (await host.sessions.info(name))?.id
    if (id) return id
    throw new Refusal({
      en: 'No one session has that id or title.',
      zh: '没有唯一一个会话使用这个 ID 或标题。',
    })
  }

  async function agent(): Promise<object> {
    const { targetSessionId, agentBridgeEnabled: enabled } = config()
    const sessions = (await host.sessions.list()).map(({ id, title = '', workspace }) => ({
      id,
      title,
      status: host.sessions.busyMs(id) > 0 ? 'running' : 'idle',
      seq: host.sessions.lastSeq(id),
      cwd: workspace,
    }))
    const target = sessions.find(({ id }) => id === targetSessionId)
    const { queued = 0 } = await call<BridgeView>('/bridge').catch((): Partial<BridgeView> => ({}))
    const route = target && (await host.models.ofSession(target.id).catch(() => undefined))
    return {
      ok: true,
      available: true,
      configured: targetSessionId !== '',
      targetSessionId,
      enabled,
      mode: target ? 'fixed' : targetSessionId ? 'missing' : 'unset',
      targetFound: target !== undefined,
      host: target
        ? { ...target, queued, provider: route?.provider ?? null, model: route?.model ?? null }
        : null,
      candidates: sessions.map(({ cwd: _cwd, ...session }) => session),
    }
  }

  routes.get('/config', (c) => c.json({ ok: true, config: config(), defaults: extrasConfigOf(defaults) }))
  routes.on(WRITES, '/config', async (c) => {
    const given: Record<string, unknown> = await checkedBody(c, Config)
    const title = config().targetSessionId === '' && legacyTitleOf(given)
    if (title) given.targetSessionId = await idOf(title)
    const patch: Record<'bridge' | 'screen', Record<string, unknown>> = { bridge: {}, screen: {} }
    for (const [theirs, [feature, key]] of Object.entries(EXTRAS_KEYS))
      if (theirs in given) patch[feature][key] = given[theirs]
    if ('confineManaged' in given || 'confineToScreen' in given)
      patch.bridge.keepOnScreen = keepOnScreenOf({ ...config(), ...given })
    await settings.patch(patch)
    return c.json({ ok: true, config: config() })
  })

  routes.get('/agent', async (c) => c.json(await agent()))
  routes.on(WRITES, '/agent', async (c) => {
    const { text, async, targetSessionId, sessionId } = await checkedBody(c, Agent)
    if (text !== undefined)
      return operation(c, 'deliver-failed', async () => {
        const { reply, session } = await call<{ reply?: string; session: string }>('/bridge/chat', 'POST', {
          text,
          wait: !async,
        })
        if (async) return { queued: true, mode: 'async' }
        return reply
          ? { text: reply, sessionId: session }
          : { ok: false, reason: 'empty-reply', message: 'The session said nothing.' }
      })
    const name = targetSessionId || (sessionId ?? targetSessionId)
    if (name === undefined)
      throw new Refusal({ en: 'Give text or sessionId.', zh: '请提供 text 或 sessionId。' })
    await settings.patch({ bridge: { session: name && (await idOf(name)) } })
    return c.json(await agent())
  })

  routes.get('/confine', async (c) =>
    c.json({ ok: true, want: config().confineToScreen, live: (await pet.get()) ?? null }),
  )
  routes.on(WRITES, '/confine', async (c) => {
    const { value } = await checkedBody(c, z.object({ value: z.boolean() }))
    const push = PUSHES[await pet.set(value)]
    await settings.patch({ bridge: { keepOnScreen: value ? 'on' : 'off' } })
    return c.json({ ok: true, want: value, push })
  })

  const share = () => ({ ok: true, enabled: true, minGapSec: config().sightShareMinGap })
  routes.get('/sight-share', (c) => c.json(share()))
  routes.on(WRITES, '/sight-share', async (c) => {
    const { minGapSec } = await checkedBody(c, z.object({ minGapSec: z.number().min(0) }))
    await settings.patch({ screen: { intervalSec: EXTRAS_KEYS.sightShareMinGap[2].parse(minGapSec) } })
    return c.json(share())
  })
}
