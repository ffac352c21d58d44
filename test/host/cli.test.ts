import { existsSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { run } from '../../rig/run.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { tandem } from '../support/cli.ts'
import { pdfPages } from '../support/documents.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { isOldHost } from '../support/hosts.ts'
import { picturesIn, png, sizeOf } from '../support/pictures.ts'
import { addProvider } from '../support/providers.ts'
import { boundSession, gate, isolatedEnv, ownWorld, sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const cli = (args: string[], options?) => tandem(world().home, args, options)
const findings = (json, status) => json.checks.filter((each) => each.status === status)

test('the installed bin finds its own home, and has a version, help in both languages and clear refusals', async () => {
  const bin = join(world().home, 'profiles/web/node_modules/.bin/dsh-tandem')
  expect(await run(bin, ['--version'])).toBe(`${manifest.version}\n`)
  expect(await run(bin, ['flush'], { env: isolatedEnv(tempDir()) })).toBe('No changes are waiting.\n')
  expect((await cli(['--help'])).out).toMatch(
    /up \[PORT\][^]*doctor[^]*vision[^]*flush[^]*export[^]*purge[^]*import/,
  )
  expect((await cli(['vision', '-h'], { env: { LANG: 'zh_CN.UTF-8' } })).out).toMatch(/^用法[^]*--dry-run/)
  for (const [args, cause] of [
    [['constructor'], 'There is no command'],
    [['doctor', '--loud'], "Unknown option '--loud'"],
    [['flush', 'now'], 'one argument too many'],
    [['up', '99999'], 'PORT must be a whole number'],
    [['vision'], 'Name at least one file'],
    [['vision', 'a.png', '--preset', 'poem'], '--preset must be one of'],
  ] as const)
    expect(await cli([...args])).toMatchObject({ code: 2, out: '', err: expect.stringContaining(cause) })
  expect(await cli(['doctor', '--profile', '../x', '--json'])).toMatchObject({ code: 1, json: { ok: false } })
})

test("flush does the hotkey's job", async () => {
  const session = await boundSession(world(), { 'a.txt': 'old\n' })
  session.write({ 'a.txt': 'new\n' })
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(1)
  expect((await cli(['flush', '--json'])).json).toEqual({ ok: true, result: 'woken', session: session.id })
  await expect.poll(() => JSON.stringify(world().model.requests.at(-1))).toContain('+new')
})

test("vision takes the seed's flags, and prints the answer alone", async () => {
  const [eye, cwd] = [await addProvider(world(), 'eye'), tempDir()]
  const other = await addProvider(world(), 'other')
  writeFiles(cwd, { '图 1.png': await png('#f00', 900, 600), 'a.pdf': pdfPages(['', '', '']) })
  const ask = (...args) => cli(['vision', '图 1.png', ...args], { cwd })
  expect(await ask('-p', 'What?', '--max-side', '300')).toMatchObject({ code: 0, out: 'Account 1\n' })
  expect(await sizeOf(picturesIn(eye.sideRequests[0])[0])).toBe('300×200')
  expect((await ask('--prompt=What?', '--max-side=300', '--json')).json).toMatchObject({
    text: 'Account 1',
    cached: true,
    model: 'eye/m',
  })
  expect((await ask('-p', 'What?', '--max-side', '300', '--no-cache')).out).toBe('Account 2\n')

  other.answers.push({ text: `\x1b[2J${'word '.repeat(99)}` })
  const { out } = await ask(
    'a.pdf',
    '--pages',
    '2-3',
    '--preset',
    'ocr',
    '--model',
    'other/m',
    '--max-chars',
    '20',
  )
  expect([out.split('\n')[0], picturesIn(other.sideRequests[0]).length]).toEqual(['[2Jword word word …', 3])
  eye.answers.push({ status: 500 }, gate().script)
  expect(await ask('--retries', '0')).toMatchObject({ code: 1, out: '', err: expect.stringContaining('500') })
  expect((await ask('--timeout', '500')).err).toContain('timed out after 0.5 seconds')
})

test("vision's root is the current folder, and nothing widens pinned roots", async () => {
  await addProvider(world(), 'eye')
  const [cwd, other, third] = [tempDir(), tempDir(), tempDir()]
  for (const dir of [cwd, other]) writeFiles(dir, { 'a.png': await png() })
  async function allows(dir, env = {}) {
    const codes = await Promise.all(
      [[], ['--dry-run']].map(
        async (more) => (await cli(['vision', join(dir, 'a.png'), ...more], { cwd, env })).code,
      ),
    )
    expect(codes[0]).toBe(codes[1])
    return codes[0] === 0
  }
  expect([
    await allows(cwd),
    await allows(other),
    await allows(other, { MYDSH_VISION_EXTRA_ROOTS: [third, other].join(delimiter) }),
  ]).toEqual([true, false, true])
  expect([
    await allows(cwd, { MYDSH_VISION_ROOTS: other }),
    await allows(other, { MYDSH_VISION_ROOTS: other }),
  ]).toEqual([false, true])
  await world().set({ vision: { roots: [other] } })
  expect([
    await allows(cwd, { MYDSH_VISION_ROOTS: cwd, MYDSH_VISION_EXTRA_ROOTS: cwd }),
    await allows(cwd),
    await allows(other),
  ]).toEqual([false, false, true])
  expect(readFileSync(join(world().home, 'tandem/logs/vision.jsonl'), 'utf8')).toMatch(
    /"via":"command".*"outcome":"refused"/,
  )
})

test('doctor is content with a sound installation, and gives each fault its fix, also with dsh stopped', async () => {
  const own = await ownWorld()
  const sound = await tandem(own.home, ['doctor', '--json'])
  expect([sound.code, findings(sound.json, 'problem')]).toEqual([0, []])
  expect(findings(sound.json, 'ok')).toEqual(
    expect.arrayContaining([
      { check: 'dsh', status: 'ok', detail: own.dsh.host.version },
      { check: 'lens', status: 'ok', detail: 'on' },
    ]),
  )
  expect(findings(sound.json, 'note').map(({ check }) => check)).toContain('desktop')
  // The default model of newer hosts takes images.
  expect(findings(sound.json, isOldHost() ? 'note' : 'ok').map(({ check }) => check)).toContain(
    'vision model',
  )
  expect(findings(sound.json, 'note')).toContainEqual(
    expect.objectContaining({
      check: 'notify',
      detail: 'needs setting up',
      fix: expect.stringContaining('add a phone push'),
    }),
  )
  await addProvider(own, 'eye')

  await own.dsh.stop('SIGKILL')
  const profile = JSON.parse(readFileSync(join(own.home, 'profiles/web/package.json'), 'utf8'))
  profile.dependencies['dsh-aiwatch'] = '1'
  profile.dsh.profile.bundles.pop()
  writeFiles(own.home, {
    'profiles/web/package.json': JSON.stringify(profile),
    'profiles/web/node_modules/@deepseek-ai/dsh-tools/package.json': '{}',
    'tandem/trail.db': 'not a database, though long enough to have a header',
    'tandem/settings.json': '{"lens": {"size": "huge"}}',
  })
  const { code, json } = await tandem(own.home, ['doctor', '--json'], { env: { PATH: tempDir() } })
  expect([code, findings(json, 'problem').map(({ check }) => check)]).toEqual([
    1,
    ['bundle', 'settings', 'data', 'duplicates'],
  ])
  expect(findings(json, 'note').map(({ check }) => check)).toEqual([
    'pnpm',
    'old plugins',
    'host',
    'desktop',
    'ffmpeg',
  ])
  expect(json.checks.filter(({ status, fix }) => status !== 'ok' && !fix)).toEqual([])
  expect((await tandem(own.home, ['doctor'])).out).toMatch(
    /✗ settings .*lens\.size must be[^]*✓ vision model eye\/m[^]*4 problems/,
  )
})

test('with dsh stopped, a command says how to start it, and a dry run still works', async () => {
  const [own, cwd] = [await ownWorld(), tempDir()]
  await own.dsh.stop('SIGKILL')
  writeFiles(cwd, { 'tall.png': await png('#f00', 800, 3000), 'bad.png': 'no' })
  for (const args of [['flush'], ['vision', 'tall.png']])
    expect(await tandem(own.home, args, { cwd })).toMatchObject({
      code: 1,
      err: expect.stringContaining('Start one with "dsh web" or "dsh-tandem up"'),
    })
  const { json } = await tandem(own.home, ['vision', 'tall.png', '--dry-run', '--json', '-p', 'What?'], {
    cwd,
  })
  expect(json).toMatchObject({ ok: true, dryRun: true, prompt: 'What?', files: [{ pictures: [{}, {}, {}] }] })
  expect(await tandem(own.home, ['vision', 'bad.png', '--dry-run'], { cwd })).toMatchObject({
    code: 1,
    err: expect.stringContaining('bad.png: Its content is not'),
  })
})

test('export holds everything but the token; purge asks, waits for dsh to stop, and names what dsh keeps', async () => {
  const [own, dir] = [await ownWorld(), tempDir()]
  await own.set({ persona: { text: '叫我老板' }, trail: { logDir: dir }, lessons: { file: 'AGENTS.md' } })
  const session = await boundSession(own, { 'a.txt': 'old words\n', 'AGENTS.md': 'Mine.\n' })
  await own.request('/notes', 'POST', { session: session.id, text: 'a "note"' })
  const picture = await png()
  await signedFetch(`${own.dsh.url}/tandem/vision/pasted?session=${session.id}`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: picture,
  })
  await session.prompt(
    'go',
    { calls: [{ name: 'bash', args: { command: 'nodejs20 a.mjs', description: 'Run' } }] },
    { calls: [{ name: 'read', args: { file_path: 'b.txt' } }] },
    { calls: [{ name: 'read', args: { file_path: 'a.txt' } }] },
  )
  session.write({ 'a.txt': 'new words\n' })
  await expect.poll(() => existsSync(join(dir, 'trail.txt'))).toBe(true)
  await expect.poll(() => session.read('AGENTS.md')).toContain('dsh-tandem:begin')
  writeFiles(dir, { 'mine.txt': 'mine' })

  const { json, out } = await tandem(own.home, ['export'])
  expect(json.files).toMatchObject({
    'settings.json': { text: expect.stringContaining('叫我老板') },
    'tandem.db': { tables: { notes: [{ text: 'a "note"' }] } },
    'trail.db': {
      tables: { texts: expect.arrayContaining([expect.objectContaining({ text: 'old words\n' })]) },
    },
    [join(dir, 'trail.txt')]: { text: expect.stringContaining('new words') },
  })
  expect(Object.values(json.files)).toContainEqual({ base64: picture.toString('base64') })
  expect(out).not.toContain(
    JSON.parse(readFileSync(join(own.home, `tandem/hosts/${own.dsh.pid}.json`), 'utf8')).token,
  )
  const file = join(dir, 'all.json')
  expect([
    (await tandem(own.home, ['export', file])).code,
    (await tandem(own.home, ['export', file])).code,
    statSync(file).mode & 0o77,
  ]).toEqual([0, 1, 0])

  expect((await tandem(own.home, ['purge', '--yes'])).err).toContain('Stop it first')
  // As for a dsh without a web page.
  rmSync(join(own.home, 'tandem/hosts'), { recursive: true })
  expect((await tandem(own.home, ['purge', '--yes'])).err).toContain('Stop it first')
  await own.restart('SIGTERM', async () => {
    symlinkSync(dir, join(own.home, 'tandem/linked'), 'junction')
    writeFiles(own.home, {
      [`tandem/hosts/${process.pid}.json`]: JSON.stringify({
        url: own.dsh.url,
        pid: process.pid,
        token: 'stale',
      }),
      'tandem/settings.json': JSON.stringify({ trail: { logDir: dir }, lens: { enabled: 'wrong' } }),
    })
    for (const input of ['', 'no\n'])
      expect(await tandem(own.home, ['purge'], { input })).toMatchObject({
        code: 1,
        err: expect.stringContaining('Nothing was deleted'),
      })
    expect((await tandem(own.home, ['purge'], { input: 'y\n' })).out).toMatch(
      /dsh still keeps:\n.*sessions.*\n.*attachments/,
    )
    expect([join(own.home, 'tandem'), join(dir, 'trail.txt'), join(dir, 'mine.txt')].map(existsSync)).toEqual(
      [false, false, true],
    )
    expect(session.read('AGENTS.md')).toBe('Mine.\n')
  })
  expect((await session.prompt('still here?')).outcome).toBe('completed')
})
