import { expect, test } from 'vitest'
import { isOldHost } from '../../rig/hosts.ts'
import { openTab } from '../support/browser.ts'
import { boundSession, call, gate, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld({ env: { DSH_PERMISSION_MODE: 'danger-full-access' } })

const SIZES = [
  { width: 1366, height: 768 },
  { width: 1366, height: 650 },
  { width: 420, height: 700 },
]

/** What is wrong with the layout, if anything. */
const faultsOn = (page) =>
  page.evaluate(() => {
    const box = (selector) => document.querySelector(selector)!.getBoundingClientRect()
    const [seat, card] = [box('[data-composer-seat]'), box('[data-composer-card]')]
    const floating = document.querySelector('.tandem-lens[data-floating=true]')?.getBoundingClientRect()
    const shown = seat.top - box('[data-conversation-scroll]').top - (floating?.height ?? 0)
    const dock = document.querySelector('.tandem-dock')!
    return [
      shown < innerHeight / 3 - 1 && `${shown} of ${innerHeight} px show the conversation`,
      card.bottom > innerHeight && 'the composer is pushed away',
      floating && floating.bottom > seat.top + 1 && 'the composer is covered',
      dock.scrollHeight > dock.clientHeight + 1 && 'a chip is out of view',
    ].filter(Boolean)
  })

test('with anything open, the composer is clear and a third of the window shows the conversation', async (context) => {
  const files = (text) =>
    Object.fromEntries(Array.from({ length: 12 }, (_file, index) => [`${index}.txt`, text]))
  const session = await boundSession(world(), files('old\n'))
  const todos = ['completed', 'in_progress', 'pending'].map((status) => ({ content: status, status }))
  const reads = Object.keys(files('')).map((file_path) => call('read', { file_path }))
  const held = gate()
  await session.start('Fix it, and always use pnpm', call('todo_write', { todos }), ...reads, held.script)
  await held.reached
  context.onTestFinished(async () => {
    await session.cancel()
  })
  await session.edit(files('new\n'))
  for (let count = 0; count < 8; count++) {
    await world().request('/notes', 'POST', { session: session.id, text: `Note ${count}` })
    await world().request('/lessons', 'POST', { session: session.id, text: `Rule ${count}` })
  }
  const { page, panel, edits, errors } = await openTab(context, world().dsh.url, {
    session: session.id,
    isExpanded: true,
  })
  const tabs = ['Details', 'Lessons', 'Appearance'].map((name) =>
    panel.getByRole('button', { name, exact: true }),
  )
  await edits.getByText('12 changes waiting').waitFor()

  for (const floats of [false, true]) {
    if (floats) await panel.getByRole('button', { name: 'Move the panel' }).press('ArrowDown')
    for (const size of SIZES) {
      await page.setViewportSize(size)
      for (const opener of [
        ...(floats ? [] : [edits.locator('.tandem-chip'), page.locator('.tandem-notes .tandem-chip')]),
        ...tabs,
      ]) {
        await opener.click()
        await expect.poll(() => faultsOn(page)).toEqual([])
      }
      await page.locator('[data-composer-card]').getByRole('button', { name: /^Stop/ }).click({ trial: true })
    }
  }
  expect(errors).toEqual([])
})

test('an idle panel shares a row with the chips, and a finished turn is one line that can undo it', async (context) => {
  const session = await world().session({
    'a.txt': 'a\n',
    'b.txt': 'a\n',
    'red.test.mjs': `import test from 'node:test'; test('red', () => { throw new Error('no') })`,
  })
  const { page, panel, edits, send } = await openTab(context, world().dsh.url, {
    session: session.id,
    viewport: SIZES[0],
  })
  const height = async () => (await page.locator('.tandem-dock').boundingBox())!.height
  await Promise.all([panel.getByText('Ready').waitFor(), edits.getByRole('button').waitFor()])
  expect(await height()).toBeLessThan(40)

  const held = gate({ text: 'Everything works.' })
  world().replies.push(
    shell("sed -i 's/a/b/g' *.txt"),
    shell('node --test red.test.mjs 2>&1 | tail -20'),
    held.script,
  )
  await send('Fix it')
  await held.reached
  await panel.getByRole('button', { name: isOldHost() ? 'Collapse' : 'Expand' }).waitFor()
  held.open()
  await panel.getByText('2 files changed · tests failed').waitFor()
  expect(await panel.getByRole('status').innerText()).toBe('Ended')
  expect(await panel.getByText('tests failed').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0)
  expect(await height()).toBeLessThan(40)

  await world().set({ lens: { keepDoneMs: 0 } })
  context.onTestFinished(() => world().set({ lens: { keepDoneMs: 120_000 } }))
  await world().restart()
  await page.reload()
  await panel.getByText('2 files changed · tests failed').waitFor()
  for (const place of [panel, page.getByRole('dialog')])
    await place.getByRole('button', { name: 'Undo', exact: true }).click()
  await expect.poll(() => session.read('a.txt')).toBe('a\n')
})
