import * as z from 'zod'
import type { Scope } from '../runtime/scope.ts'
import { refuseDoubtful } from '../settings/doubts.ts'
import { formOf } from '../settings/form.ts'
import type { Configurable, Surroundings } from '../settings/schema.ts'
import type { Settings } from '../settings/service.ts'
import { checkLayer } from '../settings/validate.ts'
import type { Language } from '../text/language.ts'
import type { Health, HostFacts, SetupReply } from './contract.ts'
import { checkedBody, hasFlag, jsonBody, languageFor } from './request.ts'
import type { Router } from './router.ts'

/** A model can be added, or a browser's permission given, without a word to us. */
const SETUP_STALE_MS = 2000

interface CoreServices {
  features: readonly Configurable[]
  settings: Settings
  health: (language: Language) => Health
  hostFacts: () => HostFacts
  retry: (feature: string) => Promise<void>
  setupSteps: (language: Language) => Promise<Record<string, string>>
  surroundings: () => Surroundings
}

/** Health and settings. */
export function mountCoreRoutes(scope: Scope, router: Router, services: CoreServices): void {
  const { features, settings, health, hostFacts, retry, setupSteps, surroundings } = services

  router.mount(scope, 'health', (routes) => {
    routes.get('/', (c) =>
      c.json({ ok: true, ...health(languageFor(c)), ...(c.req.query('host') && { host: hostFacts() }) }),
    )
    routes.get('/setup', async (c) =>
      c.json({
        ok: true,
        ...({ steps: await setupSteps(languageFor(c)), staleInMs: SETUP_STALE_MS } satisfies SetupReply),
      }),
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
      const patch = checkLayer(features, await jsonBody(c), hasFlag(c, 'labels') ? 'label' : 'key')
      if (hasFlag(c, 'doubts')) await refuseDoubtful(features, patch, settings.current(), surroundings())
      await settings.patch(patch)
      return c.json({ ok: true, settings: settings.current() })
    })
    routes.get('/form', (c) =>
      c.json({ ok: true, features: features.map((each) => formOf(each, languageFor(c))) }),
    )
  })
}
