// Someone who uses only the keyboard keeps their place.

import { expect, test } from 'vitest'
import { openTab } from '../support/browser.ts'
import { numbered } from '../support/review.ts'
import { boundSession, call, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const viewport = { width: 1366, height: 650 }

const hasFocus = (locator) =>
  expect
    .poll(() =>
      locator.evaluate((element) => element === document.activeElement || document.activeElement!.outerHTML),
    )
    .toBe(true)

async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

test('in Review, Tab goes by hunks and arrows by lines, Escape closes one thing, and Undo keeps the focus', async (context) => {
  const session = await world().session({ 'a.txt': numbered(40) })
  const content = numbered(40, { 5: 'row 5', 35: 'row 35' })
  await session.prompt(
    'go',
    call('read', { file_path: 'a.txt' }),
    call('write', { file_path: 'a.txt', content }),
  )
  const { page, panel, errors } = await openTab(context, world().dsh.url, { session: session.id, viewport })
  const dialog = page.getByRole('dialog')
  const button = (name, within = dialog) => within.getByRole('button', { name, exact: true })
  await button('Review', panel).press('Enter')

  const plus = button('Write a note on this line')
  await plus.first().focus()
  await pressKeys(page, 'Tab')
  await hasFocus(button('Undo this hunk').nth(1))
  await pressKeys(page, 'Tab', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter')
  await page.keyboard.type('Why')
  await pressKeys(page, 'Escape')
  await hasFocus(dialog.locator('[data-sign="+"]', { hasText: 'row 35' }).getByRole('button'))
  await pressKeys(page, 'Enter')
  await page.keyboard.type(' this?')
  await pressKeys(page, 'Enter')
  await dialog.getByText('Goes with your next message: Why this?').waitFor()

  await pressKeys(page, 'Tab')
  await hasFocus(button('Undo this turn'))
  await pressKeys(page, 'Enter')
  await dialog.getByText('1 file will be changed.').waitFor()
  await pressKeys(page, 'Escape')
  await plus.first().waitFor()
  await pressKeys(page, 'Escape')
  await hasFocus(button('Review', panel))

  for (const [verb, next] of [
    ['Undo', 'Redo'],
    ['Redo', 'Undo'],
  ]) {
    await button(verb, panel).press('Enter')
    await dialog.getByText('1 file will be changed.').waitFor()
    await button(verb).press('Enter')
    await button('Done').press('Enter')
    await hasFocus(button(next, panel))
  }
  expect(errors).toEqual([])
})

test('Add gives the focus back to its box, and the Undo bar to where I was', async (context) => {
  context.onTestFinished(() => world().set({ notify: { webhooks: [] } }))
  const session = await boundSession(world(), { 'a.txt': 'old\n', 'b.txt': 'old\n' })
  await session.prompt('go')
  await session.edit({ 'a.txt': 'apples\n', 'b.txt': 'beans\n' })
  const { page, panel, edits, openSettings, errors } = await openTab(context, world().dsh.url, {
    session: session.id,
    viewport,
  })
  const undo = page.locator('.tandem-toast').getByRole('button', { name: 'Undo' })

  async function add(box, text) {
    await box.fill(text)
    await pressKeys(page, 'Tab', 'Enter')
    await expect.poll(() => box.inputValue()).toBe('')
    await hasFocus(box)
  }

  await edits.getByRole('button').first().press('Enter')
  await edits.getByRole('button', { name: /^Drop/ }).first().press('Enter')
  await undo.press('Enter')
  await edits.getByText('2 changes waiting').waitFor()
  await edits.locator(':focus').waitFor()

  await panel.getByRole('button', { name: 'Lessons' }).press('Enter')
  await add(page.getByLabel('New rule'), 'always use pnpm')
  await pressKeys(page, 'Escape')
  await page.getByLabel('New rule').waitFor({ state: 'detached' })

  const card = (await openSettings())('notify')
  await add(card.getByLabel('Push address'), 'http://127.0.0.1:9/a')
  const remove = card.getByRole('button', { name: 'Remove phone push 1' })
  await remove.press('Enter')
  await undo.press('Enter')
  await card.locator(':focus').waitFor()
  await remove.press('Enter')
  await undo.press('Escape')
  await undo.waitFor({ state: 'detached' })
  await card.locator(':focus').waitFor()
  expect(errors).toEqual([])
})

test('a consent that opens at the lower edge of Settings comes into view', async (context) => {
  const { openSettings } = await openTab(context, world().dsh.url, { viewport })
  const card = (await openSettings())('inbox')
  const toggle = card.getByRole('switch', { name: 'Answer questions from my phone' })
  await toggle.evaluate((element) => element.scrollIntoView({ block: 'end' }))
  await toggle.press('Enter')
  const accept = card.getByRole('button', { name: 'Switch it on' })
  await card.locator('.tandem-terms li').first().waitFor()
  await expect
    .poll(() =>
      accept.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect()
        return document.elementFromPoint(x + width / 2, y + height / 2) === element
      }),
    )
    .toBe(true)
})
