import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { runInShell } from '../../../rig/git.ts'
import { forSeeds } from '../../support/property.ts'
import { numbered, reviewed, snapshotOf } from '../../support/review.ts'

test('bytes, modes, links and folders all come back, and go again with a redo', async () => {
  const files = {
    'gbk.txt': Buffer.from('c4e3bac30d0a', 'hex'),
    'a.bin': Buffer.from([0, 255, 1]),
    'run.sh': 'echo\n',
    'tree/deep/中 文.txt': 'no end of line',
    'becomes-folder': 'file',
    'becomes-file/inner.txt': 'inner',
  }
  const it = await reviewed(files, { script: 'chmod 750 run.sh; ln -s run.sh link; mkdir empty' })
  const before = it.snapshot()
  await it.shell(
    1,
    `echo x >> gbk.txt; echo > a.bin; chmod 644 run.sh; rm -r tree empty link becomes-*; ln -s a.bin link
     mkdir -p new/deep becomes-folder; echo n > new/deep/n.txt; echo i > becomes-folder/i; echo f > becomes-file`,
  )
  const after = it.snapshot()
  await it.undo(1, { preview: true })
  expect(it.snapshot()).toEqual(after)
  expect((await it.undo(1)).toString()).not.toContain('left')
  expect(it.snapshot()).toEqual(before)
  expect(await it.undo(1)).toEqual([])
  await it.redo(1)
  expect(it.snapshot()).toEqual(after)
})

test('my edit of the next line stays, also when I make it in the middle of the turn', async () => {
  const it = await reviewed({ 'a.txt': numbered(9) })
  await it.fileTool(1, { 'a.txt': numbered(9, { 1: 'agent' }) })
  it.write({ 'a.txt': numbered(9, { 1: 'agent', 2: 'mine' }) })
  await it.fileTool(1, { 'a.txt': numbered(9, { 1: 'agent', 2: 'mine', 9: 'agent' }) })
  expect((await it.files(1))[0].diff).not.toMatch(/^[-+].*mine/m)
  it.write({ 'a.txt': numbered(9, { 1: 'agent', 2: 'mine', 8: 'later', 9: 'agent' }) })
  expect(await it.undo(1)).toEqual(['merged a.txt'])
  expect(it.read('a.txt')).toBe(numbered(9, { 2: 'mine', 8: 'later' }))
})

test('where we both changed a line, a binary file or a new file, it is left, until I choose, and that can be redone', async () => {
  const it = await reviewed({ 'a.txt': 'a\n', 'a.bin': '\0\n1\n2\n3\n', 'other.txt': 'a\n' })
  await it.fileTool(1, { 'a.txt': 'b\n', 'a.bin': '\0\nx\n2\n3\n', 'new.txt': 'n\n', 'other.txt': 'b\n' })
  it.write({ 'a.txt': 'mine\n', 'a.bin': '\0\nx\n2\nmine\n', 'new.txt': 'n\nmine\n' })
  expect(await it.undo(1)).toEqual([
    ...['a.bin', 'a.txt', 'new.txt'].map((name) => `left (changed-since) ${name}`),
    'restored other.txt',
  ])
  const mine = it.snapshot()
  expect(await it.undo(1, { force: true, paths: ['a.txt', 'new.txt'] })).toEqual([
    'deleted new.txt',
    'restored a.txt',
  ])
  await it.redo(1, { paths: ['a.txt', 'new.txt'] })
  expect(it.snapshot()).toEqual(mine)
})

test.each([
  ['echo draft > b.txt', 'rm b.txt'],
  ['echo draft > b.txt', 'echo other > b.txt'],
  ['mv a.txt b.txt', 'rm b.txt'],
])('what I write between "%s" and "%s" comes back', async (first, second) => {
  const it = await reviewed({ 'a.txt': 'draft\n' })
  await it.shell(1, first)
  it.write({ 'b.txt': 'draft\nmine\n' })
  await it.shell(1, second)
  await it.undo(1)
  expect(['a.txt', 'b.txt'].map(it.read)).toEqual(['draft\n', 'draft\nmine\n'])
})

test('a moved file goes back with my later edit, and forth again', async () => {
  const it = await reviewed({ 'a.txt': numbered(5) })
  await it.shell(1, 'mv a.txt b.txt')
  it.write({ 'b.txt': numbered(5, { 1: 'mine' }) })
  expect(await it.undo(1)).toEqual(['deleted b.txt', 'recreated a.txt'])
  it.write({ 'a.txt': it.read('a.txt').replace('line 5', 'more') })
  await it.redo(1)
  expect([readdirSync(it.workspace), it.read('b.txt')]).toEqual([
    ['b.txt'],
    numbered(5, { 1: 'mine', 5: 'more' }),
  ])
})

test('one hunk is undone, then the rest, in a file with CRLF', async () => {
  const text = (changes = {}) => numbered(20, changes).replaceAll('\n', '\r\n')
  const it = await reviewed({ 'a.txt': text() })
  await it.fileTool(1, { 'a.txt': text({ 2: 'one\nmore', 18: 'two' }) })
  await it.undo(1, { paths: ['a.txt'], hunk: 1 })
  expect(it.read('a.txt')).toBe(text({ 2: 'one\nmore' }))
  expect(await it.files(1)).toMatchObject([{ undone: 'part', undoneHunks: [1], canUndo: true }])
  expect(await it.undo(1, { paths: ['a.txt'], hunk: 2 })).toBe('hunk')
  await it.undo(1)
  expect(it.read('a.txt')).toBe(text())
  await it.redo(1)
  expect(it.read('a.txt')).toBe(text({ 2: 'one\nmore', 18: 'two' }))
})

test('everything since a turn is undone, which that turn alone cannot be', async () => {
  const it = await reviewed({ 'a.txt': '0\n' })
  for (const turn of [1, 2, 3]) await it.fileTool(turn, { 'a.txt': `${turn}\n` })
  expect(await it.undo(2)).toEqual(['left (changed-since) a.txt'])
  await it.undo(2, { since: true })
  expect(it.read('a.txt')).toBe('1\n')
  await it.redo(2, { since: true })
  expect(it.read('a.txt')).toBe('3\n')
})

test('a copy that is missing or damaged deletes nothing', async () => {
  const it = await reviewed({ 'a.txt': 'a'.repeat(50_000), 'b.txt': 'b' })
  await it.shell(1, 'echo x > a.txt; echo y > b.txt')
  const copies = join(it.dataDir, 'review/copies')
  rmSync(join(copies, readdirSync(copies)[0]))
  const database = new DatabaseSync(join(it.dataDir, 'review/review.db'))
  database.exec("UPDATE small_copies SET bytes = x'00' WHERE bytes = x'62'")
  database.close()
  expect(await it.undo(1)).toEqual(['left (copy-gone) a.txt', 'left (copy-gone) b.txt'])
  expect([it.read('a.txt'), it.read('b.txt')]).toEqual(['x\n', 'y\n'])
})

test('nothing is written to a .git, nor through a link', async () => {
  const it = await reviewed({ 'dir/a.txt': 'a\n', 'nested/.git/config': 'a\n', '../elsewhere/keep': '' })
  await it.shell(1, 'rm dir/a.txt')
  await it.fileTool(1, { 'nested/.git/config': 'b\n' })
  await runInShell(it.workspace, 'rmdir dir; ln -s ../elsewhere dir')
  expect(await it.undo(1, { force: true })).toEqual([
    'left (behind-link) dir/a.txt',
    'left (in-git) nested/.git/config',
  ])
  expect(Object.keys(snapshotOf(join(it.dir, 'elsewhere')))).toEqual(['keep'])
})

test('a folder that the turn made stays if I have put a file in it', async () => {
  const it = await reviewed()
  await it.shell(1, 'mkdir new; echo a > new/a.txt')
  it.write({ 'new/mine.txt': 'mine' })
  expect(await it.undo(1)).toEqual(['deleted new/a.txt'])
  expect(it.read('new/mine.txt')).toBe('mine')
})

test('an undo that was cut off is finished at the next start, around what I have changed since', async () => {
  const it = await reviewed({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' })
  await it.shell(1, 'sed -i s/^/x/ a.txt b.txt c.txt')
  await it.undo(1)
  await it.restart(() => {
    const database = new DatabaseSync(join(it.dataDir, 'review/review.db'))
    database.exec('UPDATE operations SET result = NULL; DELETE FROM undos')
    database.close()
    it.write({ 'b.txt': 'xb\n', 'c.txt': 'mine\n' })
  })
  expect(it.review.operations()).toMatchObject([{ done: [{}, {}], left: [{ path: it.at('c.txt') }] }])
  expect(['a.txt', 'b.txt', 'c.txt'].map(it.read)).toEqual(['a\n', 'b\n', 'mine\n'])
  expect(await it.redo(1)).toEqual(['restored a.txt', 'restored b.txt'])
})

test(
  'over any interleaving, undo and redo restore every byte, and no line that another wrote is lost',
  { timeout: 180_000 },
  async () => {
    await forSeeds(80, async ({ below, pick }) => {
      const names = ['a.txt', 'b.txt', 'dir/c.txt', 'dir/d.txt', 'e.bin']
      const it = await reviewed(Object.fromEntries(names.slice(0, 3).map((name) => [name, numbered(8)])))
      const start = it.snapshot()
      const hasOthers = below(4) > 0
      let [count, turn] = [0, 1]

      function edit(name: string, who: string) {
        const lines = existsSync(it.at(name))
          ? readFileSync(it.at(name), 'latin1')
              .match(/.*\n/gs)?.[0]
              .split(/(?<=\n)/)
          : undefined
        const fresh = `${who} ${++count}${name.endsWith('bin') ? '\0' : ''}${pick(['\n', '\r\n'])}`
        it.write({
          [name]: (lines ?? []).toSpliced(below((lines?.length ?? 0) + 1), below(2), fresh).join(''),
        })
      }

      for (let steps = 3 + below(10); steps > 0; steps--) {
        const [who, name, other] = [
          hasOthers ? pick(['s', 's', 'person', 't']) : 's',
          pick(names),
          pick(names),
        ]
        if (who === 'person') edit(name, who)
        else if (below(3) === 0)
          await it.shell(
            turn,
            `mkdir -p dir; ${pick([`rm -f ${name}`, `mv ${name} ${other}`, `chmod +x ${name}`, 'rm -r dir'])} || true`,
            who,
          )
        else {
          const end = await it.begin(who, turn, below(2) ? { paths: [it.at(name)] } : it.command('make'))
          edit(name, who)
          await end()
        }
        turn += Number(below(3) === 0)
      }

      const othersLines = () =>
        Object.values(it.snapshot())
          .join('\n')
          .match(/\b(?:person|t) \d+/g) ?? []
      const [end, theirs] = [it.snapshot(), othersLines()]
      const request = [hasOthers ? 1 + below(turn) : 1, { since: !hasOthers || below(2) === 0 }] as const
      await it.undo(...request)
      expect(othersLines()).toEqual(expect.arrayContaining(theirs))
      expect(hasOthers ? start : it.snapshot()).toEqual(start)
      await it.redo(...request)
      expect(it.snapshot()).toEqual(end)
      await it.scope.close()
    })
  },
)
