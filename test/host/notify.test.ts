import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { alertLog, startEndpoint } from '../support/alerts.ts'
import { startDunst } from '../support/bus.ts'
import { call, delegate, escalated, gate, ownWorld, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld()
const eventsOf = (session) => alertLog(world(), session).map(({ event }) => event)
const notifyUser = (title = 'Look', body = 'here') => call('notify_user', { title, body })

async function setFor(context, notify) {
  const { settings } = await world().get<{ settings: { notify: object } }>('/settings')
  context.onTestFinished(() => world().set({ notify: settings.notify }))
  await world().set({ notify })
}

test('a stop is silent, and a failure, a cut and a finish each give one alert', async () => {
  const session = await world().session()
  const held = gate()
  await session.start('go', held.script)
  await held.reached
  await session.cancel()
  await expect.poll(session.lens).toMatchObject({ state: 'stopped' })
  await session.prompt('go', { status: 400 })
  await session.prompt('go', { text: 'Half a', cutShort: true })
  await session.prompt('go', { text: '**All** done. API_KEY=made-up-123' })
  await expect
    .poll(() => alertLog(world(), session))
    .toMatchObject([
      { event: 'failed', body: expect.stringContaining('answered 400') },
      { event: 'cut-short' },
      {
        event: 'done',
        title: 'Done: Scripted session',
        body: expect.stringMatching(/^\d+s · All done\. API_KEY=\[redacted\]$/),
      },
    ])
})

test('three subagents, their parent and a fork give two alerts', async () => {
  const session = await world().session()
  const before = alertLog(world()).length
  const parts = [gate(), gate(), gate()]
  const spawn = parts.map((_part, index) => ({
    name: 'subagent',
    args: { description: 'Help', prompt: `part-${index}` },
  }))
  const answer = (request) => {
    const part = request.messages
      .map(({ role, content }) => role === 'user' && /^part-(\d)/.exec(content))
      .find(Boolean)
    const settled = JSON.stringify(request.messages).match(/will do no further work/g)?.length ?? 0
    return part ? parts[part[1]].script(request) : { text: `${settled} of 3` }
  }
  await session.prompt('go', { calls: spawn }, ...Array(12).fill(answer))
  for (const [index, part] of parts.entries()) {
    await part.reached
    part.open()
    await expect.poll(async () => JSON.stringify(await session.events())).toContain(`${index + 1} of 3`)
  }
  await expect.poll(() => eventsOf(session)).toEqual(['done'])

  const { sessionId } = await world().dsh.call<{ sessionId: string }>('session.fork', {
    sessionId: session.id,
  })
  await world().dsh.call('session.prompt', {
    sessionId,
    mode: 'queue',
    content: [{ type: 'text', text: 'go' }],
  })
  await expect
    .poll(() => alertLog(world()).slice(before))
    .toMatchObject([{ sessionId: session.id, body: expect.stringContaining('3 of 3') }, { sessionId }])
})

test('a question needs you', async () => {
  const session = await world().session()
  await session.start('go', call('ask_user_question', { questions: [{ id: 'q', question: 'Which port?' }] }))
  await expect
    .poll(() => alertLog(world(), session))
    .toMatchObject([{ event: 'needs-you', body: expect.stringContaining('Which port?') }])
  await session.cancel()
})

test.for([
  ['switched-off', { onDone: false }],
  ['too-short', { minDurationSec: 600 }],
  ['quiet-hours', { quietHours: '0:00-24:00' }],
] as const)('an alert that is %s is logged and goes nowhere', async ([withheld, notify], context) => {
  const { url, requests } = await startEndpoint()
  await setFor(context, { ...notify, webhooks: [{ kind: 'json', url }] })
  const session = await world().session()
  await session.prompt('go')
  await expect.poll(() => alertLog(world(), session)).toMatchObject([{ event: 'done', withheld }])
  expect(requests).toEqual([])
})

test('a push goes out beside one that hangs and one that is refused, whose addresses stay secret', async (context) => {
  const [hanging, refusing, good] = [
    await startEndpoint(0, 0, 0),
    await startEndpoint(403),
    await startEndpoint(),
  ]
  await setFor(context, {
    webhooks: [hanging, refusing, good].map(({ url }) => ({ kind: 'json', url: `${url}/hidden-topic` })),
  })
  const session = await world().session()
  await session.prompt('go')
  await expect
    .poll(() => good.requests.map(({ body }) => JSON.parse(body)))
    .toEqual([
      {
        event: 'done',
        title: expect.any(String),
        body: expect.stringContaining('Done.'),
        sessionId: session.id,
      },
    ])
  await expect
    .poll(() => world().health('notify'))
    .toEqual({
      state: 'degraded',
      reason:
        'Phone push 2 (json) failed. The service refused access. Check the key or the sign-in in the address. (HTTP 403)',
    })
  expect((await session.prompt('go', notifyUser())).results).toEqual([
    "Delivered to the user's phone push service.",
  ])

  const logs = join(world().home, 'tandem/logs')
  for (const name of readdirSync(logs))
    expect(readFileSync(join(logs, name), 'utf8')).not.toMatch(/hidden-topic|127\.0/)
  await world().set({ notify: { webhooks: [] } })
  expect(await world().health('notify')).toEqual({ state: 'on' })
})

test('notify_user says when nothing was delivered, and is rate-limited', async () => {
  const session = await world().session()
  const { results } = await session.prompt('go', ...Array(4).fill(notifyUser()), notifyUser(' '))
  expect(results).toEqual([
    ...Array(3).fill('Not delivered on this computer: there is no display, as in a container.'),
    expect.stringMatching(/^Not delivered: the rate limit/),
    expect.stringContaining('Invalid arguments'),
  ])
  await expect.poll(() => eventsOf(session)).toEqual([...Array(4).fill('message'), 'done'])
})

test('with no tab, dunst shows each alert once and exactly', async (context) => {
  const dunst = await startDunst(context)
  const own = await ownWorld({ env: dunst.env })
  const session = await own.session()
  const title = '-周报 "A&B" 🐋'
  const { results } = await session.prompt('go', notifyUser(title, 'C:\\new\\table.txt <b>&'))
  expect(results).toEqual(['Delivered as a desktop notification.'])
  await expect.poll(() => alertLog(own)).toMatchObject([{ via: 'native' }, { via: 'native' }])
  expect(await dunst.shown()).toEqual([
    { title, body: 'C:\\new\\table.txt &lt;b&gt;&amp;' },
    { title: 'Done: Scripted session', body: expect.stringContaining('Done.') },
  ])
})

test('the system’s notification of a request goes when the request does, and a message stays', async (context) => {
  const dunst = await startDunst(context)
  const session = await (await ownWorld({ env: dunst.env })).session()
  await session.start('go', notifyUser(), escalated('echo zebra'))
  await expect.poll(dunst.onScreen).toBe(2)
  await session.cancel()
  await expect.poll(dunst.onScreen).toBe(1)
})

test('a request’s notification goes as Notify is switched off, and never takes another with it', async (context) => {
  const dunst = await startDunst(context)
  const own = await ownWorld({ env: dunst.env })
  const [first, second] = [await own.session(), await own.session()]
  await first.start('go', escalated('echo lion'))
  await expect.poll(dunst.onScreen).toBe(1)
  await dunst.restart()
  // The new daemon gives this one the id that the first had.
  await second.start('go', notifyUser(), escalated('echo zebra'))
  await expect.poll(dunst.onScreen).toBe(2)
  await first.cancel()
  await own.set({ notify: { enabled: false } })
  await expect.poll(dunst.onScreen).toBe(1)
})

test('an approval that a policy answers gives no alert', async () => {
  const session = await world().session()
  const wider = shell('echo hi', { sandbox_permissions: 'danger-full-access', justification: 'Test' })
  const refused = Promise.withResolvers<string | undefined>()
  const hear = ({ messages }) => (
    refused.resolve(messages.findLast(({ role }) => role === 'tool').content),
    { text: 'No.' }
  )
  await session.prompt('go', delegate(world(), { prompt: 'Try it' }, wider, hear))
  expect(await refused.promise).toMatch(/reject/)
  await expect.poll(() => eventsOf(session)).toEqual(['done'])
})
