import { expect, test } from 'vitest'
import { openTab } from '../support/browser.ts'
import { call, gate, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld({ env: { DSH_PERMISSION_MODE: 'danger-full-access' } })

/** A tab on a session that has made these calls and whose model is still thinking. */
async function atWork(context, calls, options = {}) {
  const session = await world().session({ 'login.ts': 'export {}\n' })
  const held = gate()
  await session.start('Fix the login', ...calls, held.script)
  await held.reached
  context.onTestFinished(async () => {
    await session.cancel()
  })
  const tab = await openTab(context, world().dsh.url, { session: session.id, isExpanded: true, ...options })
  await tab.panel.getByRole('progressbar').waitFor()
  const button = (name) => tab.panel.getByRole('button', { name, exact: true })
  const animations = () =>
    tab.panel.evaluate(
      (panel) => panel.getAnimations({ subtree: true }).filter((each) => each instanceof CSSAnimation).length,
    )
  return { ...tab, held, button, animations, box: async () => (await tab.panel.boundingBox())! }
}

const READ = call('read', { file_path: 'login.ts' })

test('a turn that leaves to-dos has ended, without a spinner or 100%, also after a reload', async (context) => {
  const todos = ['completed', 'in_progress', 'pending'].map((status, index) => ({
    content: `Item ${index + 1}`,
    status,
  }))
  const { page, panel, held, animations } = await atWork(context, [call('todo_write', { todos })])
  expect(await panel.innerText()).toContain('33%')
  expect(await panel.innerText()).not.toContain('about')
  expect(await animations()).toBeGreaterThan(0)
  held.open()
  for (const reloads of [false, true]) {
    if (reloads) await page.reload()
    await panel.getByText('2 to-dos left').waitFor()
    expect(await panel.getByRole('status').innerText()).toBe('Ended')
    expect(await panel.getByRole('progressbar', { includeHidden: true }).getAttribute('aria-valuenow')).toBe(
      '33',
    )
    expect(await animations()).toBe(0)
  }
})

test('nothing moves under reduced motion', async (context) => {
  const { animations } = await atWork(context, [READ], { reducedMotion: 'reduce' })
  expect(await animations()).toBe(0)
})

test('it can be dragged, stays there and in the window, and docks on a double click', async (context) => {
  const { page, panel, box, errors } = await atWork(context, [READ])
  const docked = await box()
  await page.mouse.move(docked.x + 200, docked.y + 15)
  await page.mouse.down()
  await page.mouse.move(900, 135, { steps: 4 })
  await page.mouse.up()
  const dropped = await box()
  expect(dropped.y).toBeCloseTo(120, 0)

  await page.reload()
  await expect.poll(box).toEqual(dropped)
  await page.setViewportSize({ width: 700, height: 850 })
  await expect.poll(async () => (({ x, width }) => x + width)(await box())).toBeLessThanOrEqual(700)
  await page.setViewportSize({ width: 1200, height: 850 })

  await panel.getByText('Fix the login').dblclick()
  await expect.poll(box).toEqual(docked)
  expect(errors).toEqual([])
})

test('the keyboard moves, docks, opens and collapses it', async (context) => {
  const { page, panel, box, button } = await atWork(context, [READ])
  const docked = await box()
  await button('Move the panel').focus()
  await page.keyboard.press('ArrowUp')
  expect((await box()).y).toBeLessThan(docked.y)
  await page.keyboard.press('Enter')
  expect(await box()).toEqual(docked)

  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  expect(await panel.getByRole('list', { name: 'Steps' }).innerText()).toContain('Run the tests')
  expect(await panel.getByRole('list', { name: 'Files' }).innerText()).toContain('login.ts')
  expect(await panel.getByRole('list', { name: 'Recent actions' }).innerText()).toContain('Read login.ts')
  await page.keyboard.press('Escape')
  expect(await panel.getByRole('list').count()).toBe(0)

  await button('Collapse').press('Space')
  await page.reload()
  await button('Expand').waitFor()
  expect((await box()).height).toBeLessThan(45)
  expect(await panel.innerText()).toMatch(/Thinking[^]*Read the code[^]*about \d+%/)
})

test('hover shows a whole command as text, without its secret', async (context) => {
  const command = `echo '<b>first</b>'\nAPI_TOKEN=made-up-12345678 echo last`
  const { page, panel } = await atWork(context, [shell(command)])
  await panel.getByText('<b>first</b>').hover()
  const whole = await page.getByRole('tooltip').innerText()
  expect(whole).toMatch(/<b>first<\/b>'\nAPI_TOKEN=.* echo last/)
  expect(whole + (await panel.innerText())).not.toContain('made-up')
})

test('its look is set from the panel, and it keeps to a small window', async (context) => {
  context.onTestFinished(() =>
    world().set({ lens: { background: 'plain', density: 'normal', size: 'medium', width: 0, height: 0 } }),
  )
  const { page, panel, box, button } = await atWork(context, [READ])
  await button('Appearance').click()
  for (const name of ['Aurora', 'Concise', 'Large']) await panel.getByRole('radio', { name }).click()
  await expect
    .poll(() => world().get('/settings'))
    .toMatchObject({ settings: { lens: { background: 'aurora', density: 'concise', size: 'large' } } })
  await expect.poll(() => panel.evaluate((it) => getComputedStyle(it).backgroundImage)).toContain('gradient')

  await world().set({ lens: { width: 400, height: 900 } })
  await page.setViewportSize({ width: 1200, height: 1800 })
  await expect.poll(box).toMatchObject({ width: 400, height: 900 })

  await page.setViewportSize({ width: 400, height: 600 })
  await expect.poll(async () => (await box()).height).toBeLessThan(200)
  await button('Collapse').click()
  await expect.poll(() => panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0)
})

test('while a question takes its place, the light shows beside the title', async (context) => {
  const session = await world().session()
  await session.start('go', call('ask_user_question', { questions: [{ id: 'q', question: 'Which?' }] }))
  const { page } = await openTab(context, world().dsh.url, { session: session.id })
  const light = page.getByRole('status').filter({ hasText: 'Waiting for you' })
  await expect.poll(() => light.count()).toBe(1)
  await session.cancel()
  await expect.poll(() => light.count()).toBe(0)
})
