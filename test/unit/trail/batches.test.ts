// Many changes at once, with an edit by hand among them. Unless a test says otherwise, nothing tells who is at the computer.

import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { many, OUTSIDE, typingIn, watched } from '../../support/engine.ts'

const source = (count: number, text: (index: number) => string) =>
  many(count, (index) => `src/m${index}.js`, text)
const plain = (index: number) => `const value${index} = oldName(${index})\n${'oldName()\n'.repeat(index % 3)}`
const renamed = (index: number) => plain(index).replaceAll('oldName', 'newName')
const spaced = (index: number) => plain(index).replace(' = ', '=')
const punctuated = (index: number) => plain(index).replaceAll(')\n', ');\n')
const rewritten = (index: number) =>
  `${plain(index)}// ${'abcdefghijklmnopqrstuvwxyz'.slice(index, index + 3)}\n`

test.each([
  ['grep -rl oldName src | xargs sed -i s/oldName/newName/g', renamed, 'notes.md'],
  ['grep -rl oldName src | xargs sed -i s/oldName/newName/g', renamed, 'src/mine.js'],
  ['prettier --write src', punctuated, 'src/mine.js'],
  ['python fix.py', rewritten, 'notes.md'],
])(
  'the sweep of "%s" is one line of names, and an edit in its midst keeps its diff',
  async (command, text, mine) => {
    const trail = await watched({ ...source(11, plain), [mine]: 'limit = 100\n' })
    const finish = trail.agentStarts(command)
    trail.write({ ...source(6, text), [mine]: 'limit = 250\n', ...source(11, text) })
    await finish()
    const lines = (await trail.deliver()).split('\n')
    expect(lines.slice(0, -1)).toEqual([
      `modified "${mine}" ${OUTSIDE}`,
      '@@ -1,1 +1,1 @@',
      '-limit = 100',
      '+limit = 250',
    ])
    expect(lines.at(-1)).toMatch(
      /^11 files changed, while the agent's command ".*" was running: (?:"src\/m\d+.js"(?:, |$)){11}$/,
    )
  },
)

test('a sweep that passes over the file in front of the person is not theirs, and their edit of it stays apart', async () => {
  const trail = await watched(source(5, plain))
  trail.sample = typingIn('m0.js - editor')
  trail.write({ 'src/m0.js': `${plain(0)}mine\n` })
  await trail.settle()
  await sleep(200)
  trail.agentStarts('npm run fmt')
  trail.write({ ...source(5, punctuated), 'src/m0.js': `${punctuated(0)}mine\n` })
  expect(await trail.deliver()).toMatch(
    /^modified "src\/m0.js" \(by the user\)\n@@.*\n .*\n\+mine\n5 files changed, while[^\n]*$/,
  )
})

test('a file that a command names while the person types in it is never part of a sweep', async () => {
  const trail = await watched({ ...source(4, plain), 'src/mine.js': 'old\n' })
  trail.agentStarts('node fix.js src/mine.js')
  trail.sample = typingIn('mine.js - editor')
  trail.write({ 'src/mine.js': 'mine\n', ...source(4, rewritten) })
  expect(await trail.deliver()).toMatch(/\n\+mine\n4 files changed/)
})

test('files that the person saves while a server runs keep their diffs', async () => {
  const trail = await watched(source(4, plain))
  trail.agentStarts('npm run dev', { ageMs: 60_000 })
  trail.write(source(4, rewritten))
  const told = await trail.deliver()
  expect([told.match(/^\+\/\//gm)!.length, told.match(/npm run dev/g)!.length]).toEqual([4, 1])
})

test.each([
  ['; only whitespace changed', spaced],
  ['; only whitespace and punctuation changed', punctuated],
  ['', renamed],
])(
  'one number comes first and whole, and 39 files that a program rewrote are a line%s',
  async (remark, text) => {
    const trail = await watched({ ...source(39, plain), 'src/config.js': 'limit = 100\n' })
    trail.write({ 'src/config.js': 'limit = 250\n', ...source(39, text) })
    await expect.poll(trail.pending).toHaveLength(40)
    expect(await trail.deliver()).toBe(
      `modified "src/config.js" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-limit = 100\n+limit = 250\n39 changes at once (39 modified) in "src" ${OUTSIDE}${remark}: "src/m0.js", "src/m1.js", "src/m10.js" and 36 more`,
    )
  },
)

test('an edit keeps its diff when the formatter then passes over that file too', async () => {
  const trail = await watched(source(10, plain))
  const edited = (index: number) => (index ? plain(index) : plain(0).replace('(0)', '(250)'))
  trail.write(source(1, edited))
  await trail.settle()
  await sleep(200)
  trail.write(source(10, (index) => edited(index).replace(' = ', '=')))
  expect(await trail.deliver()).toMatch(
    /^.*\n.*\n-const value0 = oldName\(0\)\n\+const value0 = oldName\(250\)\n10 changes at once[^\n]*$/,
  )
})

test.each([8, 300, 1500])('a file that is created while %i others are built has its diff', async (count) => {
  const trail = await watched({ 'src/a.js': 'a\n' })
  const built = (from: number) => many(count / 2, (index) => `dist/${index % 4}/${from + index}.js`)
  trail.write({ ...built(0), 'src/idea.js': 'my idea\n', ...built(count) })
  await expect.poll(trail.pending).toHaveLength(count + 1)
  expect(await trail.deliver()).toMatch(
    new RegExp(
      String.raw`^created "src/idea.js" .*\n.*\n\+my idea\n${count} changes at once \(${count} created\) in "dist"[^\n]*$`,
    ),
  )
})

test('files that are saved one by one are no batch', async () => {
  const trail = await watched(source(21, plain))
  for (const [name, text] of Object.entries(source(21, renamed))) {
    trail.write({ [name]: text })
    await sleep(200)
  }
  expect((await trail.deliver()).match(/^modified/gm)).toHaveLength(21)
})

test('a change of whitespace alone is called that, with its diff while that is short', async () => {
  const trail = await watched({ 'a.py': 'if a:\n  b\n', 'b.py': 'x\n'.repeat(30) })
  trail.write({ 'a.py': 'if a:\nb\n', 'b.py': '  x\n'.repeat(30) })
  expect(await trail.deliver()).toBe(
    `modified "a.py" ${OUTSIDE}; only whitespace changed\n@@ -1,2 +1,2 @@\n if a:\n-  b\n+b\nmodified "b.py" ${OUTSIDE}; only whitespace changed`,
  )
})

test('a backlog is stored as summaries, stays whole in the list, and is told at once to each session', async () => {
  const trail = await watched({ 'a.txt': 'old\n' })
  const sessions = ['s', 't', 'u']
  await trail.follow({
    bindings: sessions.map((session) => ({ session, roots: [trail.workspace], since: 0 })),
  })
  trail.write(many(4000, (index) => `data/${index % 40}/${index}.txt`))
  await expect.poll(trail.pending, { timeout: 25_000 }).toHaveLength(4000)
  trail.engine.copyPending('s', 'u')
  const database = new DatabaseSync(join(trail.dataDir, 'trail.db'))
  const rowsIn = (table) =>
    database.prepare(`SELECT count(*) AS count FROM ${table} WHERE session = 't'`).get()!.count
  expect(rowsIn('waiting')).toBeLessThan(1200)
  for (const session of sessions)
    expect(await trail.deliver(session)).toBe(`4000 changes at once (4000 created) in "data" ${OUTSIDE}`)
  expect([rowsIn('waiting'), rowsIn('summarised'), await trail.deliver()]).toEqual([0, 0, ''])
})

test('a large folder that is moved, and one that is deleted, are each one entry', async () => {
  const trail = await watched({
    ...many(1500, (index) => `old/${index}.txt`),
    ...many(900, (index) => `trash/${index % 9}/${index}.md`, 'gone'),
  })
  trail.move('old', 'new')
  await expect.poll(trail.pending).toEqual(['renamed old > new'])
  expect(await trail.deliver()).toBe(`renamed folder "old" to "new" with 1500 files ${OUTSIDE}`)
  trail.remove('trash')
  expect(await trail.deliver()).toBe(`deleted folder "trash" with 900 files ${OUTSIDE}`)
})
