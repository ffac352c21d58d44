import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { getRequestListener } from '@hono/node-server'
import { refusalFor, type Exceptions, type HostPolicy } from './guard.ts'
import type { Push } from './push.ts'
import { BASE_PATH, type Router } from './router.ts'

/** Everything we serve, in the terms of `node:http`, with the guard in front. */
export interface HttpApp {
  path: string
  handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>
  upgradePath: string
  upgrade: (request: IncomingMessage, socket: Duplex, head: Buffer) => Promise<void>
}

interface AppParts {
  router: Router
  push: Push
  policy: HostPolicy
  exceptions: Exceptions
}

export function guarded(
  fetch: Router['fetch'],
  policy: HostPolicy,
  exceptions: Exceptions = {},
): HttpApp['handle'] {
  // By default the adapter replaces the global Request and Response, which belong to the host.
  const route = getRequestListener(fetch, { overrideGlobalObjects: false })
  return async (request, response) => {
    response.setHeader('cache-control', 'no-store')
    response.setHeader('x-content-type-options', 'nosniff')
    // The guard lets a page on another local port ask for an image. This keeps it from being shown there.
    response.setHeader('cross-origin-resource-policy', 'same-origin')
    const refusal = refusalFor(request, policy, exceptions)
    if (!refusal) return route(request, response)
    response.writeHead(refusal.status, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ ok: false, error: refusal.message }))
  }
}

export function createHttpApp({ router, push, policy, exceptions }: AppParts): HttpApp {
  return {
    path: BASE_PATH,
    handle: guarded(router.fetch, policy, exceptions),
    upgradePath: `${BASE_PATH}/push`,
    async upgrade(request, socket, head) {
      const status = refusalFor(request, policy, exceptions)?.status
      if (!status) return push.accept(request, socket, head)
      socket.end(
        `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`,
      )
    },
  }
}
