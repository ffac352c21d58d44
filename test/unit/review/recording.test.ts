import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { runInShell } from '../../../rig/git.ts'
import { many } from '../../support/engine.ts'
import { filesContaining, writeFiles } from '../../support/files.ts'
import { reviewed } from '../../support/review.ts'

const GIT = 'git init -qb main . && git add -A && git commit -qm first'

test("a turn has what its calls changed, and not what changed between them or out of a command's reach", async () => {
  const it = await reviewed({ 'a.txt': 'a\n', 'mine.txt': 'a\n', 'dir/b.txt': 'b\n' })
  await it.shell(1, 'echo x > a.txt; mv dir moved; touch temporary; rm temporary')
  it.write({ 'mine.txt': 'between\n' })
  const end = await it.begin('s', 1, it.command('sleep 5; git -C . status'))
  it.write({ 'mine.txt': 'during\n' })
  await end()
  expect(await it.list(1)).toEqual(['modified a.txt', 'renamed dir/b.txt moved/b.txt'])
})

test('a branch that I switch to while a script runs is not the turn', async () => {
  const script = `${GIT} && git checkout -qb other && echo other > a.txt && git commit -qam other && git checkout -q main`
  const it = await reviewed({ 'a.txt': 'a\n' }, { script })
  const end = await it.begin('s', 1, it.command('npm test'))
  await runInShell(it.workspace, 'git checkout -q other')
  await end()
  expect(await it.list(1)).toEqual([])
})

test('a change during a slow script is in doubt', async () => {
  const it = await reviewed({ 'make.sh': 'sleep 1.6; echo > b.txt' })
  await it.shell(1, 'sh make.sh')
  expect(await it.files(1)).toMatchObject([{ kind: 'created', certainty: 'likely' }])
})

test("what changes beside a background job or another session's command is undone only by name", async () => {
  const it = await reviewed({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  const server = await it.begin('s', 1, it.command('npm run dev'))
  await it.review.callDetached(server.id)
  it.write({ 'a.txt': 'mine\n' })
  expect(await it.list(1)).toEqual(['modified a.txt possible'])
  expect(await it.undo(1)).toEqual(['left (in-doubt) a.txt'])
  expect(await it.undo(1, { paths: ['a.txt'] })).toEqual(['restored a.txt'])
  await server()

  const ends = [await it.begin('s', 2, it.command('make')), await it.begin('t', 1, it.command('make'))]
  it.write({ 'b.txt': 'whose?\n' })
  for (const end of ends) await end()
  expect([await it.list(2), await it.list(1, 't')]).toEqual([
    ['modified b.txt possible'],
    ['modified b.txt possible'],
  ])
})

test('ignored folders are left out, but not for a file tool, wherever it writes', async () => {
  const it = await reviewed({
    '.gitignore': 'dist\n*.local\n',
    'dist/a.js': 'a',
    'my.local': 'mine',
    '../outside.txt': 'a',
  })
  await it.shell(1, 'echo b > dist/b.js; rm my.local')
  await it.fileTool(1, { 'dist/a.js': 'b', '../outside.txt': 'b' })
  it.write({ 'dist/a.js': 'mine' })
  await it.fileTool(2, { 'dist/a.js': 'c' })
  expect(await it.undo(2)).toEqual(['restored dist/a.js'])
  expect(it.read('dist/a.js')).toBe('mine')
  expect(await it.undo(1)).toEqual([
    'left (changed-since) dist/a.js',
    'recreated my.local',
    'restored ../outside.txt',
  ])
})

test('a file that comes into view is never taken for a new one', async () => {
  const it = await reviewed({
    '.gitignore': 'data\n',
    'data/a.txt': 'a\n',
    'data/b.txt': 'b\n',
    '../download.pdf': 'only copy',
  })
  await it.shell(1, ': > .gitignore; sed -i s/a/x/ data/a.txt; mv ../download.pdf .')
  expect(await it.undo(1)).toEqual([
    'left (moved-in) download.pdf',
    'left (not-in-time) data/a.txt',
    'restored .gitignore',
  ])
  expect(Object.keys(it.snapshot()).sort()).toEqual([
    '.gitignore',
    'data',
    'data/a.txt',
    'data/b.txt',
    'download.pdf',
  ])
})

test('a change that comes before the first copy is listed as not restorable, and nothing is deleted for it', async () => {
  const it = await reviewed(many(20, (index) => `dir/${index}.txt`))
  const starting = it.begin('s', 1, it.command('make'), 0)
  it.write({ 'dir/7.txt': 'changed\n' })
  await (
    await starting
  )()
  await it.review.sync()
  expect(await it.undo(1)).toEqual(['left (not-in-time) dir/7.txt'])
})

test('what I changed while dsh was stopped is what an undo brings back', async () => {
  const it = await reviewed({ 'a.txt': 'one\n' })
  await it.shell(1, 'echo two > a.txt')
  await it.restart(() => it.write({ 'a.txt': 'mine\n' }))
  await it.shell(2, 'sh -c "echo three > a.txt"')
  await it.undo(2)
  expect(it.read('a.txt')).toBe('mine\n')
})

test('thousands of changes at once are all recorded', async () => {
  const it = await reviewed(many(3000, (index) => `${index % 30}/${index}.txt`))
  const before = it.snapshot()
  await it.shell(1, 'find . -name "*.txt" | xargs sed -i s/text/other/; rm -r 7')
  expect((await it.review.view({ session: 's', diffs: 0 }))[0].count).toBe(3000)
  await it.undo(1)
  expect(it.snapshot()).toEqual(before)
})

test('a secret file is listed and not copied, unless that is switched on, and no diff shows a secret', async () => {
  const files = { '.gitignore': '.env\n', '.env': 'KEY=made-up-one\n', 'app.yml': 'password: made-up-3\n' }
  const it = await reviewed(files)
  await it.shell(1, 'sh -c "echo KEY=made-up-two > .env"; echo "api_key: made-up-4" >> app.yml')
  expect(await it.list(1)).toEqual(['modified .env secret', 'modified app.yml'])
  expect(filesContaining(it.dataDir, 'made-up-one')).toEqual([])

  const limits = { maxFileMb: 20, maxStoreMb: 1000, keepDays: 14 }
  it.review.configure({ ...limits, copySecrets: true }, true)
  await it.shell(2, 'rm .env')
  expect(JSON.stringify([await it.files(1), await it.files(2)])).not.toContain('made-up')
  expect(await it.undo(2)).toEqual(['recreated .env'])
  it.review.configure({ ...limits, copySecrets: false }, true)
  expect(filesContaining(it.dataDir, 'made-up-two')).toEqual([])
})

const sizeOf = (dir: string) =>
  readdirSync(dir, { recursive: true, encoding: 'utf8' }).reduce(
    (sum, name) => sum + statSync(join(dir, name)).size,
    0,
  )

test('the store stays under its limit, at the cost of the oldest turns', async () => {
  const it = await reviewed({}, { limits: { maxStoreMb: 10, maxFileMb: 2 } })
  for (let turn = 1; turn <= 20; turn++) {
    await it.shell(turn, 'head -c 1000000 /dev/urandom > big.bin')
    expect(sizeOf(join(it.dataDir, 'review'))).toBeLessThan(10e6)
  }
  await it.shell(21, 'head -c 3000000 /dev/urandom > huge.bin')
  expect([await it.list(2), await it.list(21)]).toEqual([
    ['modified big.bin copy-gone'],
    ['created huge.bin too-large'],
  ])
  expect(await it.undo(20)).toEqual(['restored big.bin'])
})

test('old turns are deleted with their copies', async () => {
  const it = await reviewed({ 'a.txt': 'long ago\n' })
  await it.shell(1, 'rm a.txt')
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 15 * 86_400_000)
  it.review.configure({ maxFileMb: 20, maxStoreMb: 1000, keepDays: 14, copySecrets: false }, true)
  later.mockRestore()
  expect([await it.list(1), filesContaining(it.dataDir, 'long ago')]).toEqual([[], []])
})

test('my edit beside a background job that soon ends is not undone with the turn', async () => {
  const it = await reviewed({ 'a.txt': 'a\n' })
  const job = await it.begin('s', 1, it.command('sh build.sh > log.txt'))
  await it.review.callDetached(job.id)
  it.write({ 'a.txt': 'mine\n', 'log.txt': 'built' })
  await job()
  expect(await it.undo(1)).toEqual(['deleted log.txt', 'left (in-doubt) a.txt'])
})

test.each([
  'rm link',
  'ln -sfn b.txt link',
  'sed -i s/a/x/ link',
  'mv link other',
  'rm dir; mkdir dir; echo z > dir/z',
])('a link that a command names is recorded: %s', async (command) => {
  const it = await reviewed(
    { 'a.txt': 'a\n', 'b.txt': 'b\n', 'real/c.txt': 'c' },
    { script: 'ln -s a.txt link; ln -s real dir' },
  )
  const before = it.snapshot()
  await it.shell(1, command)
  await it.undo(1)
  expect(it.snapshot()).toEqual(before)
})

test('an ignored file that the turn has changed is followed for the rest of it', async () => {
  const it = await reviewed({ '.gitignore': 'out\n', 'out/a.txt': 'a' })
  await it.fileTool(1, { 'out/a.txt': 'b' })
  await it.shell(1, 'rm -r out')
  expect([await it.undo(1), it.read('out/a.txt')]).toEqual([['recreated out/a.txt'], 'a'])
})

test('a home folder gets file tools only', async () => {
  const it = await reviewed({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  vi.stubEnv('HOME', it.workspace)
  expect(await it.review.cover([it.workspace])).toEqual([it.workspace])
  await it.shell(1, 'rm a.txt')
  await it.fileTool(1, { 'b.txt': 'c\n' })
  vi.unstubAllEnvs()
  expect(await it.list(1)).toEqual(['modified b.txt'])
})

test('a workspace that is deleted and made again is still followed', async () => {
  const it = await reviewed({ 'a.txt': 'a\n' })
  await it.review.cover([it.workspace])
  await runInShell(it.dir, 'rm -r project')
  await sleep(20)
  writeFiles(it.workspace, { 'dir/b.txt': 'b\n' })
  await it.shell(1, 'sh -c "rm -r dir"')
  expect(await it.undo(1)).toEqual(['recreated dir/b.txt'])
})
