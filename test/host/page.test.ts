import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { startDesk } from '../../rig/desk.ts'
import { openTab } from '../support/browser.ts'
import { isOldHost, needNewHost } from '../support/hosts.ts'
import { bridged } from '../support/pet.ts'
import { needProgram } from '../support/programs.ts'
import { addProvider, selectModel } from '../support/providers.ts'
import { startProxy } from '../support/proxy.ts'
import { boundSession, call, ownWorld, sharedWorld, switchToChinese } from '../support/world.ts'

const world = sharedWorld()
const toldRows = (page) => page.getByRole('button', { name: /^(?:Told the agent|已告知智能体)/ })
const chatOf = (page) => page.locator('[data-chat-flow-kind]').filter({ visible: true })
const chatText = async (page) => (await chatOf(page).allInnerTexts()).join('\n')
const widthOf = (picture) => picture.evaluate((it: HTMLImageElement) => it.naturalWidth)

/** The controls of dsh's that something of ours lies over. */
const coveredControls = (page) =>
  page
    .locator(':is(button, [role=tab], input):not([class^=tandem-], [class^=tandem-] *)')
    .evaluateAll((all) => {
      const ours = [...document.querySelectorAll('.tandem-corner-item, .tandem-corner-card')].map((each) =>
        each.getBoundingClientRect(),
      )
      return all.flatMap((control) => {
        const { left, right, top, bottom } = control.getBoundingClientRect()
        const overlaps = (box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom
        const below = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2)
        const isInView = control.contains(below.find((each) => !each.closest('[data-shell-overlay]'))!)
        return isInView && ours.some(overlaps) ? control.outerHTML.slice(0, 150) : []
      })
    })

test('what the agent is told shows in one folded row for each step, for good and in both languages', async (context) => {
  const session = await boundSession(world(), { 'a.txt': 'old\n', 'b.txt': 'b\n' })
  const { page, edits, errors } = await openTab(context, world().dsh.url, { session: session.id })
  await session.edit({ 'a.txt': 'new\n', '说明 1.md': '<b>hello</b>\n' })
  await world().request('/notes', 'POST', { session: session.id, quote: 'port 80', text: 'use 8080' })
  await session.prompt('continue', call('read', { file_path: 'b.txt' }))
  await session.edit({ 'b.txt': 'flushed\n' })
  await session.command('/trail flush')
  await expect.poll(() => toldRows(page).count()).toBe(2)
  await session.edit({ 'b.txt': 'sent\n' })
  await edits.getByRole('button').first().click()
  await edits.getByRole('button', { name: 'Send now' }).click()

  const branches = page.getByRole('button', { name: /^Branch/ })
  await expect.poll(() => branches.count()).toBe(2)
  for (const reloads of [false, true]) {
    if (reloads) {
      await world().set({ trail: { enabled: false }, notes: { enabled: false } })
      await page.reload()
    }
    await expect
      .poll(() => toldRows(page).allInnerTexts())
      .toEqual([
        expect.stringMatching(/^Told the agent: (?:2 edits, 1 note|1 note, 2 edits)$/),
        'Told the agent: 1 edit',
        'Told the agent: 1 edit',
      ])
    expect(await branches.evaluateAll((all) => all.map((each) => each.ariaDisabled))).toEqual([null, null])
  }
  for (const row of await toldRows(page).all()) await row.press('Enter')
  const text = await chatText(page)
  expect(text).toMatch(/modified\s+a\.txt[^]*-old\s+\+new/)
  expect(text).toMatch(/created\s+说明 1\.md[^]*\+<b>hello<\/b>/)
  expect(text).toMatch(/port 80\s+use 8080[^]*\+flushed[^]*\+sent/)
  expect(text).not.toMatch(/tandem-data|dsh-tandem|Automatic notice|Execution requested/i)

  await switchToChinese(world())
  onTestFinished(() => world().set({ trail: { enabled: true }, notes: { enabled: true } }))
  await expect.poll(() => chatText(page)).toMatch(/已告知智能体：1 项改动\s+修改\s+b\.txt/)
  expect(errors).toEqual([])
})

test('with a pane open on the right, nothing of ours covers a control or is lost', async (context) => {
  needNewHost(context, 'rc.8 has no right sidebar')
  const session = await bridged(world())
  await world().set({ screen: { enabled: true } })
  onTestFinished(() => world().set({ screen: { enabled: false }, bridge: { enabled: false } }))
  await session.prompt('go')
  const { page, panel } = await openTab(context, world().dsh.url, {
    session: session.id,
    viewport: { width: 1280, height: 800 },
  })
  await panel.getByRole('status').hover()
  await page.mouse.down()
  await page.mouse.move(1000, 300, { steps: 2 })
  await page.mouse.up()
  await page.getByRole('button', { name: 'Open right sidebar' }).click()
  await page.getByText('Workspace files').click()

  for (const reloads of [false, true]) {
    if (reloads) await page.reload()
    await page.getByText('a.txt', { exact: true }).waitFor()
    for (const name of ['Talk to the whale', 'Look now', 'Move the panel', 'Expand'])
      await page.getByRole('button', { name, exact: true }).click({ trial: true })
    await expect.poll(() => coveredControls(page)).toEqual([])
  }
  // As when a window is snapped: dsh folds its sidebar, and the column only moves.
  for (const width of [1366, 1000, 1280]) {
    await page.setViewportSize({ width, height: 650 })
    await page.waitForTimeout(700)
    const [column, whale] = await Promise.all(
      [
        page.locator('[data-conversation-scroll]'),
        page.getByRole('button', { name: 'Talk to the whale' }),
      ].map(async (each) => (await each.boundingBox())!),
    )
    expect(whale.x + whale.width).toBeLessThanOrEqual(column.x + column.width)
  }
  await page.setViewportSize({ width: 1280, height: 800 })
  await page.getByRole('button', { name: 'Fullscreen' }).click()
  await page.locator('[data-rightbar-fullscreen]').waitFor()
  for (const name of ['Talk to the whale', 'Pause watching'])
    await page.getByRole('button', { name, exact: true }).click({ trial: true })
  await expect.poll(() => coveredControls(page)).toEqual([])
  await page.setViewportSize({ width: 420, height: 700 })
  await expect.poll(() => coveredControls(page)).toEqual([])
  await page.setViewportSize({ width: 1280, height: 800 })
  await page.getByRole('button', { name: /^Exit full/i }).click()
  for (const name of ['Plugins', 'Automation tasks']) {
    await page.getByRole('button', { name, exact: true }).click()
    await page.getByRole('heading', { name }).first().waitFor()
    await expect.poll(() => coveredControls(page)).toEqual([])
  }
})

test('a look in session mode says what it is and shows its picture, also below a proxy’s prefix', async (context) => {
  for (const program of ['xvfb', 'xdotool', 'openbox'] as const) needProgram(context, program)
  const desk = await startDesk({ windowManager: true, size: '900x620' })
  onTestFinished(desk.close)
  await Promise.all([desk.show('editor', 'plan.md'), desk.press()])
  const proxy = await startProxy()
  // rc.8 cannot be served below a prefix.
  const args = isOldHost() ? [] : ['--port', String(proxy.port), '--public-url', proxy.url]
  const own = await ownWorld({ env: desk.env, args })
  await addProvider(own, 'eye')
  const session = await bridged(own)
  await selectModel(own, session, 'eye')
  session.write({
    'dot.png': await sharp({ create: { width: 9, height: 9, channels: 3, background: 'red' } })
      .png()
      .toBuffer(),
  })
  await session.prompt('go', { text: 'See [the dot](dot.png).' })
  await own.set({ screen: { enabled: true, intervalSec: 3600, mode: 'session' } })
  await own.request('/screen/look', 'POST', {})

  const { page, panel, openSettings, errors } = await openTab(
    context,
    `${own.dsh.url}/?session=${session.id}`,
  )
  await panel.waitFor()
  await expect.poll(() => widthOf(page.getByRole('img', { name: 'dot.png' }))).toBe(9)
  await page.getByRole('button', { name: 'Told the agent: a look at your screen' }).click()
  await expect.poll(() => widthOf(page.locator('.tandem-told img'))).toBe(900)
  expect(await chatText(page)).not.toMatch(/tandem-data|dsh-tandem|Execution requested/i)

  const [other] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('button', { name: /Copy this session's link/ }).click(),
  ])
  await expect.poll(() => other.url()).toBe(`${own.dsh.url}/?session=${session.id}`)
  await other.close()
  const card = (await openSettings())('screen')
  await card.getByRole('button', { name: 'Archive' }).click()
  await card.locator('img').scrollIntoViewIfNeeded()
  await expect.poll(() => widthOf(card.locator('img'))).toBeGreaterThan(0)
  expect([proxy.strays, proxy.sockets.includes('/tandem/push')]).toEqual([[], !isOldHost()])
  expect(errors).toEqual([])
})

test('a row that is opened at the end of the chat stays in view', async (context) => {
  const session = await boundSession(world(), { 'a.txt': '' })
  await session.edit({ 'a.txt': Array.from({ length: 40 }, (_line, index) => `line ${index}\n`).join('') })
  await session.prompt('continue')
  const { page } = await openTab(context, world().dsh.url, {
    session: session.id,
    viewport: { width: 1366, height: 650 },
  })
  await toldRows(page).click()
  await page.getByText('+line 39').waitFor()
  // dsh scrolls smoothly, from the frame in which it sees the chat grow.
  await toldRows(page).evaluate(async (row) => {
    for (let [still, last] = [0, NaN]; still < 10;) {
      await new Promise(requestAnimationFrame)
      const { top } = row.getBoundingClientRect()
      ;[still, last] = [top === last ? still + 1 : 0, top]
    }
  })
  expect((await toldRows(page).boundingBox())!.y).toBeGreaterThan(40)
})
