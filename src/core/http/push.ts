import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import type { RawData, WebSocket, WebSocketServer } from 'ws'
import * as z from 'zod'
import { createQueue, type Scope } from '../runtime/scope.ts'
import type { PushFrame, PushWish } from './contract.ts'
import { BASE_PATH, type Router } from './router.ts'
import { isAmong } from './topics.ts'

const BATCH_MS = 5
/** Changes that come faster than this cannot be read anyway, so they are gathered for longer. */
const BUSY_PER_SECOND = 20
const BUSY_BATCH_MS = 300
/** A page without a socket polls every second. */
const POLL_GAP_MAX_MS = 3000
const BACKLOG_MAX_BYTES = 1024 * 1024

const Wish = z.object({ follow: z.array(z.string().regex(/^[a-z]+\/./)), language: z.enum(['en', 'zh']) })

export interface Push {
  /** Tells every open page that the state behind `topic` changed. */
  announce: (topic: string) => void
  /** Whether a page is open, with a socket or polling. */
  hasListeners: () => boolean
  notePoll: () => void
  accept: (request: IncomingMessage, socket: Duplex, head: Buffer) => Promise<void>
}

export function createPush(scope: Scope, router: Router): Push {
  const pending = new Set<string>()
  const wishes = new WeakMap<WebSocket, PushWish>()
  // One frame at a time, so that an older state cannot overtake a newer one.
  const inTurn = createQueue()
  let server: WebSocketServer | undefined
  let polledAt = -Infinity
  let recent = { perSecond: 0, at: 0 }

  /** Counts a change, and says how long to gather more. */
  function batchMs(): number {
    const at = performance.now()
    recent = { perSecond: recent.perSecond * Math.exp((recent.at - at) / 1000) + 1, at }
    return recent.perSecond > BUSY_PER_SECOND ? BUSY_BATCH_MS : BATCH_MS
  }

  async function stateOf(topic: string, lang: string): Promise<unknown> {
    const [name, ...session] = topic.split('/')
    const query = new URLSearchParams({ session: session.join('/'), lang })
    return (await router.fetch(new Request(`http://localhost${BASE_PATH}/${name}?${query}`))).json()
  }

  async function frameFor(client: WebSocket, topics: string[]): Promise<PushFrame> {
    const { follow = [], language = 'en' } = wishes.get(client) ?? {}
    const frame: PushFrame = { topics }
    for (const topic of follow.filter((each) => isAmong(each, topics)))
      frame.states = { ...frame.states, [topic]: await stateOf(topic, language) }
    return frame
  }

  async function send(): Promise<void> {
    const topics = [...pending]
    pending.clear()
    for (const client of server?.clients ?? []) {
      // A page that stopped reading reconnects later and reads everything anew.
      if (client.bufferedAmount > BACKLOG_MAX_BYTES) client.terminate()
      else client.send(JSON.stringify(await frameFor(client, topics)))
    }
  }

  function hear(client: WebSocket, data: RawData): void {
    try {
      wishes.set(client, Wish.parse(JSON.parse((data as Buffer).toString())))
    } catch {
      client.close(1008, 'Expected {follow, language}.')
    }
  }

  scope.defer(() => server?.clients.forEach((client) => client.terminate()))

  return {
    announce(topic) {
      if (!server?.clients.size) return
      const waitMs = batchMs()
      if (pending.size === 0) scope.after(waitMs, () => inTurn(send))
      pending.add(topic)
    },
    hasListeners: () => Boolean(server?.clients.size) || Date.now() - polledAt < POLL_GAP_MAX_MS,
    notePoll: () => void (polledAt = Date.now()),
    async accept(request, socket, head) {
      const { WebSocketServer } = await import('ws')
      server ??= new WebSocketServer({ noServer: true, maxPayload: 1024 })
      server.handleUpgrade(request, socket, head, (client) => {
        // Without a listener, one malformed frame would be an uncaught exception in the host.
        client.on('error', () => client.terminate())
        client.on('message', (data) => hear(client, data))
      })
    },
  }
}
