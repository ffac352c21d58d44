// The pet's chat route asks nobody who is calling. With the bridge on, it leads to a session that has tools.

import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { unescape } from 'node:querystring'
import { refusalOfSender } from '../../core/http/guard.ts'
import { BASE_PATH } from '../../core/http/router.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import type { DshContext } from '../versions/dsh.ts'
import { policyOf } from '../versions/web-server.ts'
import { PET_PATH } from './client.ts'

/** Node announces a request here before any route is looked up. */
const CHANNEL = 'http.server.request.start'

export interface Gate {
  /** False until a request has shown that the gate sees this server. */
  isInPlace: () => boolean
  isChatOpen: () => boolean
  /** The pet that was spoken to last. */
  lastPet: () => string | undefined
}

/** A route of ours in front of the pet's would not do: the pet decodes its path, so `%63hat` would pass by. */
export function gatePetChat(ctx: DshContext, scope: Scope): Gate {
  const policy = policyOf(ctx)
  let [isInPlace, open] = [false, 0]
  let lastPet: string | undefined

  const onRequest = scope.guard((message: unknown) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse }
    if (request.socket.localPort !== ctx.get('webServer')?.port) return
    isInPlace = true
    const url = URL.parse(request.url ?? '/', 'http://host')
    if (request.method === 'GET' || !url?.pathname.startsWith(PET_PATH)) return
    if (!/\bchat\b/i.test(unescape(url.pathname))) return
    // Our own guard then gives the refusal.
    if (refusalOfSender(request, policy)) return void (request.url = `${BASE_PATH}/refused`)
    lastPet = url.searchParams.get('pet') ?? lastPet
    open++
    response.once('close', () => open--)
  })
  subscribe(CHANNEL, onRequest)
  scope.defer(() => unsubscribe(CHANNEL, onRequest))

  return { isInPlace: () => isInPlace, isChatOpen: () => open > 0, lastPet: () => lastPet }
}
