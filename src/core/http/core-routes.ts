import * as z from 'zod'
import type { Scope } from '../runtime/scope.ts'
import { formOf } from '../settings/form.ts'
import type { Configurable } from '../settings/schema.ts'
import type { Settings } from '../settings/service.ts'
import type { Language } from '../text/language.ts'
import type { Health, HostFacts } from './contract.ts'
import { checkedBody, jsonBody, languageFor } from './request.ts'
import type { Router } from './router.ts'

interface CoreServices {
  features: readonly Configurable[]
  settings: Settings
  health: (language: Language) => Health
  hostFacts: () => HostFacts
  retry: (feature: string) => Promise<void>
}

/** Health and settings. */
export function mountCoreRoutes(scope: Scope, router: Router, services: CoreServices): void {
  const { features, settings, health, hostFacts, retry } = services

  router.mount(scope, 'health', (routes) => {
    routes.get('/', (c) =>
      c.json({ ok: true, ...health(languageFor(c)), ...(c.req.query('host') && { host: hostFacts() }) }),
    )
    routes.post('/retry', async (c) => {
      const { feature } = await checkedBody(
        c,
        z.object({ feature: z.enum(features.map(({ name }) => name)) }),
      )
      await retry(feature)
      return c.json({ ok: true, ...health(languageFor(c)) })
    })
  })

  router.mount(scope, 'settings', (routes) => {
    routes.get('/', (c) => c.json({ ok: true, settings: settings.current() }))
    routes.patch('/', async (c) => {
      await settings.patch(await jsonBody(c), c.req.query('labels') ? 'label' : 'key')
      return c.json({ ok: true, settings: settings.current() })
    })
    routes.get('/form', (c) =>
      c.json({ ok: true, features: features.map((each) => formOf(each, languageFor(c))) }),
    )
  })
}
