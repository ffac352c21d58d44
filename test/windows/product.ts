// Run by scripts/check-windows.ts under Wine: the real dsh with the packed bundle, against a scripted model.

import assert from 'node:assert/strict'
import { mkdtempSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { writeFiles, type Files } from '../../rig/files.ts'
import { selectModel, startProvider } from '../../rig/provider.ts'
import { run } from '../../rig/run.ts'
import { noticesIn, type Session } from '../../rig/session.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { waitFor } from '../../rig/wait.ts'
import { call, createWorld, isolatedEnv } from '../../rig/world.ts'
import { docx, pdfPages } from '../support/documents.ts'
import { colourAt, picturesIn, png } from '../support/pictures.ts'
import { ALT, CTRL, openNotepad, press, SHIFT } from './person.ts'

// The script has installed the bundle in a home beside this folder.
process.env.TEMP = dirname(import.meta.dirname)
const world = await createWorld({ prepare: (home) => renameSync(join(process.env.TEMP!, 'home'), home) })
const eye = await startProvider(world, 'eye')
// Otherwise a change that follows no key for a while is taken for a program's, and left out.
await world.set({ trail: { humanWindowSec: 600 }, vision: { model: 'eye/m' } })

const newSession = (files: Files) => world.session(files, { workspace: mkdtempSync('E:\\我的 Project-') })

async function sharedSession(files: Files) {
  const session = await newSession(files)
  await session.command('/trail bind')
  await waitFor('the baselines', async () => (await session.trail()).ready)
  press(SHIFT)
  return session
}

/** Repeats an assertion until it holds. */
async function eventually(check: () => unknown) {
  const holds = () =>
    Promise.resolve()
      .then(check)
      .then(
        () => true,
        () => false,
      )
  await waitFor('it', holds, { interval: 100 }).catch(check)
}

/** Waits until just these changes are pending, each as "kind name diff". */
const pendingIs = (session: Session, ...expected: RegExp[]) =>
  eventually(async () => {
    const found = (await session.trail()).pending
      .map(({ kind, path, diff = '' }) => `${kind} ${path.replace(`${session.workspace}\\`, '')} ${diff}`)
      .toSorted()
    assert.equal(found.length, expected.length, JSON.stringify(found))
    expected.forEach((pattern, index) => assert.match(found[index], pattern))
  })

await test('an edit in a Chinese folder on another drive reaches the model as a diff, once', async () => {
  const session = await sharedSession({ '文档/周报.txt': '第一行\r\nold\r\n' })
  session.write({ '文档/周报.txt': '第一行\r\nnew\r\n' })
  await pendingIs(session, /^modified 文档\\周报\.txt [^]*-old\r?\n\+new/)
  const { notices } = await session.prompt('continue')
  assert.equal(notices.length, 1)
  assert.match(notices[0], /文档[\\/]周报\.txt[^]*-old\r?\n\+new/)
  assert.deepEqual((await session.prompt('again')).notices, notices)
})

await test("the agent's own writes are not told back, however it spells their paths, and the lens follows", async () => {
  const session = await sharedSession({ 'Docs/Plan.md': 'v1\n', 'mine.txt': 'old\n' })
  const respelled = `${session.workspace.toLowerCase().replaceAll('\\', '/')}/docs/PLAN.md`
  await session.prompt(
    'write the plan',
    call('read', { file_path: respelled }),
    call('edit', { file_path: respelled, old_string: 'v1', new_string: 'v2' }),
    call('write', { file_path: 'DOCS\\新建.txt', content: 'made\n' }),
  )
  assert.deepEqual([session.read('Docs/Plan.md'), session.read('Docs/新建.txt')], ['v2\n', 'made\n'])
  const lens = await session.lens()
  assert.equal(lens.state, 'done')
  assert.match(JSON.stringify(lens.steps), /新建\.txt/)
  session.write({ 'mine.txt': 'new\n' })
  await pendingIs(session, /^modified mine\.txt/)
  assert.doesNotMatch((await session.prompt('continue')).notices.join(), /plan\.md|新建/i)
})

await test('a change of letter case alone is a rename', async () => {
  const session = await sharedSession({ 'readme.md': 'text\n' })
  // In one step, Wine 8 would leave the name as it is.
  renameSync(join(session.workspace, 'readme.md'), join(session.workspace, 'between'))
  renameSync(join(session.workspace, 'between'), join(session.workspace, 'README.md'))
  await pendingIs(session, /^renamed README\.md/)
})

await test('an atomic save is one change, and so is the next', async () => {
  const session = await sharedSession({ 'a.txt': 'v0\n' })
  for (const version of ['v1', 'v2']) {
    session.write({ 'a.txt.tmp': `${version}\n` })
    renameSync(join(session.workspace, 'a.txt.tmp'), join(session.workspace, 'a.txt'))
    await pendingIs(session, new RegExp(`^modified a\\.txt [^]*-v0\\n\\+${version}`))
  }
})

await test('a docx that is saved as Word saves it reaches the model as a diff of its text', async () => {
  const session = await sharedSession({ '合同.docx': docx('甲方', '三十天') })
  const path = (name: string) => join(session.workspace, name)
  session.write({ '~$合同.docx': 'owner', '~WRD0001.tmp': docx('甲方', '六十天') })
  renameSync(path('合同.docx'), path('~WRL0002.tmp'))
  renameSync(path('~WRD0001.tmp'), path('合同.docx'))
  rmSync(path('~WRL0002.tmp'))
  await pendingIs(session, /^modified 合同\.docx [^]*-三十天\n\+六十天/)
  assert.match((await session.prompt('continue')).notices.join(), /合同\.docx[^]*-三十天\n\+六十天/)
})

await test("a turn's edit is undone around mine", async () => {
  const session = await newSession({ '周报.txt': '一\r\n二\r\n三\r\n' })
  const [path, file] = [`/review?session=${session.id}`, { file_path: '周报.txt' }]
  await world.get(`${path}&wait=1`)
  await session.prompt(
    'edit',
    call('read', file),
    call('edit', { ...file, old_string: '一', new_string: '头' }),
  )
  await world.get(path)
  session.write({ '周报.txt': session.read('周报.txt').replace('三', '尾') })
  const { body } = await world.request('/review/undo', 'POST', { session: session.id, turn: 1 })
  assert.deepEqual([body.conflicts, session.read('周报.txt')], [[], '一\r\n二\r\n尾\r\n'])
})

await test('an edit made with its file open in front is mine, and the hotkey sends it', async (context) => {
  const session = await sharedSession({ '周报.txt': 'v0\n' })
  await session.prompt('hello')
  await openNotepad(context, join(session.workspace, '周报.txt'))
  press(SHIFT)
  session.write({ '周报.txt': 'v1\n' })
  await pendingIs(session, /^modified 周报\.txt/)
  assert.equal((await session.trail()).pending[0].author, 'user')
  assert.deepEqual(await world.health('trail'), { state: 'on' })

  const before = world.model.requests.length
  press(CTRL, ALT, 0x41)
  const request = await waitFor('the hotkey to wake the agent', () => world.model.requests[before])
  assert.match(noticesIn(request).join(), /sent them for you to look at now[^]*-v0\n\+v1/)
})

await test('media is served in ranges, by any spelling of its path, and other files are not', async () => {
  const { workspace } = await newSession({ '片段/a 片.MP4': '0123456789', '.env': 'A=1' })
  const file = join(workspace, '片段/a 片.MP4')
  async function get(path: string) {
    const address = `${world.dsh.url}/tandem/media?${new URLSearchParams({ path })}`
    const response = await signedFetch(address, { headers: { range: 'bytes=2-4' } })
    return [response.status, await response.text()]
  }
  for (const path of [file, file.toLowerCase(), file.replaceAll('\\', '/')])
    assert.deepEqual(await get(path), [206, '234'], path)
  assert.equal((await get(join(workspace, '.env')))[0], 404)
})

await test('vision reads a picture and a PDF, and nothing on another drive', async () => {
  const session = await newSession({
    '图片/红.png': await png('#f00'),
    '报告.pdf': pdfPages(['0 0 1 rg 0 0 300 200 re f']),
  })
  writeFiles('C:\\elsewhere', { 'a.png': await png('#0f0') })
  eye.answers.push({ text: 'A red box.' }, { text: 'A blue page.' })
  const { results } = await session.prompt(
    'look',
    ...[join(session.workspace.toLowerCase(), '图片\\红.PNG'), '.\\报告.pdf', 'C:\\elsewhere\\a.png'].map(
      (path) => call('vision_describe', { path }),
    ),
  )
  assert.match(results[0], /A red box/)
  assert.match(results[1], /A blue page/)
  assert.match(results[2], /outside/)
  const colours = await Promise.all(eye.sideRequests.flatMap(picturesIn).map((each) => colourAt(each)))
  assert.deepEqual(colours, ['red', 'blue'])
})

await test('a look blacks out the window with an excluded title, and not one without a title', async (context) => {
  const session = await newSession({ '密码 🔑.txt': '', 'plan.txt': '' })
  await selectModel(world, session, 'eye')
  const secret = await openNotepad(context, join(session.workspace, '密码 🔑.txt'), 50)
  const other = await openNotepad(context, join(session.workspace, 'plan.txt'), 550)
  await world.set({
    bridge: { enabled: true, session: session.id },
    screen: { enabled: true, intervalSec: 3600 },
  })

  /** The colours in the middle of the two windows, in the picture that the model gets. */
  async function look() {
    secret.place()
    other.place()
    const { body } = await world.request('/screen/look', 'POST', {})
    assert.equal(body.error, undefined)
    const [picture] = picturesIn(eye.sideRequests.findLast((each) => picturesIn(each).length > 0))
    return Promise.all([0.25, 0.75].map((x) => colourAt(picture, x, 0.4)))
  }

  // Only this first look may be repeated, until both windows are drawn.
  const { exclude } = (await world.get<any>('/settings')).settings.screen
  await world.set({ screen: { exclude: ['nothing that is open'] } })
  await eventually(async () => assert.deepEqual(await look(), ['white', 'white']))
  await world.set({ screen: { exclude } })
  assert.deepEqual(await look(), ['black', 'white'])
  other.removeTitle()
  const { displays } = await world.get<any>('/screen/displays')
  assert.match(displays[0].id, / #\w{6}$/)
  await world.set({ screen: { display: displays[0].id } })
  assert.deepEqual(await look(), ['black', 'white'])
  await world.set({ screen: { exclude: ['notepad.exe'] } })
  assert.deepEqual(await look(), ['black', 'black'])
})

await test('doctor finds dsh behind its .cmd file, the running host, the desktop and the display', async () => {
  const bin = join(world.dir, 'bin')
  writeFiles(bin, { 'dsh.cmd': `@node "${process.env.TANDEM_DSH}" %*\r\n` })
  const cli = join(world.home, 'profiles/web/node_modules/dsh-tandem/lib/cli.js')
  const output = await run(process.execPath, [cli, 'doctor', '--json'], {
    env: { ...isolatedEnv(world.dir), DSH_HOME: world.home.toLowerCase(), PATH: bin },
  })
  const { checks } = JSON.parse(output.slice(output.indexOf('{')))
  const detailOf = (name: string) => checks.find(({ check }) => check === name).detail
  assert.deepEqual(
    checks.filter(({ status }) => status !== 'ok').map(({ check }) => check),
    ['pnpm', 'ffmpeg'],
  )
  assert.equal(detailOf('dsh'), world.dsh.host.version)
  assert.ok(detailOf('host').startsWith(`${world.dsh.url}, pid ${world.dsh.pid},`))
  assert.match(detailOf('desktop'), /^windows:/)
  assert.match(detailOf('capture'), /1000×700/)
})

// The script removes the files, once no program holds them.
await world.dsh.stop()
for (const model of [eye, world.model]) model.close()
