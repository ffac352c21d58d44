import * as z from 'zod'
import { checkedBody, languageFor, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import type { Localized } from '../../core/text/language.ts'
import type { Webhook } from '../../services/alerts/contract.ts'
import type { Delivery, Dispatcher } from '../../services/alerts/dispatcher.ts'
import { labelOf } from '../../services/alerts/push/index.ts'
import type { Tabs } from '../../services/alerts/tabs.ts'
import type { PushesReply, TestReply } from './contract.ts'

const Answer = z.object({
  id: z.string(),
  tab: z.string().max(100),
  showsSession: z.boolean(),
  focused: z.boolean(),
  permitted: z.boolean(),
  canSound: z.boolean(),
})

const TEST = {
  title: { en: 'A test from Tandem', zh: 'Tandem 测试通知' },
  body: { en: 'Alerts will reach you like this.', zh: '以后的提醒会以这种方式送达。' },
}

function describe(delivery: Delivery): Localized {
  if ('cause' in delivery)
    return {
      en: `No notification could be shown: the browser has no permission, and ${delivery.cause.en}.`,
      zh: `无法显示通知：浏览器没有权限，且${delivery.cause.zh}。`,
    }
  return delivery.via === 'browser'
    ? { en: 'Shown as a browser notification.', zh: '已通过浏览器通知显示。' }
    : { en: 'Shown as a system notification.', zh: '已通过系统通知显示。' }
}

export function defineRoutes(
  routes: Routes,
  tabs: Tabs,
  dispatcher: Dispatcher,
  webhooks: () => Webhook[],
): void {
  routes.get('/', (c) => c.json({ ok: true, ...tabs.workFor(requiredQuery(c, 'tab')) }))
  routes.get('/pushes', (c) => {
    const failures = dispatcher.failures().map((failure) => failure?.[languageFor(c)] ?? '')
    return c.json({ ok: true, ...({ failures } satisfies PushesReply) })
  })
  routes.post('/answer', async (c) => {
    const { id, ...answer } = await checkedBody(c, Answer)
    tabs.answer(id, answer)
    return c.json({ ok: true })
  })
  routes.post('/report', async (c) => {
    const { id, shown } = await checkedBody(c, z.object({ id: z.string(), shown: z.boolean() }))
    tabs.report(id, shown)
    return c.json({ ok: true })
  })
  routes.post('/test', async (c) => {
    const language = languageFor(c)
    const labels = webhooks().map(labelOf)
    const alert = { title: TEST.title[language], body: TEST.body[language], sessionId: '' }
    const { delivery, pushes } = await dispatcher.test({ event: 'message', ...alert })
    const pushed = (await Promise.all(pushes)).map((failure, index) => {
      const sent = { en: `${labels[index]?.en} was sent.`, zh: `${labels[index]?.zh}已发送。` }
      return { ok: !failure, text: (failure ?? sent)[language] }
    })
    const results = [{ ok: !('cause' in delivery), text: describe(delivery)[language] }, ...pushed]
    return c.json({ ok: true, ...({ results } satisfies TestReply) })
  })
}
