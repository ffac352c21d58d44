import * as z from 'zod'
import type { Health, HostFacts } from '../contract.ts'
import type { Language } from '../language.ts'
import type { PageActivity } from '../page-activity.ts'
import type { PageLanguage } from '../page-language.ts'
import type { Scope } from '../scope.ts'
import { formOf } from '../settings/form.ts'
import type { Configurable } from '../settings/schema.ts'
import type { Settings } from '../settings/service.ts'
import { checkedBody, jsonBody, languageFor } from './request.ts'
import type { Router } from './router.ts'

const pageReport = z.object({ language: z.enum(['en', 'zh']), event: z.enum(['input', 'return']).optional() })

interface CoreServices {
  features: readonly Configurable[]
  settings: Settings
  pageLanguage: PageLanguage
  pageActivity: PageActivity
  notePoll: () => void
  health: (language: Language) => Health
  hostFacts: () => HostFacts
  retry: (feature: string) => Promise<void>
}

/** The routes that belong to no feature. */
export function mountCoreRoutes(scope: Scope, router: Router, services: CoreServices): void {
  const { features, settings, pageLanguage, pageActivity, notePoll, health, hostFacts, retry } = services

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
      await settings.patch(await jsonBody(c))
      return c.json({ ok: true, settings: settings.current() })
    })
    routes.get('/form', (c) =>
      c.json({ ok: true, features: features.map((each) => formOf(each, languageFor(c))) }),
    )
  })

  router.mount(scope, 'page', (routes) => {
    routes.post('/', async (c) => {
      const { language, event } = await checkedBody(c, pageReport)
      pageLanguage.set(language)
      if (event) pageActivity.report(event)
      return c.json({ ok: true })
    })
    routes.post('/poll', async (c) => {
      await jsonBody(c)
      notePoll()
      return c.json({ ok: true })
    })
  })
}
