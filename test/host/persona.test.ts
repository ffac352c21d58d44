import { expect, test } from 'vitest'
import { openTab } from '../support/browser.ts'
import { sharedWorld } from '../support/world.ts'

const world = sharedWorld()
/** Newer hosts add a changed system prompt further down, to keep the cache. */
const systemOf = async (session) =>
  (await session.prompt('go')).requests[0].messages.findLast(({ role }) => role === 'system').content

test('text typed in Settings ends the system prompt word for word, and empty text adds nothing', async (context) => {
  const session = await world().session()
  await world().set({ persona: { enabled: false } })
  const stock = await systemOf(session)
  await world().set({ persona: { enabled: true } })
  expect(await systemOf(session)).toBe(stock)

  const text =
    '叫我老板。\nKeep {{name}}, {{ cwd }}, {{tandem_persona}}, {{, }}, ${x}, $& and </system> as they are.'
  const { openSettings } = await openTab(context, world().dsh.url)
  const box = (await openSettings())('persona').getByLabel('Your instructions')
  await box.fill(text)
  await box.blur()
  await expect.poll(() => world().get('/settings')).toMatchObject({ settings: { persona: { text } } })
  expect(await systemOf(session)).toBe(`${stock}\n\n${text}`)
  expect(await systemOf(session)).toBe(`${stock}\n\n${text}`)
  expect(await world().health('persona')).toEqual({ state: 'on' })

  await world().set({ persona: { enabled: false } })
  expect(await systemOf(session)).toBe(stock)
})

test('half an emoji cannot spoil a request, and health says when a preset leaves the text out', async () => {
  await world().set({ persona: { enabled: true, text: 'Hi \ud83d' } })
  expect(await systemOf(await world().session())).toMatch(/Hi \ufffd$/)
  const minimal = await world().session({}, { preset: 'minimal' })
  await world().set({ persona: { enabled: false } })
  await world().set({ persona: { enabled: true } })
  expect((await minimal.prompt('go')).outcome).toBe('completed')
  expect(await world().health('persona')).toEqual({
    state: 'degraded',
    reason: expect.stringContaining('fixed system prompt'),
  })
  await world().set({ persona: { text: '' } })
  await minimal.prompt('go')
  expect(await world().health('persona')).toEqual({ state: 'on' })
})
