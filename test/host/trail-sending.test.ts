import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test } from 'vitest'
import { unfolded } from '../../rig/browser.ts'
import { openTab } from '../support/browser.ts'
import { docx, pdf, pptx, xlsx } from '../support/documents.ts'
import { boundSession, gate, messagesBeforeFirstStep, noticesIn, sharedWorld } from '../support/world.ts'

const world = sharedWorld({ prepare: (home) => mkdirSync(join(home, '../Desktop')) })
afterEach(() =>
  world().set({
    trail: {
      paused: false,
      flushWhenFull: false,
      flushIdleSec: 0,
      flushOnDshFocus: false,
      maxEntries: 10,
      logDir: '',
      dirs: [],
    },
  }),
)

async function withEdit(isNew = false) {
  const session = await boundSession(world(), { 'a.txt': 'old\n' })
  if (!isNew) await session.prompt('hello')
  const before = world().model.requests.length
  session.write({ 'a.txt': 'new\n' })
  return {
    session,
    requests: () => world().model.requests.slice(before),
    logged: async () => JSON.stringify(await session.events()).includes('+new'),
    flush: async (body = {}) =>
      (await world().request('/trail/flush', 'POST', { session: session.id, ...body })).body,
  }
}
const ONCE = [expect.stringContaining('-old\n+new')]

test('documents are read by the packed bundle, in a process of their own', async () => {
  const files = (n) => ({
    'a.docx': docx(`share ${n}`),
    'a.xlsx': xlsx(`<c r="B1" s="1"><v>0.${n}</v></c>`),
    'a.pptx': pptx('title', `point ${n}`),
    'a.pdf': pdf(`page ${n}`),
  })
  const session = await boundSession(world(), files(12))
  session.write(files(27))
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(4)
  const [notice] = (await session.prompt('continue')).notices
  for (const part of [
    '-share 12\n+share 27',
    '@@ 销售!B1 @@\n-12%\n+27%',
    '@@ [Slide 2]',
    '-page 12\n+page 27',
  ])
    expect(notice).toContain(part)
})

test('the route wakes the agent once, and with nothing waiting does nothing', async () => {
  const { session, requests, flush } = await withEdit()
  expect((await world().request('/trail/flush', 'POST')).body).toEqual({
    ok: true,
    result: 'woken',
    session: session.id,
  })
  await expect.poll(() => requests().map(noticesIn)).toEqual([ONCE])
  await expect.poll(async () => (await session.lens()).state).toBe('done')
  expect(await flush()).toMatchObject({ result: 'nothing' })
  expect((await session.prompt('continue')).notices).toEqual(ONCE)
  expect(await flush({ wakeup: false })).toMatchObject({
    ok: false,
    error: expect.stringContaining('wake: true or false'),
  })
  expect(await flush({ session: 'other' })).toEqual({ ok: false, error: 'That session is not bound.' })
})

test('/trail flush appends with no request, also to a stored session after a restart', async () => {
  const { session, requests, logged, flush } = await withEdit()
  expect((await session.command('/trail flush'))?.text).toContain('in the conversation')
  expect([await logged(), requests()]).toEqual([true, []])
  expect((await session.prompt('continue')).notices).toEqual(ONCE)

  await world().restart()
  session.write({ 'a.txt': 'newer\n' })
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(1)
  expect(await flush({ wake: false })).toMatchObject({ result: 'appended' })
  expect((await session.prompt('again')).notices).toHaveLength(2)
})

test('before the first turn nothing is appended, and the changes go with the first prompt', async () => {
  const { session, flush } = await withEdit(true)
  expect(await flush({ wake: false })).toMatchObject({ result: 'later' })
  expect((await session.prompt('continue')).notices).toEqual(ONCE)
  expect(await messagesBeforeFirstStep(session)).toEqual([])
})

test('sent during the final answer, it follows when the turn has ended', async () => {
  const session = await boundSession(world(), { 'a.txt': 'old\n' })
  const held = gate()
  await session.start('work', held.script)
  await held.reached
  session.write({ 'a.txt': 'new\n' })
  expect((await world().request('/trail/flush', 'POST', { session: session.id })).body).toMatchObject({
    result: 'later',
  })
  held.open()
  await expect.poll(() => noticesIn(world().model.requests.at(-1))).toEqual(ONCE)
})

test('paused, it records and holds until sent or resumed', async () => {
  await world().set({ trail: { paused: true } })
  const { session } = await withEdit()
  expect((await session.prompt('continue')).notices).toEqual([])
  expect((await session.command('/trail status'))?.text).toContain('paused, with 1 change waiting')
  await world().set({ trail: { paused: false } })
  expect((await session.prompt('continue')).notices).toEqual(ONCE)
})

test.each([{ flushWhenFull: true, maxEntries: 1 }, { flushIdleSec: 1 }])(
  'the trigger %o appends silently',
  async (trail) => {
    await world().set({ trail })
    const { requests, logged } = await withEdit()
    await expect.poll(logged).toBe(true)
    expect(requests()).toEqual([])
  },
)

test('returning to the dsh window appends only when that is switched on', async (context) => {
  const { session, requests, logged } = await withEdit()
  const { page, edits } = await openTab(context, world().dsh.url, { session: session.id })
  await edits.getByText('1 change waiting').waitFor()
  const comeBack = () =>
    Promise.all([
      page.waitForResponse(/tandem\/page/),
      page.evaluate(() => dispatchEvent(new Event('focus'))),
    ])
  await comeBack()
  session.write({ 'a.txt': 'newer\n' })
  await expect.poll(async () => (await session.trail()).pending[0]?.diff).toContain('+newer')
  expect(await logged()).toBe(false)
  await world().set({ trail: { flushOnDshFocus: true } })
  await comeBack()
  await expect.poll(async () => JSON.stringify(await session.events())).toContain('-old\\n+newer')
  expect(requests()).toEqual([])
})

test('the logs go to the chosen folder without being reported, and /trail recent lists the latest', async () => {
  const session = await boundSession(world(), { 'a.txt': 'old\n' })
  await world().set({ trail: { logDir: session.workspace } })
  session.write({ 'a.txt': 'new\n' })
  await expect
    .poll(() => session.read('trail.txt'))
    .toMatch(/^\d{4}-.* modified ".*a.txt" .*\n {4}@@.*\n {4}-old\n {4}\+new\n$/m)
  expect(
    JSON.parse(readFileSync(join(session.workspace, 'trail.jsonl'), 'utf8').trim().split('\n').at(-1)!),
  ).toMatchObject({ kind: 'modified', author: 'unknown' })

  session.write({ 'b.txt': 'b\n' })
  expect((await session.command('/trail recent 1'))?.text).toMatch(
    /^[\d :-]+created {2}b\.txt {2}\(author unknown\)$/,
  )
  expect((await session.command('/trail recent'))?.text.split('\n')).toHaveLength(2)
  expect(await session.command('/trail recent many')).toMatchObject({
    kind: 'error',
    text: expect.stringContaining('1 to 100'),
  })
  expect((await session.trail()).pending).toHaveLength(2)
})

test('the chip binds with one click, shows diffs as text, drops an entry and sends', async (context) => {
  const session = await world().session({ 'a.txt': 'old\n', 'b.txt': 'b\n' })
  const { page, edits, errors } = await openTab(context, world().dsh.url, { session: session.id })
  await edits.getByRole('button', { name: 'Share my edits' }).click()
  await edits.getByText('Watching your edits').waitFor()

  session.write({ 'a.txt': '<img src=x onerror=alert(1)>\n', 'b.txt': 'private\n' })
  await edits.getByRole('button', { name: '2 changes waiting' }).click()
  await edits.getByText('+<img src=x onerror=alert(1)>').waitFor()
  await edits.getByRole('button', { name: 'Drop b.txt' }).click()
  await edits.getByText('1 change waiting').waitFor()
  await page.keyboard.press('Escape')
  await edits.getByRole('button', { name: 'Send now' }).waitFor({ state: 'detached' })
  await page.keyboard.press('Enter')
  await edits.getByRole('button', { name: 'Send now' }).click()

  await page.getByText('Told the agent: 1 edit').waitFor()
  await expect
    .poll(() => noticesIn(world().model.requests.at(-1)))
    .toEqual([expect.stringContaining('+<img')])
  expect(JSON.stringify(world().model.requests.at(-1))).not.toContain('+private')
  await edits.getByRole('button', { name: 'Watching your edits' }).click()
  await edits.getByRole('button', { name: 'Stop watching' }).click()
  await edits.getByText('Share my edits').waitFor()
  expect(errors).toEqual([])
})

test('Settings records a hotkey and offers the Desktop', async (context) => {
  await world().session()
  const tab = await openTab(context, world().dsh.url)
  const card = await unfolded((await tab.openSettings())('trail'))
  const saved = async () => (await world().get('/settings')).settings.trail
  await card.getByLabel('Hotkey', { exact: true }).click()
  await tab.page.keyboard.press('Control+C')
  await card.getByRole('alert').getByText('Ctrl+C would stop working in every other program').waitFor()
  await card.getByLabel('Hotkey', { exact: true }).click()
  await tab.page.keyboard.press('Control+Alt+K')
  await expect.poll(saved).toMatchObject({ hotkey: 'Ctrl+Alt+K' })
  await card.getByLabel('Hotkey', { exact: true }).click()
  await tab.page.keyboard.press('k')
  await expect.poll(() => card.getByRole('alert').innerText()).toContain('“Hotkey” must be')
  await card.getByRole('button', { name: 'Clear' }).click()
  await card.getByRole('button', { name: 'Add the Desktop' }).click()
  await expect.poll(saved).toMatchObject({ hotkey: '', dirs: [join(world().dir, 'Desktop')] })
})
