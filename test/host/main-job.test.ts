import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startDsh } from '../../rig/dsh.ts'
import { chosenHost, installPinned } from '../../rig/hosts.ts'
import { run } from '../../rig/run.ts'
import { openTab } from '../support/browser.ts'
import { startDunst } from '../support/bus.ts'
import { tandem } from '../support/cli.ts'
import { docx, pdf } from '../support/documents.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { needNewHost } from '../support/hosts.ts'
import { bridged } from '../support/pet.ts'
import { picturesIn, png } from '../support/pictures.ts'
import { needProgram } from '../support/programs.ts'
import { addProvider } from '../support/providers.ts'
import {
  boundSession,
  call,
  copyInstallation,
  gate,
  isolatedEnv,
  noticesIn,
  ownWorld,
} from '../support/world.ts'

/** As a person does it, in the page. */
async function mainJob(context, world) {
  const session = await world.session({ 'plan.md': 'Budget: 4,000\n' })
  const tab = await openTab(context, world.dsh.url, { session: session.id, isExpanded: true })
  await tab.edits.getByRole('button', { name: 'Share my edits' }).click()
  await expect.poll(session.trail).toMatchObject({ ready: true })
  session.write({ 'plan.md': 'Budget: 5,500\n' })
  await tab.edits.getByText('1 change waiting').waitFor()

  const answer = gate()
  world.replies.push(call('read', { file_path: 'plan.md' }), answer.script)
  await tab.send('continue')
  await answer.reached
  expect(noticesIn(world.model.requests.at(-2))).toEqual([
    expect.stringContaining('-Budget: 4,000\n+Budget: 5,500'),
  ])
  await tab.panel.getByText('Read plan.md').waitFor()
  expect((await session.lens()).state).toBe('working')
  answer.open()
  await tab.panel.getByText('100%').waitFor()
  expect(tab.errors).toEqual([])
  return session
}

test('I share, edit a file and send "continue": the model has the diff, and the panel follows', async (context) => {
  const world = await ownWorld()
  await mainJob(context, world)
  expect(await world.get('/health')).toMatchObject({ problems: [] })
})

test("in dsh's single executable, the main job and every helper process run", async (context) => {
  needNewHost(context, 'rc.8 has no executable.')
  const dunst = await startDunst(context)
  const world = await ownWorld({ host: await installPinned('executable'), env: dunst.env })
  const eye = await addProvider(world, 'eye')
  const session = await mainJob(context, world)

  session.write({ 'a.png': await png(), 'letter.docx': docx('亲爱的读者'), 'scan.pdf': pdf('Invoice 7') })
  await expect
    .poll(async () => (await session.trail()).pending.map(({ diff }) => diff).join())
    .toMatch(/^(?=[^]*亲爱的读者)(?=[^]*Invoice 7)/)
  const { results } = await session.prompt(
    'look',
    call('vision_describe', { path: 'a.png' }),
    call('notify_user', { title: 'From the executable', body: 'Hello' }),
  )
  expect(results.at(-2)).toContain('Account 1')

  // The desktop helper holds the hotkey.
  await dunst.desk.press()
  await world.set({ trail: { hotkeyWake: false } })
  session.write({ 'plan.md': 'Budget: 6,000\n' })
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(1)
  await dunst.desk.press('ctrl+alt+a')
  await expect.poll(async () => JSON.stringify(await session.events())).toContain('+Budget: 6,000')

  expect((await world.request('/notify/test', 'POST', {})).body).toMatchObject({ results: [{ ok: true }] })
  expect(await dunst.shown()).not.toEqual([])

  await bridged(world)
  await world.set({ screen: { enabled: true, intervalSec: 3600, exclude: [] } })
  expect((await world.request('/screen/look', 'POST', {})).body).toMatchObject({ ok: true })
  expect([...eye.sideRequests, ...world.model.sideRequests].flatMap(picturesIn)).toHaveLength(2)
  for (const feature of ['trail', 'vision', 'screen'])
    expect(await world.health(feature)).toEqual({ state: 'on' })
})

test(
  'a home made on rc.8, with our notices in it, opens and goes on in the newer host',
  { timeout: 600_000 },
  async (context) => {
    needNewHost(context, 'It starts on rc.8 and moves to the newer host.')
    const world = await ownWorld({ host: await installPinned('oldest') })
    const session = await boundSession(world, { 'a.txt': 'one\n' })
    await session.edit({ 'a.txt': 'two\n' })
    await world.request('/notes', 'POST', { session: session.id, text: 'Mind the tone' })
    const before = await session.prompt('continue', call('read', { file_path: 'a.txt' }))
    expect(before.notices).toHaveLength(2)
    await session.edit({ 'a.txt': 'three\n' })
    await session.command('/trail flush')

    await world.restart('SIGTERM', () => session.write({ 'a.txt': 'four\n' }), chosenHost())
    expect((await world.get<any>('/bridge/sessions')).sessions).toMatchObject([{ id: session.id }])
    expect(await session.lens()).toMatchObject({ done: 'Read a.txt' })
    await expect.poll(async () => (await session.trail()).pending).toHaveLength(1)
    expect(await session.prompt('go on')).toMatchObject({
      outcome: 'completed',
      notices: [
        ...before.notices,
        expect.stringContaining('+three'),
        expect.stringContaining('-three\n+four'),
      ],
    })
    expect(await world.get('/health')).toMatchObject({ problems: [] })
  },
)

test('a library that does not load makes its feature degraded, and the reason is the true one', async () => {
  const modules = (home) => join(home, 'profiles/web/node_modules')
  const world = await ownWorld({
    prepare(home) {
      for (const name of ['sharp', 'saxes']) rmSync(join(modules(home), name), { recursive: true })
      // With none at all, rc.8's own would be found.
      writeFiles(modules(home), { 'sharp/package.json': '{}' })
    },
  })
  await addProvider(world, 'eye')
  const session = await boundSession(world, { 'a.png': await png() })
  session.write({ 'letter.docx': docx('Hello') })
  await expect.poll(session.trail).toMatchObject({ pending: [{ omission: 'no-reader' }] })
  const { results } = await session.prompt('look', call('vision_describe', { path: 'a.png' }))
  expect(results[0]).toMatch(/library does not load.*sharp/)
  expect(await world.health('vision')).toMatchObject({
    state: 'degraded',
    reason: expect.stringContaining('sharp'),
  })
  expect(await world.health('trail')).toMatchObject({
    state: 'degraded',
    reason: expect.stringContaining('saxes'),
  })
  expect((await tandem(world.home, ['doctor'])).out).toMatch(/✗ libraries.*sharp/)
})

test('the command line reaches a dsh that serves TLS', async (context) => {
  needNewHost(context, 'rc.8 has no TLS.')
  const dir = tempDir()
  const [cert, key] = [join(dir, 'cert.pem'), join(dir, 'key.pem')]
  const subject = ['-subj', '/CN=desk.example', '-days', '2', '-out', cert, '-keyout', key]
  await run(needProgram(context, 'openssl'), ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject])
  const home = join(dir, 'home')
  copyInstallation(home)
  const args = ['--tls-cert', cert, '--tls-key', key]
  const dsh = await startDsh({ home, cwd: dir, env: isolatedEnv(dir), args, staysSignedOut: true })
  onTestFinished(() => dsh.stop('SIGKILL').then(() => {}))

  await expect
    .poll(async () => (await tandem(home, ['flush', '--json'])).json)
    .toEqual({ ok: true, result: 'nothing' })
  expect((await tandem(home, ['doctor', '--json'])).json.checks).toEqual(
    expect.arrayContaining([
      { check: 'host', status: 'ok', detail: expect.stringContaining('https://127.0.0.1') },
      { check: 'dsh', status: 'ok', detail: dsh.host.version },
    ]),
  )
})
