// The names that users of the four earlier plugins rely on.

import { dirname } from 'node:path'
import { unescape } from 'node:querystring'
import { BASE_PATH, createRoutes, type Router, type Routes } from '../core/http/router.ts'
import type { Scope } from '../core/runtime/scope.ts'
import type { Offers } from '../features/offers.ts'
import {
  borrowedCommand,
  borrowedRoute,
  petConfinement,
  profileUserAgents,
  type Host,
} from '../host/index.ts'
import { callerOf } from './calling.ts'
import { defineBridgeRoutes, type ExtrasParts } from './extras-bridge.ts'
import { defineScreenRoutes } from './extras-screen.ts'
import { productName } from './variables.ts'

interface CompatParts extends Pick<ExtrasParts, 'settings' | 'defaults'> {
  scope: Scope
  router: Router
  dataDir: string
  version: string
}

export const seedUserAgents = (host: Host): Offers['seeds'] => ({
  userAgentOf: host.use(profileUserAgents),
  product: productName(process.env),
})

/** Returns the names that their own plugins hold, a list that grows as they are found. */
export function mountCompat(
  host: Host,
  { scope, router, dataDir, version, ...rest }: CompatParts,
): Set<string> {
  const heldElsewhere = new Set<string>()
  const parts: ExtrasParts = {
    ...rest,
    call: callerOf(router),
    host,
    pet: host.use(petConfinement),
  }

  function defineExtras(routes: Routes): void {
    routes.on('GET', ['/', '/ping'], (c) =>
      c.json({ ok: true, plugin: 'dsh-pet-extras', version, home: dirname(dataDir), servedBy: 'dsh-tandem' }),
    )
    defineBridgeRoutes(routes, parts)
    defineScreenRoutes(routes, parts, dataDir)
  }

  function defineMedia(routes: Routes): void {
    routes.get('/*', (c) => {
      const path = unescape(new URL(c.req.url).pathname.replace(/^\/[^/]+\/?/, ''))
      return router.fetch(
        new Request(`http://host${BASE_PATH}/media?${new URLSearchParams({ path: path || '/' })}`),
        c.env,
      )
    })
  }

  const ROUTES = [
    ['/dsh-pet-extras', /pet-extras$/, defineExtras],
    ['/mydsh-media', /^mydsh-media$/, defineMedia],
  ] as const

  for (const [path, owner, define] of ROUTES)
    host.use(
      borrowedRoute(path, createRoutes(scope, path, define).fetch, {
        owner,
        onYield: () => heldElsewhere.add(path),
      }),
    )
  host.use(
    borrowedCommand(
      { name: 'aiwatch', sameAs: 'trail', usage: 'bind | unbind | status | recent [N] | flush | on | off' },
      { owner: /aiwatch$/, onYield: () => heldElsewhere.add('/aiwatch') },
    ),
  )
  return heldElsewhere
}
