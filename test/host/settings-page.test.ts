import { join } from 'node:path'
import { expect, test } from 'vitest'
import { unfolded } from '../../rig/browser.ts'
import { openTab } from '../support/browser.ts'
import { writeFiles } from '../support/files.ts'
import { addProvider } from '../support/providers.ts'
import { sharedWorld, switchToChinese } from '../support/world.ts'

const world = sharedWorld()
const settings = async () => (await world().get('/settings')).settings

async function open(context, options = {}) {
  const session = await world().session()
  const tab = await openTab(context, world().dsh.url, { session: session.id, ...options })
  return { tab, card: await tab.openSettings() }
}

test('a switch stops and starts its feature, by keyboard too', async (context) => {
  const { tab, card } = await open(context)
  await tab.panel.waitFor()
  await card('lens').getByRole('switch', { name: 'Show progress' }).click()
  await tab.panel.waitFor({ state: 'detached' })
  await card('lens').getByText('Off', { exact: true }).waitFor()
  expect(await world().health('lens')).toEqual({ state: 'off' })

  await tab.page.keyboard.press('Space')
  await tab.panel.waitFor()
  expect(tab.errors).toEqual([])
})

test('a wrong entry is explained and kept for correction; a right one is saved and can be reset', async (context) => {
  const { tab, card } = await open(context)
  const box = (await unfolded(card('trail'))).getByLabel('Diffs in one delivery')
  await box.fill('many')
  await box.press('Enter')
  await expect
    .poll(() => card('trail').getByRole('alert').innerText())
    .toBe('“Diffs in one delivery” must be a whole number from 1 to 50.')
  expect(await box.inputValue()).toBe('many')
  expect((await settings()).trail.maxEntries).toBe(10)

  await box.fill(' １２ ')
  await box.press('Enter')
  await expect.poll(() => box.inputValue()).toBe('12')
  await card('trail').getByRole('button', { name: 'Reset' }).click()
  await expect.poll(() => box.inputValue()).toBe('10')

  await card('trail').getByLabel('More folders').fill('Documents')
  await tab.page.keyboard.press('Escape')
  await expect.poll(() => card('trail').getByRole('alert').innerText()).toContain('“More folders” must be')
  await tab.page.keyboard.press('Escape')
  await tab.page.getByRole('dialog').waitFor({ state: 'detached' })
  await tab.openSettings()
  await (await unfolded(card('trail'))).getByRole('alert').waitFor()
  expect(await card('trail').getByLabel('More folders').inputValue()).toBe('Documents')

  await card('trail').getByLabel('More folders').fill('')
  await card('trail').getByLabel('Ignore').fill('*.log\n\n  build/ \n')
  await tab.page.keyboard.press('Escape')
  await expect.poll(async () => (await settings()).trail.ignore).toEqual(['*.log', 'build/'])
})

test('it follows the file, and shows what is wrong with it', async (context) => {
  const { tab, card } = await open(context, { locale: 'zh-CN' })
  writeFiles(world().home, { 'tandem/settings.json': '{"lens": {"keepDoneMs": 777}}' })
  await unfolded(card('lens'))
  await expect.poll(() => card('lens').getByLabel('结束后保留时长').inputValue()).toBe('777 毫秒')
  writeFiles(world().home, { 'tandem/settings.json': '{"lens": {"keepDoneMs": -1}}' })
  await expect
    .poll(() => tab.page.getByRole('alert').innerText())
    .toContain('lens.keepDoneMs 的取值应为：0 到 86400000 之间的整数')
  writeFiles(world().home, { 'tandem/settings.json': '{}' })
  await tab.page.getByRole('alert').waitFor({ state: 'detached' })
})

test('few controls show at first, and none takes JSON or overflows at 420 px', async (context) => {
  const { tab, card } = await open(context)
  const page = tab.page.locator('.tandem-settings')
  await card('screen').waitFor()
  expect(await page.locator('.tandem-field').count()).toBeLessThan(12)
  await tab.page.setViewportSize({ width: 420, height: 700 })
  const closed = page.locator('.tandem-disclosure[aria-expanded=false]')
  while ((await closed.count()) > 0) await closed.first().press('Enter')
  expect(await page.locator('[data-control=json] textarea').count()).toBe(0)
  const overflowing = await page
    .locator('.tandem-card')
    .evaluateAll((all) => all.flatMap((each) => (each.scrollWidth > each.clientWidth ? each.id : [])))
  expect(overflowing).toEqual([])
  expect((await card('notify').boundingBox())!.width).toBeGreaterThan(300)
})

test('times are typed as people say them, and what is seldom meant is questioned', async (context) => {
  const { tab, card } = await open(context)
  async function type(feature, label, text) {
    const box = card(feature).getByLabel(label, { exact: true })
    await box.fill(text)
    await box.blur()
  }
  for (const feature of ['lens', 'trail', 'relay']) await unfolded(card(feature))
  expect(await card('lens').getByLabel('Keep a finished turn').inputValue()).toBe('2 minutes')
  await type('lens', 'Keep a finished turn', '1h 30m')
  await expect.poll(async () => (await settings()).lens.keepDoneMs).toBe(5_400_000)
  await type('lens', 'Warn of silence after', '1 s')
  await card('lens').getByText('“Warn of silence after” must be a time from 5 seconds to 1 day').waitFor()

  for (const [typed, file] of [
    [process.execPath, process.execPath],
    [join(import.meta.filename, 'logs', 'dsh'), import.meta.filename],
  ]) {
    await type('trail', 'Log folder', typed)
    await card('trail').getByText(`${file} is a file, not a folder`).waitFor()
  }
  await type('trail', 'More folders', '~/not yet')
  await card('trail')
    .getByRole('alert')
    .filter({ hasText: 'There is no folder' })
    .getByRole('button', { name: 'Use it anyway' })
    .click()
  await expect.poll(async () => (await settings()).trail).toMatchObject({ dirs: ['~/not yet'], logDir: '' })

  await type('relay', 'User-Agent by provider', 'my-relay: client/1.0')
  await card('relay')
    .getByText(/no provider “my-relay”.*deepseek-official/)
    .waitFor()
  for (const [text, saved] of [
    ['deepseek-official：a/1 (b: c)', { 'deepseek-official': 'a/1 (b: c)' }],
    ['', {}],
  ]) {
    await type('relay', 'User-Agent by provider', text)
    await expect.poll(async () => (await settings()).relay.userAgentByProvider).toEqual(saved)
  }
  expect(tab.errors).toEqual([])
})

test('Close saves what is typed or shows its refusal, and an error line takes no click away', async (context) => {
  const { tab, card } = await open(context)
  const [quiet, close] = [
    card('notify').getByLabel('Quiet hours'),
    tab.page.getByRole('dialog').getByRole('button', { name: 'Close' }),
  ]
  await quiet.fill('at night')
  await card('notify').getByRole('switch', { name: 'Sound' }).click({ delay: 400 })
  await expect.poll(async () => (await settings()).notify.sound).toBe(false)

  await quiet.fill('evenings')
  await close.click()
  await expect.poll(() => quiet.evaluate((box) => box === document.activeElement)).toBe(true)
  await card('notify').getByText('“Quiet hours” must be').waitFor()
  await quiet.fill('late')
  await close.click()
  await expect.poll(() => quiet.evaluate((box) => box === document.activeElement)).toBe(true)
  // The second click of a double click, once the refusal has come.
  await tab.page.mouse.down({ clickCount: 2 })
  await tab.page.mouse.up({ clickCount: 2 })
  await quiet.fill('10pm-8am')
  await close.click()
  await tab.page.getByRole('dialog').waitFor({ state: 'detached' })
  expect((await settings()).notify.quietHours).toBe('10pm-8am')
})

test('what lacks a model or a way to me says so, until it has one', async (context) => {
  await world().set({ vision: { model: 'eye/m' } })
  const { card } = await open(context)
  for (const feature of ['notify', 'vision'])
    expect(await card(feature).locator('.tandem-card-head .tandem-status').innerText()).toBe(
      'Needs setting up',
    )
  await card('notify').getByText('add a phone push').waitFor()
  await addProvider(world(), 'eye')
  await world().set({ notify: { webhooks: [{ kind: 'json', url: 'http://127.0.0.1:9' }] } })
  for (const feature of ['vision', 'notify']) await card(feature).getByText('On', { exact: true }).waitFor()
  expect(await card('vision').innerText()).not.toContain('no model')
})

test("it follows dsh's theme and language without a reload", async (context) => {
  const { tab, card } = await open(context, { colorScheme: 'light' })
  const brightness = () =>
    card('trail').evaluate((element) =>
      [getComputedStyle(element).backgroundColor, getComputedStyle(element).color].map(
        (colour) => Number(/\d+/.exec(colour)?.[0]) > 128,
      ),
    )
  expect(await brightness()).toEqual([true, false])
  await tab.page.emulateMedia({ colorScheme: 'dark' })
  await expect.poll(brightness).toEqual([false, true])

  await card('notify').getByLabel('Quiet hours').fill('zz')
  await tab.page.keyboard.press('Enter')
  await card('notify').getByText('“Quiet hours” must be').waitFor()

  await switchToChinese(world())
  await card('trail').getByText('运行中').waitFor()
  await card('notify').getByRole('alert').getByText('免打扰').waitFor()
  await expect.poll(() => tab.panel.innerText()).toContain('就绪')
})
