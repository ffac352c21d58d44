import { randomBytes } from 'node:crypto'
import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { IN_MEMORY, openDatabase } from '../../../src/core/storage/database.ts'
import { cutDiff } from '../../../src/core/text/cut-diff.ts'
import { estimateTokens } from '../../../src/core/text/format.ts'
import { layOut, noticeFor } from '../../../src/features/trail/notice.ts'
import { buildMessage } from '../../../src/host/delivery/messages.ts'
import { diffOf } from '../../../src/services/workspace/diff/hunks.ts'
import { narrow } from '../../../src/services/workspace/diff/long-lines.ts'
import { createTexts } from '../../../src/services/workspace/store/texts.ts'
import { readingOfText } from '../../../src/services/workspace/store/version.ts'
import { many, watched } from '../../support/engine.ts'

const filler = (word: string, count: number) =>
  Array.from({ length: count }, (_word, index) => `${word}${index}`).join(' ')

test('a small change in a long paragraph shows the changed words with some context', () => {
  const paragraph = (share) => `${filler('a', 100)} share is ${share} ${filler('b', 100)}\n`
  expect(
    narrow(diffOf(paragraph('12%'), paragraph('27%'), 1000))
      .split('\n')
      .slice(1),
  ).toEqual([
    '-…a93 a94 a95 a96 a97 a98 a99 share is 12% b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11…',
    '+…a93 a94 a95 a96 a97 a98 a99 share is 27% b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11…',
  ])
})

test('the same holds in Chinese, and no character is cut in two', () => {
  const paragraph = (word) => `${'前文🐋，'.repeat(80)}份额${word}${'，后文🐋'.repeat(80)}\n`
  const diff = narrow(diffOf(paragraph('下降'), paragraph('上升'), 1000))
  expect(diff).toMatch(/\n-….{20,45}份额下降.{20,45}…\n\+….*份额上升.*…$/u)
  expect(diff.isWellFormed()).toBe(true)
})

test('a hunk in a document says which slide it is on', () => {
  const slides = (last) => `[Slide 1]\na\n[Slide 2]\nb\nc\nd\n${last}\n`
  expect(diffOf(slides('e'), slides('f'), 1000)).toMatch(/^@@ .* @@ \[Slide 2]\n/)
})

test('with no time left, a few changes still get a short diff, and many a rough one that is true', () => {
  const text = (line) => Array.from({ length: 200 }, (_line, index) => `${line(index)}\n`).join('')
  const [before, few, odd] = [
    text(String),
    text((index) => (index % 150 ? index : 'new')),
    text((index) => (index % 2 ? 'new' : index)),
  ]
  expect(diffOf(before, few, 0).match(/^[-+].*/gm)).toEqual(['-0', '+new', '-150', '+new'])
  expect(diffOf(before, odd, 0)).toMatch(/^@@ -2,199 \+2,199 @@\n-1\n-2\n[^+]*\+new\n\+2\n/)
})

test('a delivery has at most its number of diffs, and says where the rest are', async () => {
  const files = (text) => many(15, (index) => `file-${index}.txt`, text)
  const trail = await watched(files('old'))
  trail.write(files('new'))
  await expect.poll(trail.pending).toHaveLength(15)
  const cut = (await trail.view()).pending
    .filter((entry) => entry.cut === 'all')
    .map(({ path }) => basename(path))
  const told = await trail.deliver()
  expect([told.match(/^@@/gm)!.length, told.match(/^modified/gm)!.length]).toEqual([10, 15])
  expect(
    new Set(
      told
        .split('\n')
        .slice(-5)
        .map((line) => line.split('"')[1]),
    ),
  ).toEqual(new Set(cut))
  expect(trail.lead).toContain('Re-read a changed file before you edit it')
  await expect.poll(() => trail.wholeDiff().match(/^\+new/gm)).toHaveLength(15)

  trail.write({ 'file-0.txt': 'newer\n' })
  await trail.deliver()
  expect(trail.lead).not.toContain('.diff')
})

test.each([300, 1500])(
  'a diff that is cut to %i tokens keeps both sides, and the whole of it can be read',
  async (maxTokens) => {
    const lines = (word) =>
      Array.from(
        { length: 120 },
        (_line, index) => `${word} line ${index} of a text that is long enough\n`,
      ).join('')
    const trail = await watched({ 'a.txt': lines('old') })
    trail.write({ 'a.txt': `${lines('new')}key sk-${'a1b2c3d4'.repeat(4)}\n` })
    await trail.settle()
    expect((await trail.view()).pending[0].cut).toBe('part')
    const told = await trail.deliver('s', { maxTokens })
    expect(told).toMatch(
      /\n-old line 0 [^+]*\[\d+ more removed lines]\n\+new line 0 [^]*\[\d+ more added lines]$/,
    )
    await expect.poll(trail.wholeDiff).toMatch(/-old line 119 [^]*\+new line 119 .*\n\+key \[redacted]/)
  },
)

test('words that change in a one-line file of 250 kB are shown on both sides', async () => {
  const json = (first, last) =>
    JSON.stringify(
      Array.from({ length: 9000 }, (_item, id) => ({
        id,
        name: id === 4000 ? first : id === 8900 ? last : 'plain',
      })),
    )
  const trail = await watched({ 'data.json': json('apple', 'plum') })
  trail.write({ 'data.json': json('pear', 'plum') })
  expect(await trail.deliver()).toMatch(/\n-….{20,50}apple.{20,50}…\n\+….{20,50}pear.{20,50}…$/)
  trail.write({ 'data.json': json('fig', 'lime') })
  expect(await trail.deliver()).toMatch(
    /\n-….{20,50}pear.{40,100}plum.{20,50}…\n\+….{20,50}fig.{40,100}lime.{20,50}…$/,
  )
})

test('a diff that is cut twice still counts all that is left out, and no change loses one side', () => {
  const change = (index) => `@@ ${index}\n context\n${'-old\n'.repeat(50)}${'+new\n'.repeat(30)} context`
  const diff = [1, 2, 3, 4, 5, 6].map(change).join('\n')
  const counted = (text) =>
    text.split('\n').reduce((sum, line) => sum + Number(/^\[(\d+)/.exec(line)?.[1] ?? 1), 0)
  for (const limit of [10, 100, 400, 1500]) {
    const cut = cutDiff(
      cutDiff(diff, ({ length }) => length <= limit * 1.5),
      ({ length }) => length <= limit,
    )
    expect(counted(cut)).toBe(counted(diff))
    expect(cut.match(/context\n-old/g)!.length).toBe(cut.match(/[\]d]\n\+new/g)!.length)
  }
})

test('field case 48: code about passwords stays as it is, and its edit is shown', async () => {
  const code = (value) => `url = f"mysql://{user}:{pw}@{host}"\npassword = ${value}\nsecret = "hunter two"\n`
  const trail = await watched({ 'db.py': code('old_value'), 'db.ini': 'password = old_value\n' })
  trail.write({ 'db.py': code('new_value'), 'db.ini': 'password = new_value\n' })
  const told = await trail.deliver()
  expect(told).toContain(
    ' url = f"mysql://{user}:{pw}@{host}"\n-password = old_value\n+password = new_value\n secret = "[redacted]"',
  )
  expect(told).toMatch(/"db.ini" .*only redacted values changed/)
})

test.each([200, 1500, 15_000])('a whole message keeps to %i tokens', async (maxTokens) => {
  const diff = `@@\n${'+很长的一行 a long line\n'.repeat(2000)}`
  const pending = Array.from(
    { length: 50 },
    (_entry, index) =>
      ({ path: `/w/${index}\n.txt`, kind: 'modified', author: 'user', at: 0, diff }) as const,
  )
  const report = { pending, bursts: [], more: 5 }
  const layout = layOut(report, { folder: '/w', maxTokens, diffs: 50 })
  const notice = await noticeFor(
    report,
    layout,
    { language: 'zh', occasion: 'wake' },
    '/home/someone/.dsh/tandem/diffs/1a2b3c4d.diff',
  )
  const message = await buildMessage({ version: 0, id: 's' }, 'id', 'trail', notice)
  expect(estimateTokens(message.content[0].text)).toBeLessThanOrEqual(maxTokens)
  expect(notice.data).toContain('modified "0\\n.txt" (by the user)')
  expect(notice.summary).toContain('55 项改动')
})

test('baselines are bounded in size, with room kept for edited files', () => {
  const database = openDatabase(IN_MEMORY)
  database.run('CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated BLOB, outdated)')
  const texts = createTexts(database, 10_000)
  const keep = (reason) =>
    texts.keep(readingOfText(randomBytes(2000).toString('base64')), 'a.txt', reason).omission
  expect(['adopted', 'adopted', 'adopted', 'adopted', 'changed', 'changed'].map(keep)).toEqual([
    undefined,
    undefined,
    undefined,
    'no-room',
    undefined,
    'no-room',
  ])
})
