// Nothing is lost by a double click, a reload or a second browser.

import { expect, test } from 'vitest'
import { unfolded } from '../../rig/browser.ts'
import { waitFor } from '../../rig/wait.ts'
import { besideTab, openTab } from '../support/browser.ts'
import { boundSession, call, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const settings = async () => (await world().get<any>('/settings')).settings
const undo = (page) => page.locator('.tandem-toast').getByRole('button', { name: 'Undo' }).click()
const notesOf = async ({ id }) => (await world().get<any>(`/notes?session=${id}`)).notes

/** Slow enough for the next row to slide under the pointer. */
async function doubleClick(page, button) {
  await button.hover()
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount })
    await page.mouse.up({ clickCount })
    await page.locator('.tandem-toast').waitFor()
    await page.waitForTimeout(300)
  }
}

test('a double click removes one edit, note, rule or push address, and Undo brings it back', async (context) => {
  const session = await boundSession(world(), { 'a.txt': 'old\n', 'b.txt': 'old\n', 'c.txt': 'old\n' })
  await session.prompt('go')
  await session.edit({ 'a.txt': 'apples\n', 'b.txt': 'beans\n', 'c.txt': 'corn\n' })
  for (const text of ['one', 'two', 'three'])
    for (const route of ['/notes', '/lessons'])
      await world().request(route, 'POST', { session: session.id, text })
  const webhooks = ['a', 'b', 'c'].map((topic) => ({ kind: 'ntfy', url: `http://127.0.0.1:9/${topic}` }))
  const { page, edits, panel, openSettings, errors } = await openTab(context, world().dsh.url, {
    session: session.id,
  })

  async function slip(open, name, list) {
    const before = await list()
    await open()
    await doubleClick(page, page.getByRole('button', { name }).nth(1))
    expect(await list()).toHaveLength(before.length - 1)
    await undo(page)
    await expect.poll(list).toEqual(before)
  }
  await slip(
    () => edits.getByRole('button').first().click(),
    /^Drop/,
    async () => (await session.trail()).pending,
  )
  await slip(
    () => page.getByRole('button', { name: '3 notes' }).click(),
    'Delete the note',
    () => notesOf(session),
  )
  await slip(() => panel.getByRole('button', { name: 'Lessons' }).click(), /^Delete$/, session.lessons)
  const { notices } = await session.prompt('continue')
  for (const line of ['+apples', '+beans', '+corn']) expect(notices.join()).toContain(line)
  await world().set({ notify: { webhooks } })
  await slip(openSettings, /^Remove phone push/, async () => (await settings()).notify.webhooks)
  await world().set({ notify: { webhooks: [] } })
  expect(errors).toEqual([])
})

test('Stop watching says so and can be undone, by keyboard too, with the edits that were waiting', async (context) => {
  const session = await boundSession(world(), { 'a.txt': 'old\n' })
  await session.prompt('go')
  await session.edit({ 'a.txt': 'new\n' })
  const { page, edits } = await openTab(context, world().dsh.url, { session: session.id })
  await edits.getByRole('button').first().click()
  await edits.getByRole('button', { name: 'Stop watching' }).press('Enter')
  await page.getByText('Stopped watching your edits').waitFor()
  expect((await session.prompt('go')).notices).toEqual([])
  await page.keyboard.press('Control+z')
  await edits.getByText('1 change waiting').waitFor()
  expect((await session.prompt('go')).notices.join()).toContain('-old\n+new')
})

test('my instructions are saved as I type and as I reload, and Reset can be undone', async (context) => {
  await world().session()
  const { page, openSettings } = await openTab(context, world().dsh.url)
  const card = (await openSettings())('persona')
  await card.getByLabel('Your instructions').pressSequentially('Be brief.')
  await card.getByText('Saved').waitFor()
  await page.keyboard.type(' 简短。')
  await page.reload()
  await expect.poll(async () => (await settings()).persona.text).toBe('Be brief. 简短。')
  await openSettings()
  await card.getByRole('button', { name: 'Reset' }).click()
  await expect.poll(async () => (await settings()).persona.text).toBe('')
  await undo(page)
  await expect.poll(() => card.getByLabel('Your instructions').inputValue()).toBe('Be brief. 简短。')

  const box = card.getByLabel('Your instructions')
  await box.fill('Just typed')
  await card.getByRole('button', { name: 'Reset' }).press('Enter')
  await expect.poll(() => box.inputValue()).toBe('')
  await card.locator(':focus').waitFor()
  await box.fill('Typed since')
  for (const text of ['Just typed', 'Typed since']) {
    await undo(page)
    await expect.poll(() => box.inputValue()).toBe(text)
  }
})

test('the Undo bar stays within reach over the review dialog', async (context) => {
  const session = await world().session({ 'a.txt': 'old\n' })
  await session.prompt('go', call('write', { file_path: 'b.txt', content: 'new\n' }))
  await world().request('/notes', 'POST', { session: session.id, text: 'Keep me' })
  const { page } = await openTab(context, world().dsh.url, { session: session.id })
  await page.getByRole('button', { name: '1 note to send' }).click()
  await page.getByRole('button', { name: 'Delete the note' }).click()
  await page.getByRole('group', { name: "This turn's changes" }).getByRole('button').first().click()
  await page
    .getByRole('dialog')
    .getByRole('status')
    .getByRole('button', { name: 'Undo', exact: true })
    .click()
  await expect.poll(async () => (await world().get(`/notes?session=${session.id}`)).notes).toHaveLength(1)
})

test('a push address that was typed is added as Settings closes, and Undo adds none twice', async (context) => {
  context.onTestFinished(() => world().set({ notify: { webhooks: [] } }))
  const webhook = { kind: 'ntfy', url: 'http://127.0.0.1:9/typed' }
  await world().set({ notify: { webhooks: [webhook] } })
  const { page, openSettings } = await openTab(context, world().dsh.url)
  const card = (await openSettings())('notify')
  await card.getByRole('button', { name: 'Remove phone push 1' }).click()
  await card.getByLabel('Quiet hours').fill('10-8')
  await card.getByLabel('Push address').fill(webhook.url)
  await card.getByText('That is 22 hours a day').waitFor()
  await card.getByLabel('Quiet hours').fill('')
  await page.keyboard.press('Escape')
  await card.waitFor({ state: 'detached' })
  expect((await settings()).notify.webhooks).toEqual([webhook])
  await Promise.all([page.waitForResponse((response) => response.request().method() === 'PATCH'), undo(page)])
  expect((await settings()).notify.webhooks).toEqual([webhook])
})

test('an abandoned edit of a note yields to a newer version, and I see what is hidden before it is sent', async (context) => {
  const session = await world().session()
  await session.prompt('go')
  const {
    body: { id },
  } = await world().request('/notes', 'POST', { session: session.id, text: 'First' })
  const { page } = await openTab(context, world().dsh.url, { session: session.id })
  const [edit, box] = [
    page.getByRole('button', { name: 'Edit the note' }),
    page.getByRole('textbox', { name: 'Note' }),
  ]
  await page.getByRole('button', { name: '1 note' }).click()
  await edit.click()
  await box.fill('Abandoned')
  await box.press('Escape')
  await world().request(`/notes/${String(id)}`, 'PATCH', { text: 'Newer', private: true })
  await page.getByText('Newer').waitFor()
  await edit.click()
  expect([await box.inputValue(), await page.getByLabel('Keep private').isChecked()]).toEqual(['Newer', true])

  await page.getByLabel('Keep private').uncheck()
  await box.fill('Use DB_PASSWORD=changeme123')
  await page.getByText('Use DB_PASSWORD=[redacted]').waitFor()
  await box.press('Enter')
  await page.getByRole('button', { name: '1 note to send, a secret hidden' }).waitFor()
  expect((await session.prompt('go')).notices.join()).toContain((await notesOf(session))[0].masked)

  await world().request('/notes', 'POST', { session: session.id, text: 'For me alone' })
  await page.getByRole('listitem').filter({ hasText: 'For me alone' }).locator(edit).click()
  await page.getByLabel('Keep private').check()
  await expect.poll(() => notesOf(session)).toContainEqual(expect.objectContaining({ private: true }))
  expect((await session.prompt('go')).notices.join()).not.toContain('For me alone')
})

test('New Session in two tabs gives each its own, and so does a third tab that opens bare', async (context) => {
  const session = await world().session()
  await session.prompt('go')
  const first = await openTab(context, `${world().dsh.url}/?session=${session.id}`)
  const second = await besideTab(first, `${world().dsh.url}/?session=${session.id}`)
  const sessionOf = ({ page }) => new URL(page.url()).searchParams.get('session')
  for (const tab of [first, second]) {
    await tab.page.getByText('Done.', { exact: true }).waitFor()
    await tab.page
      .getByRole('button', { name: /^New session$/i })
      .last()
      .click()
    await waitFor('a new session', () => sessionOf(tab) && sessionOf(tab) !== session.id)
  }
  const third = await besideTab(first, world().dsh.url)
  await expect.poll(() => new Set([first, second, third].map(sessionOf).filter(Boolean)).size).toBe(3)
})

test('/aiwatch is not in the command menu until I begin to type it, and an archived session has its title', async (context) => {
  const [session, archived] = [await world().session(), await world().session()]
  await archived.prompt('go')
  await world().dsh.call('workspace.archiveSession', { sessionId: archived.id })
  await world().set({ bridge: { enabled: true, session: archived.id } })
  const { page, composer, edits, openSettings } = await openTab(context, world().dsh.url, {
    session: session.id,
  })
  await edits.waitFor()
  await composer.pressSequentially('/')
  await page.getByRole('option', { name: /trail/ }).waitFor()
  expect(await page.getByRole('option', { name: /aiwatch/ }).count()).toBe(0)
  await composer.pressSequentially('aiw')
  await page.getByRole('option', { name: /aiwatch/ }).waitFor()
  await composer.press('Escape')

  const card = (await openSettings())('bridge')
  await expect.poll(() => card.locator('option:checked').innerText()).toMatch(/^Archived: Scripted session/)
  await world().set({ bridge: { session: session.id } })
  await card.getByText('is archived').waitFor({ state: 'detached' })
  await world().dsh.call('workspace.archiveSession', { sessionId: session.id })
  await card.getByText('is archived').waitFor()
  await expect.poll(() => card.locator('option:checked').innerText()).toMatch(/^Archived/)
})

test('folding a card hides no refusal, and typed addresses outlast a reload', async (context) => {
  const { page, openSettings } = await openTab(context, world().dsh.url)
  const card = await openSettings()
  await (await unfolded(card('trail'))).getByLabel('More folders').fill('~/no such folder')
  await unfolded(card('trail'))
  await card('trail').getByText('There is no folder').waitFor()
  await card('trail').getByLabel('More folders').fill('')
  await unfolded(card('trail'))
  await card('trail').getByLabel('More folders').waitFor({ state: 'detached' })

  const boxes = [page.getByLabel('Push address'), page.getByLabel('Your own ntfy server')]
  for (const box of boxes) await box.fill('http://127.0.0.1:9')
  await page.getByText('This server is used once you click').waitFor()
  await page.reload()
  await openSettings()
  for (const box of boxes) expect(await box.inputValue()).toBe('http://127.0.0.1:9')
})

test('instructions typed while dsh is down are saved when it is back, and unsaved ones are not just replaced', async (context) => {
  context.onTestFinished(() => world().set({ persona: { text: '' } }))
  const { page, openSettings } = await openTab(context, world().dsh.url)
  const card = (await openSettings())('persona')
  const box = card.getByLabel('Your instructions')
  await box.waitFor()
  await world().restart(undefined, async () => {
    await box.fill('Be brief.\nUse DB_PASSWORD=changeme123')
    await card.getByText('dsh is not answering').waitFor()
  })
  await expect.poll(async () => (await settings()).persona.text).toContain('Be brief.')
  await card.getByText('Use DB_PASSWORD=[redacted]', { exact: true }).waitFor()

  await box.fill('x'.repeat(20_001))
  await card.getByRole('alert').waitFor()
  await world().set({ persona: { text: 'From elsewhere' } })
  await undo(page)
  await expect.poll(async () => (await box.inputValue()).length).toBe(20_001)
})

test("I see what is hidden of a rule and of a line's note, and like lines have a draft each", async (context) => {
  const session = await world().session()
  await session.prompt('go', call('write', { file_path: 'a.js', content: '}\n}\n' }))
  await world().request('/lessons', 'POST', { session: session.id, text: 'Use DB_PASSWORD=changeme123' })
  const { page, panel } = await openTab(context, world().dsh.url, { session: session.id })
  await panel.getByRole('button', { name: 'Lessons' }).click()
  await panel.getByText('Use DB_PASSWORD=[redacted]').waitFor()

  await panel.getByRole('button', { name: 'Review' }).click()
  const dialog = page.getByRole('dialog')
  const noteOn = (line: number) =>
    dialog.locator('[data-sign="+"]').nth(line).getByRole('button', { name: 'Write a note' }).click()
  await noteOn(0)
  await page.keyboard.type('First')
  await page.keyboard.press('Escape')
  for (const text of ['Set API_KEY=changeme123', 'And this']) {
    await noteOn(1)
    await page.keyboard.type(text)
    await page.keyboard.press('Enter')
    await dialog.getByText(`Goes with your next message: ${text}`).waitFor()
  }
  await dialog.getByText('Set API_KEY=[redacted]').waitFor()
  await noteOn(0)
  expect(await dialog.getByRole('textbox').inputValue()).toBe('First')
})

test('the box of a note low in the list opens in view', async (context) => {
  const session = await world().session()
  await session.prompt('go')
  for (const text of ['one', 'two', 'three', 'four'])
    await world().request('/notes', 'POST', { session: session.id, text, quote: 'Done.' })
  const { page } = await openTab(context, world().dsh.url, {
    session: session.id,
    viewport: { width: 1366, height: 650 },
  })
  await page.getByRole('button', { name: '4 notes' }).click()
  await page.getByRole('button', { name: 'Edit the note' }).last().click()
  const isOnTop = (button: Element) => {
    const { x, y, width, height } = button.getBoundingClientRect()
    return document.elementFromPoint(x + width / 2, y + height / 2) === button
  }
  await expect
    .poll(() => page.getByRole('button', { name: 'Save', exact: true }).evaluate(isOnTop))
    .toBe(true)
})
