// On a real X11 desktop, with real key presses.

import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { startDesk } from '../../rig/desk.ts'
import { openTab } from '../support/browser.ts'
import { needProgram } from '../support/programs.ts'
import {
  boundSession,
  call,
  delegate,
  gate,
  noticesIn,
  ownWorld,
  reportTakenUp,
  sharedWorld,
  shell,
} from '../support/world.ts'

const withoutDesktop = sharedWorld()

async function atDesk(context, files, { windowManager = true } = {}) {
  for (const program of ['xvfb', 'xdotool', 'openbox'] as const) needProgram(context, program)
  const desk = await startDesk({ windowManager })
  onTestFinished(desk.close)
  const world = await ownWorld({ env: { ...desk.env, DSH_PERMISSION_MODE: 'danger-full-access' } })
  const session = await boundSession(world, files)
  /** Types in an editor that shows `name`, and saves. */
  async function edit(name: string, text: string) {
    await desk.show('editor', `${name} — 编辑器`)
    await desk.press()
    session.write({ [name]: text })
  }
  const authors = async () =>
    Object.fromEntries(
      (await session.trail()).pending.map(({ path, author }) => [
        path.slice(session.workspace.length + 1),
        author,
      ]),
    )
  return { desk, world, session, edit, authors }
}

test.for([true, false])(
  'a change is the person’s only on evidence (window manager: %s)',
  async (windowManager, context) => {
    const { desk, world, session, edit, authors } = await atDesk(
      context,
      { '周报.txt': 'old\n', 'b.txt': 'b\n', 'c.txt': 'c\n' },
      { windowManager },
    )
    await edit('周报.txt', 'new\n')
    session.write({ 'b.txt': 'from a script\n' })
    await expect.poll(authors).toEqual({ '周报.txt': 'user', 'b.txt': 'unknown' })

    await desk.show('org.gnome.Nautilus', 'Home')
    await desk.press()
    renameSync(join(session.workspace, 'c.txt'), join(session.workspace, 'd.txt'))
    await expect.poll(authors).toMatchObject({ 'd.txt': 'user' })
    expect((await session.prompt('continue')).notices[0]).toContain('modified "周报.txt" (by the user)')
    expect(await world.health('trail')).toEqual({ state: 'on' })
  },
)

test('field cases 5 and 6: the agent’s shell and its formatter are never the person', async (context) => {
  const { desk, session, edit } = await atDesk(context, {
    'count.txt': '1\n',
    'a.ts': 'start\n',
    'package.json': JSON.stringify({ scripts: { fmt: 'node fmt.mjs' } }),
    'fmt.mjs': `import fs from 'node:fs'
      for (let pass = 1; pass <= 6; pass++) { await new Promise((go) => setTimeout(go, 1000)); fs.writeFileSync('a.ts', 'formatted ' + pass + '\\n') }`,
  })
  await desk.show('editor', 'a.ts — editor')
  await desk.press()
  const turn = await session.prompt('work', shell('echo 2 > count.txt'), shell('npm run fmt'))
  expect(session.read('count.txt')).toBe('2\n')
  expect(turn.notices).toEqual([
    expect.stringMatching(/1 file changed, while the agent's command "npm run fmt" was running: "a.ts"/),
  ])
  expect(turn.notices[0]).not.toMatch(/count\.txt|\(by the user\)|mention|do not tell/i)

  await edit('a.ts', 'mine\n')
  expect((await session.prompt('continue')).notices[1]).toMatch(
    /"a.ts" \(by the user\)\n.*\n-formatted 6\n\+mine\n/,
  )
})

test('a background job counts for as long as it runs, and only where it can write', async (context) => {
  const wait = (name) => `while [ ! -e ../${name} ]; do sleep 0.05; done`
  const { session, edit, authors, world } = await atDesk(context, { 'a.txt': 'a\n', 'b.txt': 'b\n' })
  await session.prompt(
    'work',
    shell(`${wait('go')}; echo job > out.txt; ${wait('stop')}`, { run_in_background: true }),
  )
  session.write({ '../go': '' })
  await expect.poll(() => session.read('out.txt')).toBe('job\n')
  await edit('a.txt', 'during\n')
  await expect.poll(authors).toEqual({ 'a.txt': 'user' })

  // The job's end wakes the agent, which hears of a.txt then.
  session.write({ '../stop': '' })
  await expect
    .poll(() => noticesIn(world.model.requests.at(-1)))
    .toEqual([expect.stringContaining('+during')])
  await sleep(500)
  await edit('b.txt', 'after\n')
  await expect.poll(authors).toEqual({ 'b.txt': 'user' })
})

test('away or locked, changes are only named, unless a dsh tab is in use', async (context) => {
  const { desk, world, session, authors } = await atDesk(context, {
    'read.txt': 'old\n',
    'other.txt': 'old\n',
  })
  await session.prompt('look', call('read', { file_path: 'read.txt' }))
  await desk.press()
  await desk.startScreenSaver()
  session.write({ 'other.txt': 'while locked\n' })
  expect((await session.command('/trail recent'))?.text).toMatch(
    /1 file changed in the background.*other\.txt/,
  )

  await world.set({ trail: { humanWindowSec: 2 } })
  await desk.press()
  await sleep(2200)
  session.write({ 'read.txt': 'synced\n', 'other.txt': 'synced\n' })
  await expect
    .poll(async () => (await session.trail()).pending)
    .toMatchObject([{ omission: 'background' }, { omission: 'background' }])
  expect((await session.prompt('continue')).notices).toEqual([
    expect.stringContaining(
      '2 files changed in the background, while no one was at the computer: "read.txt", "other.txt"\n<',
    ),
  ])

  const tab = await openTab(context, world.dsh.url, { session: session.id })
  await tab.panel.waitFor()
  await Promise.all([
    tab.page.waitForResponse((response) => response.request().postData()?.includes('"input"') ?? false),
    tab.page.mouse.move(400, 200),
  ])
  session.write({ 'other.txt': 'from afar\n' })
  await expect.poll(authors).toMatchObject({ 'other.txt': 'unknown' })
})

test('the hotkey wakes the agent, or only appends; it is held only while a session is bound; a conflict is reported', async (context) => {
  const { desk, world, session, edit } = await atDesk(context, { 'a.txt': 'v0\n' })
  await edit('a.txt', 'v1\n')
  await desk.press('Num_Lock')
  await desk.press('ctrl+alt+a')
  await expect
    .poll(() => world.model.requests.map(noticesIn))
    .toEqual([[expect.stringMatching(/sent them for you to look at now[^]*-v0\n\+v1/)]])

  await world.set({ trail: { hotkey: 'Shift+F2', hotkeyWake: false } })
  await edit('a.txt', 'v2\n')
  await sleep(800)
  await desk.press('shift+F2')
  await expect.poll(async () => JSON.stringify(await session.events())).toContain('+v2')
  expect(world.model.requests).toHaveLength(1)

  const rival = await ownWorld({ env: desk.env })
  await rival.set({ trail: { hotkey: 'Shift+F2' } })
  await boundSession(rival)
  await expect
    .poll(() => rival.health('trail'))
    .toEqual({ state: 'degraded', reason: expect.stringContaining('Shift+F2 is taken') })
  await session.command('/trail unbind')
  await expect
    .poll(
      async () => (
        await rival.set({ trail: { hotkey: '' } }),
        await rival.set({ trail: { hotkey: 'Shift+F2' } }),
        rival.health('trail')
      ),
    )
    .toEqual({ state: 'on' })
})

test('field case 7: with no desktop, health says so, and authors are another session or unknown', async () => {
  const world = withoutDesktop()
  const x = await boundSession(world, { 'plan.md': 'one\n' })
  const y = await world.session({}, { workspace: x.workspace })
  expect(await world.health('trail')).toEqual({
    state: 'degraded',
    reason: expect.stringMatching(/cannot tell who.*no display/),
  })

  await y.prompt(
    'append',
    call('read', { file_path: 'plan.md' }),
    call('write', { file_path: 'plan.md', content: 'one\ntwo\n' }),
  )
  await x.prompt('continue')
  x.write({ 'plan.md': 'one\ntwo\nthree\n' })
  expect((await x.prompt('continue')).notices).toEqual([
    expect.stringMatching(/"plan.md" \(by another session\)[^]*\+two/),
    expect.stringMatching(/"plan.md" \(changed outside this conversation, unknown author\)[^]*\+three/),
  ])
})

test('writes by a subagent and by nested code-mode calls are the agent’s own', async () => {
  const world = withoutDesktop()
  const parent = await boundSession(world)
  const write = call('write', { file_path: 'sub.txt', content: 'by the subagent\n' })
  await parent.prompt('delegate', delegate(world, { prompt: 'write it' }, write))
  await reportTakenUp(parent)
  expect(parent.read('sub.txt')).toBe('by the subagent\n')
  expect((await parent.prompt('continue')).notices).toEqual([])

  const coder = await boundSession(world, { 'a.txt': 'one\ntwo\nthree\n' }, { preset: 'code' })
  const code = `await tools.read({ file_path: 'a.txt' }); await tools.edit({ file_path: 'a.txt', old_string: 'three', new_string: 'agent' })`
  const held = gate(call('run_code', { description: 'Edit', code }))
  const turn = await coder.start('work', held.script)
  await held.reached
  coder.write({ 'a.txt': 'mine\ntwo\nthree\n' })
  held.open()
  const { notices } = await turn.ended()
  expect(readFileSync(join(coder.workspace, 'a.txt'), 'utf8')).toBe('mine\ntwo\nagent\n')
  expect(notices).toEqual([expect.stringContaining('-one\n+mine\n two\n agent\n')])
})
