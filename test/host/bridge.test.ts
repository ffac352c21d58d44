import { expect, test } from 'vitest'
import { alertLog } from '../support/alerts.ts'
import { openTab } from '../support/browser.ts'
import { bridged, typedIn } from '../support/pet.ts'
import { call, gate, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const say = async (text, wait = true) =>
  (await world().request<any>('/bridge/chat', 'POST', { text, wait })).body
const bubble = async () => (await world().get<any>('/bridge')).bubble?.text

test('it is off by default, and with no session, or one that is gone, nothing is delivered and it says why', async () => {
  const other = await world().session()
  await world().dsh.call('session.rename', { sessionId: other.id, title: 'Other' })
  expect(await world().health('bridge')).toEqual({ state: 'off' })
  const archived = await world().session()
  await world().dsh.call('workspace.archiveSession', { sessionId: archived.id })
  for (const [session, cause] of [
    ['', 'No session is connected'],
    ['session-gone', 'is gone'],
    [archived.id, 'is archived'],
  ]) {
    await world().set({ bridge: { enabled: true, session } })
    expect(await world().health('bridge')).toEqual({
      state: 'degraded',
      reason: expect.stringContaining(cause),
    })
    expect(await say('hello')).toMatchObject({ ok: false, error: expect.stringContaining(cause) })
  }
  expect(world().model.requests).toEqual([])
  expect((await world().get<any>('/bridge/sessions')).sessions.map(({ id }) => id)).toEqual([other.id])
})

test('the whale takes a message to the session picked by its title, and says the reply sentence by sentence', async (context) => {
  await world().set({ bridge: { enabled: false, session: '' } })
  const session = await world().session({ 'a.txt': 'apples' })
  await session.prompt('go')
  await world().dsh.call('session.rename', { sessionId: session.id, title: 'Shopping' })
  const { page, openSettings, errors } = await openTab(context, world().dsh.url)
  const card = (await openSettings())('bridge')
  await card.getByRole('switch', { name: 'Talk through a pet' }).click()
  await card
    .getByLabel('Connected session')
    .selectOption({ label: `Shopping · ${session.workspace.split(/[/\\]/).at(-1)}` })
  await expect.poll(() => world().health('bridge')).toEqual({ state: 'on' })
  await page.keyboard.press('Escape')

  world().replies.push(call('read', { file_path: 'a.txt' }), {
    text: 'It says **apples** `<b>`. 就这些。\n```js\na\nb\n```',
  })
  const corner = page.getByRole('complementary', { name: 'Whale' })
  await corner.getByRole('button', { name: 'Talk to the whale' }).press('Enter')
  await page.keyboard.type('what is in a.txt?')
  await page.keyboard.press('Enter')
  for (const [text, button] of [
    ['It says apples <b>.', 'Next'],
    ['就这些。', 'Next'],
    ['The code is in the session.', 'Close'],
  ]) {
    await corner.getByText(text, { exact: true }).waitFor()
    await corner.getByRole('button', { name: button }).click()
  }
  await expect.poll(bubble).toBeUndefined()
  expect(await typedIn(session)).toEqual(['go', 'what is in a.txt?'])
  expect(world().model.requests.at(-1)?.messages.at(-1)?.content).toContain('apples')
  await session.prompt('typed', { text: 'Not for the whale.' })
  await expect.poll(() => alertLog(world(), session)).toHaveLength(2)
  expect([await bubble(), errors]).toEqual([undefined, []])
})

test('a stored session is woken with its tools and its memory', async () => {
  const session = await bridged(world())
  await session.prompt('remember pears')
  await world().restart()
  world().replies.push(call('read', { file_path: 'a.txt' }), { text: 'Awake.' })
  expect(await say('hello')).toEqual({ ok: true, session: session.id, reply: 'Awake.' })
  expect(JSON.stringify(world().model.requests.at(-1))).toMatch(/remember pears.*apples/)
  expect(await world().health('bridge')).toEqual({ state: 'on' })
})

test('messages queue behind a typed turn, and each gets its own reply', async () => {
  const [session, held] = [await bridged(world()), gate({ text: 'For the typed turn.' })]
  await session.start('typed', held.script, { text: 'One.' }, { text: 'Between.' }, { text: 'Two.' })
  await held.reached
  const first = say('one')
  await expect.poll(() => world().get('/bridge')).toMatchObject({ queued: 1 })
  await session.start('between')
  const second = say('two')
  await expect.poll(() => world().get('/bridge')).toMatchObject({ queued: 2 })
  held.open()
  expect([(await first).reply, (await second).reply]).toEqual(['One.', 'Two.'])
  await expect.poll(bubble).toBe('One.')
  await world().request('/bridge/next', 'POST', {})
  await expect.poll(bubble).toBe('Two.')
})

test('what answers my steering of its turn is not read out', async () => {
  const [session, held] = [
    await bridged(world()),
    gate({ text: 'Reading.', ...call('read', { file_path: 'a.txt' }) }),
  ]
  world().replies.push(held.script, { text: 'About your own question.' })
  const answer = say('read it')
  await held.reached
  await world().dsh.call('session.prompt', {
    sessionId: session.id,
    mode: 'steer',
    content: [{ type: 'text', text: 'mine' }],
  })
  held.open()
  expect((await answer).reply).toBe('Reading.')
})

test.each([
  ['it waits too long', {}, 'stayed busy for 1 second'],
  ['the session is changed', { session: '' }, 'took your message back'],
  ['the bridge is switched off', { enabled: false }, 'took your message back'],
])('a message is withdrawn when %s', async (_when, change, cause) => {
  const [session, held] = [
    await bridged(world(), { waitSec: Object.keys(change).length > 0 ? 90 : 1 }),
    gate(),
  ]
  const turn = await session.start('typed', held.script)
  await held.reached
  const answer = say('too late')
  await expect.poll(() => world().get('/bridge')).toMatchObject({ queued: 1 })
  await world().set({ bridge: change })
  expect((await answer).error).toContain(cause)
  held.open()
  await turn.ended()
  await session.prompt('next')
  expect(await typedIn(session)).toEqual(['typed', 'next'])
})

test.each(['SIGTERM', 'SIGKILL'] as const)(
  'a message that waits when dsh ends by %s is not run later, and I am told',
  async (signal) => {
    const [session, held] = [await bridged(world()), gate()]
    await session.start('typed', held.script)
    await held.reached
    await say(`before ${signal}`, false)
    await expect.poll(async () => JSON.stringify(await session.events())).toContain(`before ${signal}`)
    await world().restart(signal)
    // An earlier test's message may be told of first.
    const nextBubble = () => bubble().finally(() => world().request('/bridge/next', 'POST', {}))
    await expect.poll(bubble).toBeDefined()
    await expect.poll(nextBubble).toContain(`stopped before this was delivered: “before ${signal}”`)
    await session.prompt('next')
    expect(await typedIn(session)).toEqual(['typed', 'next'])
  },
)

test('a failed or stopped turn is said to be so, and bad input is refused', async () => {
  const [session, held] = [await bridged(world()), gate()]
  world().replies.push({ status: 401 }, held.script)
  expect((await say('one')).error).toMatch(/^That failed: .*401/)
  await expect.poll(bubble).toMatch(/^That failed/)
  const answer = say('two')
  await held.reached
  await session.cancel()
  expect((await answer).error).toBe('That was stopped.')
  for (const text of [' ', 'x'.repeat(2001), 7])
    expect((await say(text)).error).toContain('The request body must be')
  expect(await world().health('bridge')).toEqual({ state: 'on' })
})
