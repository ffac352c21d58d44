import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { runInShell } from '../../rig/git.ts'
import { alertLog } from '../support/alerts.ts'
import { docx } from '../support/documents.ts'
import { many } from '../support/engine.ts'
import { needProgram } from '../support/programs.ts'
import { numbered, snapshotOf } from '../support/review.ts'
import {
  boundSession,
  call,
  delegate,
  gate,
  ownWorld,
  reportTakenUp,
  sharedWorld,
  shell,
} from '../support/world.ts'

const world = sharedWorld()
const GIT = 'git init -qb main . && git add -A && git commit -qm first'

const filesOf = async ({ id }, turn = 0, host = world()) =>
  (await host.get<any>(`/review?session=${id}`)).turns[turn]?.files ?? []
const listOf = async (session, host = world()) =>
  (await filesOf(session, 0, host)).map(({ kind, path }) => `${kind} ${relative(session.workspace, path)}`)

async function revert(direction: string, { id, workspace }, more = {}, host = world()) {
  const [latest] = (await host.get<any>(`/review?session=${id}`)).turns
  const { body } = await host.request<any>(`/review/${direction}`, 'POST', {
    session: id,
    turn: latest.id,
    ...more,
  })
  const names = (paths = []) => paths.map((path) => relative(workspace, path)).sort()
  return { ...body, restored: names(body.restored), conflicts: names(body.conflicts) }
}

const edit = (file_path: string, old_string: string, new_string: string) => [
  call('read', { file_path }),
  call('edit', { file_path, old_string, new_string }),
]

/** A model takes a moment over its first answer, and a busy machine must not make the first copy late. */
const thinking = (session, reply) => async () => (
  await world().get(`/review?session=${session.id}&wait=1`),
  reply
)

test('field case 58: what shell commands and a subagent changed is listed and comes back', async () => {
  const session = await world().session({
    'a.txt': 'one\r\n',
    'b.txt': 'two\n',
    'c.bin': Buffer.from([0, 1]),
    'd.docx': docx('old'),
    next: docx('new'),
  })
  const before = snapshotOf(session.workspace)
  await session.prompt(
    'tidy up',
    thinking(
      session,
      shell("sed -i s/one/1/ a.txt; cat > b.txt <<'END'\nnew\nEND\nrm c.bin; cp next d.docx"),
    ),
    delegate(world(), { prompt: 'write e' }, call('write', { file_path: 'e.txt', content: 'e\n' })),
  )
  await reportTakenUp(session)
  const after = snapshotOf(session.workspace)
  expect(await filesOf(session)).toMatchObject([
    {
      path: join(session.workspace, 'a.txt'),
      kind: 'modified',
      canUndo: true,
      diff: '@@ -1,1 +1,1 @@\n-one\n+1',
    },
    { kind: 'modified', diff: expect.stringContaining('+new') },
    { kind: 'deleted', omission: 'binary' },
    { kind: 'modified', diff: expect.stringContaining('-old\n+new') },
    { kind: 'created' },
  ])
  await expect.poll(() => JSON.stringify(alertLog(world(), session))).toContain('5 files changed')

  expect(await revert('undo', session)).toMatchObject({
    restored: ['a.txt', 'b.txt', 'c.bin', 'd.docx', 'e.txt'],
    conflicts: [],
  })
  expect(snapshotOf(session.workspace)).toEqual(before)
  await revert('redo', session)
  expect(snapshotOf(session.workspace)).toEqual(after)
})

test("field case 59: my edit and another session's stay, and the agent hears of the undo once, as no edit of mine", async () => {
  const session = await boundSession(world(), { 'a.txt': numbered(9), 'b.txt': 'b\n' })
  await session.prompt(
    'edit',
    thinking(session, call('read', { file_path: 'b.txt' })),
    ...edit('a.txt', 'line 1', 'head'),
  )
  const other = await world().session({}, { workspace: session.workspace })
  await other.prompt('edit', ...edit('b.txt', 'b', 'theirs'))
  await session.edit({ 'a.txt': numbered(9, { 1: 'head', 9: 'foot' }) })

  expect(await revert('undo', session)).toMatchObject({ restored: ['a.txt'], conflicts: [] })
  expect([session.read('a.txt'), session.read('b.txt')]).toEqual([numbered(9, { 9: 'foot' }), 'theirs\n'])
  const { notices } = await session.prompt('continue')
  expect(
    notices.filter((notice) =>
      /stale[^]*Undid changes from turn 1:\n"a.txt": restored, keeping/.test(notice),
    ),
  ).toHaveLength(1)
  expect(notices.join()).toContain('+foot')
  expect(notices.join()).not.toContain('-head')
  expect((await session.prompt('again')).notices).toEqual(notices)
})

test('field case 60: a newly ignored file and one whose copy is gone are not deleted', async () => {
  const session = await world().session({
    '.gitignore': '',
    'notes.txt': 'mine\n',
    'big.txt': 'field case 60\n'.repeat(5000),
  })
  await session.prompt('go', thinking(session, shell('echo notes.txt >> .gitignore; echo small > big.txt')))
  const copies = join(world().home, 'tandem/review/copies')
  for (const name of readdirSync(copies)) rmSync(join(copies, name))
  expect(await revert('undo', session)).toMatchObject({ restored: ['.gitignore'], conflicts: ['big.txt'] })
  expect([session.read('notes.txt'), session.read('big.txt')]).toEqual(['mine\n', 'small\n'])
  expect((await filesOf(session))[1]).toMatchObject({ canUndo: false, noCopy: 'copy-gone' })
})

test('field case 61: the store stays under its limit, and no .git is written to', async (context) => {
  needProgram(context, 'git')
  await world().set({ review: { maxStoreMb: 8 } })
  const session = await world().session({ 'nested/a.txt': 'a\n', 'top.txt': 't\n' })
  await runInShell(session.workspace, `(cd nested && ${GIT})`)
  const git = snapshotOf(join(session.workspace, 'nested/.git'))
  for (let turn = 0; turn < 10; turn++)
    await session.prompt(
      'go',
      thinking(session, shell(`head -c 1500000 /dev/urandom > big.bin; echo ${turn} > nested/a.txt`)),
    )
  expect((await revert('undo', session)).restored).toEqual(['big.bin', 'nested/a.txt'])
  const size = await runInShell(world().home, 'du -sb tandem/review')
  await world().set({ review: { maxStoreMb: 1000 } })
  expect(Number.parseInt(size)).toBeLessThan(8e6)
  expect(snapshotOf(join(session.workspace, 'nested/.git'))).toEqual(git)
})

test("field case 62: my checkout while the agent thinks is not the turn's", async (context) => {
  needProgram(context, 'git')
  const session = await world().session(many(92, (index) => `${index}.txt`))
  await runInShell(
    session.workspace,
    `${GIT} && git checkout -qb other && sed -i s/text/x/ *.txt && git commit -qam x && git checkout -q main`,
  )
  await session.prompt('go', thinking(session, shell('echo 1 > one.md')), async () => {
    await runInShell(session.workspace, 'git checkout -q other')
    return shell('echo 2 > two.md')
  })
  expect(await listOf(session)).toEqual(['created one.md', 'created two.md'])
  await expect
    .poll(async () => (await session.lens()).files.map(({ path }) => path).sort())
    .toEqual(['one.md', 'two.md'])
})

test('a turn that is running is stopped first, and only if I say so', async () => {
  const session = await world().session()
  const held = gate()
  await session.start('go', thinking(session, shell('echo 1 > a.txt')), held.script)
  await held.reached
  expect(await revert('undo', session)).toMatchObject({
    ok: false,
    error: expect.stringContaining('stopped first'),
  })
  expect(await revert('undo', session, { preview: true })).toMatchObject({
    isRunning: true,
    restored: ['a.txt'],
  })
  expect((await revert('undo', session, { stop: true })).restored).toEqual(['a.txt'])
  held.open()
  await expect.poll(async () => (await session.lens()).state).toBe('stopped')
})

test('/review lists, shows what it would do, and does it after a yes', async () => {
  const session = await world().session({ 'a b.txt': numbered(20) })
  const said = async (input: string) => (await session.command(`/review ${input}`))?.text
  expect(await said('')).toContain('No changes are recorded')
  await session.prompt(
    'go',
    thinking(session, shell("sed -i '1s/.*/x/;20s/.*/y/' 'a b.txt'; echo n > n.txt")),
  )
  expect(await said('')).toBe('Turn 1 · 2 files changed\nmodified a b.txt\ncreated n.txt')
  expect(await said('diff 1 a b.txt')).toContain('-line 20\n+y')
  expect(await said('undo "a b.txt"#2')).toContain('/review yes')
  expect(session.read('a b.txt')).toBe(numbered(20, { 1: 'x', 20: 'y' }))
  expect(await said('yes')).toContain('1 file changed back')
  expect(session.read('a b.txt')).toBe(numbered(20, { 1: 'x' }))
  expect(await said('yes')).toContain('Nothing waits')

  session.write({ 'n.txt': 'mine\n' })
  expect(await said('undo')).toMatch(/n\.txt · left alone[^]*\/review force/)
  await said('force')
  expect(existsSync(join(session.workspace, 'n.txt'))).toBe(false)
  await said('redo')
  await said('yes')
  expect(session.read('n.txt')).toBe('mine\n')
  for (const wrong of ['undo 9', 'undo none.txt', 'shred'])
    expect((await session.command(`/review ${wrong}`))?.kind).toBe('error')
})

test('an undo that is killed halfway is finished at the next start, and told', async () => {
  const host = await ownWorld()
  const session = await host.session(many(1500, (index) => `${index % 10}/${index}.txt`))
  const before = snapshotOf(session.workspace)
  await session.prompt('hello')
  await host.get(`/review?session=${session.id}&wait=1`)
  await session.prompt('go', shell('rm -r ./*'))
  await filesOf(session, 0, host)
  const undoing = revert('undo', session, {}, host).catch(() => 'killed')
  await expect.poll(() => existsSync(join(session.workspace, '0/0.txt')), { interval: 1 }).toBe(true)
  process.kill(host.dsh.pid, 'SIGKILL')
  await undoing
  await host.restart('SIGKILL')
  await expect
    .poll(async () => (await host.get<any>(`/review?session=${session.id}&brief=1`)).turns[0].undoneCount)
    .toBe(1500)
  expect(snapshotOf(session.workspace)).toEqual(before)
  expect((await session.prompt('continue')).notices).toEqual([expect.stringContaining('and 1460 more files')])
})
