// dsh's own API, as its page calls it. Callers use rc.8's names and shapes on every host.

import { randomUUID } from 'node:crypto'
import { signedFetch } from './sign-in.ts'

export type Api = <Value>(method: string, payload: object) => Promise<Value>

export const oldApi =
  (url: string): Api =>
  async <Value>(method: string, payload: object) => {
    const response = await signedFetch(`${url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    if (!response.ok) throw new Error(`${method} failed: ${response.status} ${await response.text()}`)
    const { result } = (await response.json()) as { result: { ok: boolean; value: Value; error?: unknown } }
    if (!result.ok) throw new Error(`${method} failed: ${JSON.stringify(result.error)}`)
    return result.value
  }

interface Projections {
  kind: string
  asOfSeq: number
}

export function newApi(url: string): Api {
  const send = <Value>(method: string, args: object): Promise<Value> =>
    oldApi(url)(method.replace('.', '/'), { args })

  async function history({ sessionId, maxMessages }: Record<string, unknown>): Promise<object> {
    const read = (): Promise<Projections> => send('session.projections', { request: { sessionId } })
    let projections = await read()
    if (projections.kind === 'migration-required') {
      // Loading its agent migrates an older log.
      await send('commands/list', { agentId: sessionId })
      projections = await read()
    }
    const { records } = await send<{ records: unknown[] }>('session.page', {
      request: { address: { kind: 'session', sessionId }, throughSeq: projections.asOfSeq, maxMessages },
    })
    return { events: records }
  }

  const special: Partial<Record<string, (payload: Record<string, unknown>) => Promise<unknown>>> = {
    'session.history': history,
    'session.modelCatalog': () => send('session.modelCatalog', {}),
    'session.list': () => send('session.list', { _request: {} }),
    'session.prompt': (payload) =>
      send('session.prompt', { request: { ...payload, requestId: randomUUID() } }),
    'settings.update': (payload) => send('settings.update', payload),
    'commands/execute'({ args }) {
      const { images, ...rest } = args as { images: unknown }
      return send('commands/execute', { ...rest, submittedAttachments: images })
    },
  }
  return <Value>(method: string, payload: object) =>
    (special[method]?.({ ...payload }) ?? send(method, { request: payload })) as Promise<Value>
}
