import * as z from 'zod'
import type { Push } from '../core/http/push.ts'
import { checkedBody, jsonBody } from '../core/http/request.ts'
import type { Router } from '../core/http/router.ts'
import type { Scope } from '../core/runtime/scope.ts'
import type { Store } from '../core/storage/store.ts'
import type { PageLanguage } from '../core/text/page-language.ts'
import type { Presence } from '../services/presence/index.ts'

const PageReport = z.object({
  language: z.enum(['en', 'zh']),
  event: z.enum(['input', 'return']).optional(),
  terminalOf: z.string().max(200).optional(),
})

interface PageParts {
  store: Store
  push: Push
  language: PageLanguage
  presence: Pick<Presence, 'reportFromPage'>
}

/** What a page says of itself, and whether the hint for a new install is still to be shown. */
export function mountPageRoutes(
  scope: Scope,
  router: Router,
  { store, push, language, presence }: PageParts,
): void {
  router.mount(scope, 'page', (routes) => {
    routes.post('/', async (c) => {
      const report = await checkedBody(c, PageReport)
      language.set(report.language)
      presence.reportFromPage(report.event ?? 'load', report.terminalOf)
      return c.json({ ok: true })
    })
    routes.post('/poll', async (c) => {
      await jsonBody(c)
      push.notePoll()
      return c.json({ ok: true })
    })
  })

  router.mount(scope, 'welcome', (routes) => {
    routes.get('/', (c) => c.json({ ok: true, due: store.recall('welcomed') !== true }))
    routes.delete('/', (c) => {
      store.remember('welcomed', true)
      push.announce('welcome')
      return c.json({ ok: true })
    })
  })
}
