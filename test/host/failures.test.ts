import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test } from 'vitest'
import { unfolded } from '../../rig/browser.ts'
import { openTab } from '../support/browser.ts'
import { call, sharedWorld } from '../support/world.ts'

const world = sharedWorld({ bundle: 'probe' })
afterEach(() => world().set({ probe: { enabled: true, fault: 'none' } }))

test.each(['start', 'timer', 'promise', 'listener', 'route', 'command', 'tool', 'context'])(
  'a feature that throws in its %s is shown as failed, and everything else goes on',
  async (fault) => {
    const session = await world().session()
    await world().set({ probe: { enabled: false, fault } })
    await world().set({ probe: { enabled: true } })
    await world().request('/probe')
    await session.command('/probe hello')
    const turn = await session.prompt('my prompt', call('probe_echo', { word: 'x' }))

    await expect
      .poll(() => world().health('probe'))
      .toEqual({ state: 'failed', reason: `probe broke in ${fault}` })
    expect(turn.outcome).toBe('completed')
    expect(turn.requests[0].messages).toContainEqual({ role: 'user', content: 'my prompt' })
    expect(await session.lens()).toMatchObject({ state: 'done' })
    expect(await world().request('/probe')).toEqual({
      status: 503,
      body: { ok: false, error: expect.stringContaining(fault) },
    })
    expect(readFileSync(join(world().home, 'tandem/logs/tandem.log'), 'utf8')).toContain(
      `probe: Error: probe broke in ${fault}`,
    )

    await world().set({ probe: { fault: 'none' } })
    expect(await world().health('probe')).toEqual({ state: 'on' })
  },
)

test('a source of context that never answers does not hold the prompt back', async () => {
  await world().set({ probe: { fault: 'hang' } })
  expect(await (await world().session()).prompt('hello')).toMatchObject({ outcome: 'completed' })
})

test.for(['browser-start', 'browser-render'])(
  'a failure in %s is shown in Settings, and the page goes on',
  async (fault, context) => {
    await world().set({ probe: { fault } })
    const session = await world().session()
    const tab = await openTab(context, world().dsh.url, { session: session.id })
    await tab.send('hello')
    await expect.poll(() => tab.panel.innerText()).toContain('Done')

    const card = await tab.openSettings()
    await expect
      .poll(() => card('probe').innerText())
      .toMatch(new RegExp(`Failed[^]*probe broke in ${fault}`))
    expect(await card('lens').innerText()).not.toContain('Failed')

    await world().set({ probe: { fault: 'none' } })
    await card('probe').getByRole('button', { name: 'Try again' }).click()
    await tab.page.getByText('Probe strip').waitFor()
  },
)

test('a failure on the host appears on the open page', async (context) => {
  await world().session()
  const card = await (await openTab(context, world().dsh.url)).openSettings()
  await (await unfolded(card('probe'))).getByLabel('Fault').selectOption('timer')
  await expect.poll(() => card('probe').innerText()).toMatch(/Failed[^]*probe broke in timer/)
})

test('a feature that the page has never heard of gets its form from its schema', async (context) => {
  await world().session()
  const probe = await unfolded((await (await openTab(context, world().dsh.url)).openSettings())('probe'))
  await probe.getByRole('switch', { name: 'Loud' }).click()
  await probe.getByLabel('Nickname').fill('<b>鲸</b>')
  await probe.getByLabel('Hooks').fill('[{"kind": "c"}]')
  await probe.getByLabel('Hooks').blur()
  await expect
    .poll(() => probe.getByRole('alert').innerText())
    .toBe('“Hooks” must be a list, each item {kind: one of "a", "b"}.')
  await probe.getByLabel('Hooks').fill('[{"kind": "b"}]')
  await probe.getByLabel('Hooks').blur()
  await expect
    .poll(async () => (await world().get('/settings')).settings.probe)
    .toMatchObject({ loud: true, nickname: '<b>鲸</b>', hooks: [{ kind: 'b' }] })
})
