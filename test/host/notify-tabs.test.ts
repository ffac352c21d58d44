import { expect, test } from 'vitest'
import { unfolded } from '../../rig/browser.ts'
import { startDesk } from '../../rig/desk.ts'
import { alertLog, onceIdle, startEndpoint } from '../support/alerts.ts'
import { besideTab, openTab } from '../support/browser.ts'
import { startDunst } from '../support/bus.ts'
import { needNewHost } from '../support/hosts.ts'
import { inboxOf } from '../support/inbox.ts'
import { needProgram } from '../support/programs.ts'
import { call, escalated, ownWorld, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld()

/** Under automation every tab has the focus, and no notification reaches a desktop. So both are stood in for. */
function instrument(permission) {
  const state = { isAway: true, sounds: 0, notifications: [] as object[], permission }
  Object.assign(window, { state })
  document.hasFocus = () => !state.isAway
  const start = Reflect.get(OscillatorNode.prototype, 'start')
  OscillatorNode.prototype.start = function (this: OscillatorNode) {
    state.sounds++
    start.call(this)
  }
  const Standing = function (title, options) {
    const notification = { title, ...options, close: () => Object.assign(notification, { isClosed: true }) }
    state.notifications.push(notification)
    return notification
  }
  Object.defineProperty(Standing, 'permission', { get: () => state.permission })
  Object.assign(window, {
    Notification: Object.assign(Standing, { requestPermission: async () => (state.permission = 'granted') }),
  })
}

/** Tabs of one browser, one for each session, all of them used and then left. */
async function awayTabs(context, host, sessions, permission = 'granted') {
  const [first, ...others] = sessions.map(({ id }) => `${host.dsh.url}/?session=${id}`)
  const tabs = [
    await openTab(context, first, {
      prepare: (page) => page.context().addInitScript(instrument, permission),
    }),
  ]
  for (const url of others) tabs.push(await besideTab(tabs[0], url))
  for (const { panel } of tabs) await panel.getByRole('status').click()
  const pages = () => tabs.map(({ page }) => page).filter((page) => !page.isClosed())
  const states = () =>
    Promise.all(pages().map((page) => page.evaluate<{ sounds: number; notifications: object[] }>('state')))
  return { tabs, pages, states }
}

const logged = (host, session, count) => expect.poll(() => alertLog(host, session)).toHaveLength(count)

test('three hidden tabs make one sound and one notification, also after the one that did is closed', async (context) => {
  const session = await world().session()
  const { pages, states } = await awayTabs(context, world(), [session, session, session])
  for (const round of [1, 2]) {
    await session.prompt('go', onceIdle(pages()))
    await logged(world(), session, round)
    const all = await states()
    expect(all.reduce((sum, { sounds }) => sum + sounds, 0)).toBe(1)
    expect(all.flatMap(({ notifications }) => notifications)).toMatchObject([
      { title: 'Done: Scripted session', silent: true },
    ])
    await pages()[all.findIndex(({ sounds }) => sounds > 0)].close()
  }
  expect(alertLog(world(), session)).toMatchObject([{ via: 'browser' }, { via: 'browser' }])
})

test('watching gives no alert and no push; in another session, the title flashes and a click leads there', async (context) => {
  const [watched, other] = [await world().session(), await world().session()]
  const { url, requests } = await startEndpoint()
  await world().set({ notify: { webhooks: [{ kind: 'json', url }] } })
  context.onTestFinished(() => world().set({ notify: { webhooks: [] } }))
  const { tabs, states } = await awayTabs(context, world(), [watched])
  const [{ page }] = tabs
  await page.evaluate('state.isAway = false')
  await watched.prompt('go', onceIdle([page]))
  await expect.poll(() => alertLog(world(), watched)).toMatchObject([{ withheld: 'watching' }])
  expect(await states()).toMatchObject([{ sounds: 0, notifications: [] }])

  await other.prompt('go', onceIdle([page]))
  await expect.poll(() => page.title()).toBe('◉ Done: Scripted session')
  await expect.poll(() => page.title()).toMatch(/^● Scripted session/)
  await logged(world(), other, 1)
  expect(requests.map(({ body }) => JSON.parse(body).sessionId)).toEqual([other.id])
  await page.evaluate('state.notifications[0].onclick()')
  await expect.poll(() => page.url()).toContain(other.id)
  await expect.poll(() => page.title()).toMatch(/^Scripted session/)
})

test('a session under a full panel is not being watched, and a page without a socket is told so', async (context) => {
  needNewHost(context, 'rc.8 has no full panels')
  const session = await world().session()
  const { page, panel } = await openTab(context, `${world().dsh.url}/?session=${session.id}`, {
    async prepare(it) {
      await it.addInitScript(instrument, 'granted')
      await it.addInitScript('window.Worker = class { terminate() {} }')
    },
  })
  await panel.waitFor()
  await page.evaluate('state.isAway = false')
  await page.getByRole('button', { name: 'Plugins', exact: true }).click()
  await page.waitForResponse(/tandem\/page\/poll/)
  await session.prompt('go', onceIdle([page]))
  await expect.poll(() => alertLog(world(), session)).toMatchObject([{ via: 'browser' }])
  await page.evaluate('state.notifications[0].onclick()')
  await page.getByText('Done.', { exact: true }).waitFor()
  await expect.poll(() => page.evaluate('state.notifications[0].isClosed')).toBe(true)
})

test('a click leads a blank tab to the session, and looking at it in another tab ends the alert', async (context) => {
  const session = await world().session()
  const blank = await openTab(context, `${world().dsh.url}/?session=`, {
    prepare: (page) => page.context().addInitScript(instrument, 'granted'),
  })
  const { page } = blank
  await page.getByRole('button', { name: 'Session in a new tab' }).waitFor()
  await session.prompt('go', onceIdle([page]))
  await expect.poll(() => page.title()).toContain('Done')
  const other = await besideTab(blank, `${world().dsh.url}/?session=${session.id}`)
  await other.panel.waitFor()
  await other.page.evaluate('state.isAway = false; dispatchEvent(new Event("focus"))')
  await expect.poll(() => page.evaluate('state.notifications[0].isClosed')).toBe(true)
  expect(await page.title()).not.toMatch(/[◉●]/)

  await page.evaluate('state.notifications[0].onclick()')
  await page.getByText('Done.', { exact: true }).waitFor()
  expect(page.url()).toContain(session.id)
})

test('a waiting approval gives one alert that says what it asks, and can still be answered', async (context) => {
  const session = await world().session()
  const { tabs, states } = await awayTabs(context, world(), [session])
  const wider = { sandbox_permissions: 'danger-full-access', justification: 'It writes zebra' }
  const turn = await session.start('go', onceIdle([tabs[0].page], shell('echo zebra', wider)))
  await logged(world(), session, 1)
  const [{ notifications }] = await states()
  expect(notifications).toMatchObject([
    {
      body: expect.stringMatching(
        /· Waiting for your approval: (?:bash|pwsh) · echo zebra · .*It writes zebra$/,
      ),
    },
  ])
  await tabs[0].page.getByRole('button', { name: /^Allow/ }).click()
  expect((await turn.ended()).results.at(-1)).toContain('zebra')
})

test('the alert of a request goes when the request does', async (context) => {
  const session = await world().session()
  const { pages, states } = await awayTabs(context, world(), [session])
  await session.start('go', onceIdle(pages(), escalated('echo zebra')))
  await logged(world(), session, 1)
  expect((await states())[0].notifications[0]).not.toHaveProperty('isClosed')
  await session.cancel()
  await expect.poll(states).toMatchObject([{ notifications: [{ isClosed: true }] }])
  await expect.poll(() => pages()[0].title()).not.toMatch(/^[◉●]/)
})

test('without permission the system shows it, until a click in Settings grants it', async (context) => {
  const dunst = await startDunst(context)
  const own = await ownWorld({ env: dunst.env })
  const session = await own.session()
  const { tabs, states } = await awayTabs(context, own, [session], 'default')
  await session.prompt('go', onceIdle([tabs[0].page]))
  await logged(own, session, 1)
  expect(await states()).toMatchObject([{ sounds: 1, notifications: [], permission: 'default' }])

  const { url, requests } = await startEndpoint()
  const card = (await tabs[0].openSettings())('notify')
  await card.getByLabel('Push address').fill('ntfy.sh')
  await card.getByRole('button', { name: 'Add' }).click()
  expect(await card.getByRole('alert').innerText()).toMatch(/^This address lacks https:/)
  await card.getByLabel('Push address').fill(` ${url}/my-topic `)
  await card.getByRole('button', { name: 'Add' }).click()
  await card.getByRole('button', { name: 'Remove phone push 1' }).waitFor()
  await card.getByRole('button', { name: 'Allow browser notifications' }).click()
  await card.getByRole('button', { name: 'Send a test' }).click()
  await expect
    .poll(() => card.getByRole('status').filter({ hasText: /./ }).allInnerTexts())
    .toEqual(['Shown as a browser notification.', 'Phone push 1 (ntfy) was sent.'])
  expect(requests).toMatchObject([{ url: '/my-topic' }])
  expect(await dunst.shown()).toMatchObject([{ title: 'Done: Scripted session' }])
  expect(tabs[0].errors).toEqual([])
})

test('a tab in front is not watched behind the screen saver, and what it withheld is given then', async (context) => {
  needProgram(context, 'xvfb')
  const desk = await startDesk()
  context.onTestFinished(desk.close)
  const own = await ownWorld({ env: desk.env })
  const { url, requests } = await startEndpoint()
  await own.set({ notify: { webhooks: [{ kind: 'json', url }] } })
  const session = await own.session()
  const [{ page }] = (await awayTabs(context, own, [session])).tabs
  await page.evaluate('state.isAway = false')
  await session.start('go', onceIdle([page], escalated('echo zebra')))
  await expect.poll(() => alertLog(own, session)).toMatchObject([{ withheld: 'watching' }])
  await desk.startScreenSaver()
  await expect
    .poll(() => requests.map(({ body }) => JSON.parse(body)))
    .toMatchObject([{ event: 'needs-you' }])

  await session.cancel()
  await session.prompt('again', onceIdle([page]))
  await expect.poll(() => requests).toHaveLength(2)
  await expect
    .poll(() => inboxOf(own, session))
    .toMatchObject({ finished: [{ outcome: 'done', seen: false }] })
  await page.mouse.move(600, 200)
  await expect.poll(() => inboxOf(own, session)).toMatchObject({ finished: [{ seen: true }] })
})

test('a page that is busy gets its alert late, once', async (context) => {
  const session = await world().session()
  const { tabs, states } = await awayTabs(context, world(), [session])
  const [{ page }] = tabs
  for (const [round, busyMs] of [2500, 7000].entries()) {
    const block = () =>
      page.evaluate(
        (ms) =>
          void setTimeout(() => {
            for (const end = Date.now() + ms; Date.now() < end;);
          }),
        busyMs,
      )
    await session.prompt('go', async () => (await block(), { text: 'Done.' }))
    await expect.poll(async () => (await states())[0].notifications).toHaveLength(round + 1)
    await logged(world(), session, round ? 3 : 1)
  }
  expect(alertLog(world(), session)).toMatchObject([
    { via: 'browser' },
    { via: 'nothing' },
    { event: 'shown-late' },
  ])
  expect(await states()).toMatchObject([{ sounds: 2, notifications: [{}, {}] }])
})

test("the agent's message outlasts Done, Settings hides the session, and a click on the alert shows it", async (context) => {
  const session = await world().session()
  const { tabs, states } = await awayTabs(context, world(), [session])
  const [{ page, openSettings }] = tabs
  await page.evaluate('state.isAway = false')
  await openSettings()
  await session.prompt('go', onceIdle([page], call('notify_user', { title: 'Look', body: 'here' })))
  await logged(world(), session, 2)
  expect((await states())[0].notifications).toEqual([
    expect.not.objectContaining({ isClosed: true }),
    expect.objectContaining({ title: 'Done: Scripted session' }),
  ])
  await page.evaluate('state.notifications[0].onclick()')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
})

test('a failure stands beside its address, and addresses stay masked while Notify is off', async (context) => {
  const { url } = await startEndpoint(404)
  await world().set({ notify: { webhooks: [{ kind: 'ntfy', url: `${url}/hidden-topic` }] } })
  context.onTestFinished(() => world().set({ notify: { enabled: true, webhooks: [] } }))
  const card = (await (await openTab(context, world().dsh.url)).openSettings())('notify')
  await world().request('/notify/test', 'POST', {})
  await card.getByRole('alert').getByText('does not know this address').waitFor()
  await card.getByLabel('Push address').fill(`${url}/hidden-topic/`)
  await card.getByRole('button', { name: 'Add' }).click()
  await expect
    .poll(async () => (await world().get<any>('/settings')).settings.notify.webhooks)
    .toEqual([{ kind: 'ntfy', url: `${url}/hidden-topic/` }])
  await world().set({ notify: { enabled: false } })
  await card.getByText('Off', { exact: true }).waitFor()
  await unfolded(card)
  await card.getByRole('button', { name: 'Remove phone push 1' }).waitFor()
  expect(await card.innerHTML()).not.toContain('hidden-topic')
})
