import { chmodSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { docx, pdf } from '../../support/documents.ts'
import { many, OUTSIDE, watched } from '../../support/engine.ts'
import { filesContaining, writeFiles } from '../../support/files.ts'

test('files are created, modified and deleted, at any depth', async () => {
  const deep = `${'d/'.repeat(12)}deep.txt`
  const trail = await watched({ [deep]: 'a\n', 'gone.txt': 'g\n' })
  trail.write({ [deep]: 'b\n', 'x/y/z/new.txt': 'new\n' })
  trail.remove('gone.txt')
  await expect.poll(trail.pending).toEqual(['created x/y/z/new.txt', 'deleted gone.txt', `modified ${deep}`])
  await trail.deliver()
  trail.write({ 'x/y/z/new.txt': 'newer\n' })
  expect(await trail.deliver()).toContain('-new\n+newer')
})

test('ten saves are one entry, and an undone edit is none', async () => {
  const trail = await watched({ 'a.txt': 'v0\n', 'b.txt': 'b\n' })
  for (let version = 1; version <= 10; version++) {
    trail.write({ 'a.txt': `v${version}\n`, 'b.txt': version < 10 ? 'other\n' : 'b\n', 'brief.txt': 'x' })
    await trail.settle()
  }
  trail.remove('brief.txt')
  expect(await trail.deliver()).toBe(`modified "a.txt" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-v0\n+v10`)
})

test('an edit that is undone after it was offered is news again', async () => {
  const trail = await watched({ 'a.txt': 'old\n' })
  trail.write({ 'a.txt': 'new\n' })
  const offer = await trail.offer()
  trail.write({ 'a.txt': 'old\n' })
  await trail.settle()
  trail.engine.heard([offer!.id, offer!.id])
  expect(await trail.deliver()).toContain('-new\n+old')
})

test('a touch, a read, a mode and a change of line ends or encoding are nothing', async () => {
  const files = { 'a.txt': '价格\nb\n', 'photo.bin': Buffer.alloc(3_000_000, 1), 'doc.docx': docx('same') }
  const trail = await watched(files)
  for (const name of Object.keys(files)) {
    readFileSync(trail.at(name))
    chmodSync(trail.at(name), 0o600)
    utimesSync(trail.at(name), 5, 5)
  }
  await trail.settle()
  trail.write({ 'a.txt': '\uFEFF价格\r\nb' })
  expect(await trail.deliver()).toBe('')
})

test.each([
  ['GBK', 'gbk', ''],
  ['UTF-16LE with a BOM', 'utf16le', '\uFEFF'],
  ['UTF-16BE with a BOM', 'utf16be', '\uFEFF'],
  ['UTF-8 with a BOM', 'utf8', '\uFEFF'],
])('field case 11: %s gives the same readable diff', async (_name, encoding, mark) => {
  const trail = await watched({ 'price.txt': iconv.encode(`${mark}价格=5\r\n`, encoding) })
  trail.write({ 'price.txt': iconv.encode(`${mark}价格=6\r\n`, encoding) })
  expect(await trail.deliver()).toBe(`modified "price.txt" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-价格=5\n+价格=6`)
})

const SAVES = {
  'field case 9: Word': [['write', '~tmp01.tmp'], ['remove', 'F'], ['wait'], ['move', '~tmp01.tmp', 'F']],
  'Word, with a backup': [
    ['write', '~$plan.docx'],
    ['write', '~WRD0001.tmp'],
    ['move', 'F', '~WRL0002.tmp'],
    ['move', '~WRD0001.tmp', 'F'],
    ['remove', '~WRL0002.tmp'],
  ],
  Excel: [
    ['write', 'A1B2C300'],
    ['wait'],
    ['move', 'F', '5D6E7F80.tmp'],
    ['move', 'A1B2C300', 'F'],
    ['remove', '5D6E7F80.tmp'],
  ],
  WPS: [
    ['write', '.~plan.docx'],
    ['write', 'wps1A2B.tmp'],
    ['move', 'wps1A2B.tmp', 'F'],
  ],
  vim: [
    ['write', '4913'],
    ['remove', '4913'],
    ['move', 'F', 'plan.docx~'],
    ['wait'],
    ['write', 'F'],
    ['write', '.plan.docx.swp'],
  ],
  JetBrains: [
    ['write', 'F___jb_tmp___'],
    ['move', 'F', 'F___jb_old___'],
    ['move', 'F___jb_tmp___', 'F'],
    ['remove', 'F___jb_old___'],
  ],
  'a program with a name of its own': [['write', 'sedAb12Cd'], ['wait'], ['move', 'sedAb12Cd', 'F']],
}

test.each(Object.entries(SAVES))('%s saves as one modification', async (_program, steps) => {
  const trail = await watched({ 'plan.docx': docx('share is 12%') })
  for (const [action, from, to] of steps.map((step) => step.map((name) => name.replace(/^F/, 'plan.docx')))) {
    if (action === 'write') trail.write({ [from]: docx('share is 27%') })
    else if (action === 'wait') await sleep(300)
    else if (action === 'move') trail.move(from, to)
    else trail.remove(from)
  }
  const told = `modified "plan.docx" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-share is 12%\n+share is 27%`
  await expect.poll(trail.pending).toEqual(['modified plan.docx'])
  expect(await trail.deliver()).toBe(told)
  expect(await trail.engine.recent('s', 10)).toMatchObject([
    { kind: 'modified', path: trail.at('plan.docx') },
  ])
})

test('renames and moves are told as such, also in a chain and with an edit', async () => {
  const trail = await watched({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n', 'sub/keep.txt': 'k\n' })
  trail.move('a.txt', 'a2.txt')
  trail.move('b.txt', 'sub/b.txt')
  trail.write({ 'sub/c.txt': 'c\n' })
  await trail.settle()
  trail.move('a2.txt', 'a3.txt')
  trail.write({ 'sub/b.txt': 'b edited\n' })
  trail.remove('c.txt')
  await expect
    .poll(trail.pending)
    .toEqual(['renamed a.txt > a3.txt', 'renamed b.txt > sub/b.txt', 'renamed c.txt > sub/c.txt'])
  expect(await trail.deliver()).toContain(
    `renamed "b.txt" to "sub/b.txt" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-b\n+b edited`,
  )
})

test('a folder that is moved, deleted or made is one entry, and a moved one is still watched', async () => {
  const trail = await watched({
    ...many(150, (index) => `old/inner/${index}.txt`),
    'trash/x/1.txt': '1',
    'trash/2.txt': '2',
  })
  trail.move('old', 'new')
  trail.remove('trash')
  mkdirSync(trail.at('empty'))
  await expect.poll(trail.pending).toEqual(['created empty', 'deleted trash', 'renamed old > new'])
  expect((await trail.deliver()).split('\n').sort()).toEqual([
    `created folder "empty" ${OUTSIDE}`,
    `deleted folder "trash" with 2 files ${OUTSIDE}`,
    `renamed folder "old" to "new" with 150 files ${OUTSIDE}`,
  ])
  trail.write({ 'new/inner/7.txt': 'edited\n' })
  expect(await trail.deliver()).toContain('-text 7\n+edited')
})

test('thousands of files at once are one line, none is lost, and a later edit stands alone', async () => {
  const trail = await watched({ 'a.txt': 'old\n' })
  trail.write(many(3000, (index) => `unzipped/${index % 30}/${index}.txt`))
  await expect.poll(async () => (await trail.view()).pending.length).toBe(3000)
  await sleep(600)
  trail.write({ 'a.txt': 'new\n' })
  await expect.poll(async () => (await trail.view()).pending.length).toBe(3001)
  expect(await trail.deliver()).toBe(
    `modified "a.txt" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-old\n+new\n3000 changes at once (3000 created) in "unzipped" ${OUTSIDE}`,
  )
})

test('what the system drops from a full event queue is found by a rescan', async () => {
  const trail = await watched(many(6000, (index) => `${index}.txt`))
  // This thread is the watcher's, so it reads no event until all are written.
  for (const name of Object.keys(many(6000, (index) => `${index}.txt`))) {
    trail.write({ 'next.tmp': `new ${name}\n` })
    trail.move('next.tmp', name)
  }
  await expect
    .poll(async () => (await trail.view()).pending.length, { timeout: 25_000, interval: 500 })
    .toBe(6000)
})

test('.gitignore, trail.ignore, dependencies, litter, links and our logs are skipped', async () => {
  const trail = await watched({
    '.gitignore': '\uFEFFdist/\r\n*.log\r\n',
    'sub/.gitignore': '!keep.log\n/local.txt\n',
  })
  await trail.follow({ ignore: ['*.bak'], logDir: trail.workspace })
  const skipped = [
    'dist/a.js',
    'a.log',
    'sub/local.txt',
    'a.bak',
    'node_modules/x/i.js',
    '.git/HEAD',
    '.venv/a.py',
    '~$a.docx',
    'a.zip.crdownload',
    '.DS_Store',
    'trail.txt',
  ]
  trail.write(Object.fromEntries([...skipped, 'sub/keep.log', 'local.txt'].map((name) => [name, name])))
  if (process.platform !== 'win32') symlinkSync(trail.dataDir, trail.at('link'))
  await expect.poll(trail.pending).toEqual(['created local.txt', 'created sub/keep.log'])
})

test('a change of the ignore rules reports no file as created or deleted', async () => {
  const trail = await watched({ 'build/a.txt': 'a\n', 'docs/b.txt': 'b\n' }, undefined, { ignore: ['build'] })
  await sleep(20)
  await trail.follow({ ignore: ['docs'] })
  trail.write({ 'build/a.txt': 'a2\n' })
  expect(await trail.deliver()).toBe(`modified "build/a.txt" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-a\n+a2`)

  trail.write({ '.gitignore': 'build\n' })
  await trail.settle()
  trail.write({ 'build/a.txt': 'a3\n' })
  expect(await trail.pending()).toEqual(['created .gitignore'])
})

test("a repository's .gitignore above the workspace counts too", async () => {
  const trail = await watched({}, (workspace) =>
    writeFiles(join(workspace, '..'), { '.git/HEAD': '', '.gitignore': '*.out\n' }),
  )
  trail.write({ 'a.out': 'a', 'a.in': 'b' })
  expect(await trail.pending()).toEqual(['created a.in'])
})

test('field case 8: a secret file is named, also under a new name, and its value is nowhere', async () => {
  const trail = await watched({ '.env.local': 'MAIL=first-value\n' })
  const names = [
    '.env.local',
    'id_ed25519',
    'certs/site.key',
    '.aws/config',
    'credentials.json',
    'passwords (1).txt',
    'prod.env.bak',
    'env.bak',
    '.authinfo',
  ]
  trail.write(Object.fromEntries(names.map((name) => [name, `${name}: made-up-123\n`])))
  await trail.settle()
  const told = await trail.deliver()
  expect(told.match(/never read/g)).toHaveLength(names.length)
  expect(told).not.toContain('made-up')
  await trail.engine.recent('s', 1)
  expect(filesContaining(trail.dataDir, 'made-up')).toEqual([])

  trail.move('.env.local', 'notes.txt')
  await expect.poll(trail.pending).toEqual(['renamed .env.local > notes.txt'])
  expect(await trail.deliver()).not.toContain('made-up')
  trail.write({ 'notes.txt': 'MAIL=made-up-456\n', 'export.csv': 'url,username,password\na,b,made-up\n' })
  expect(await trail.deliver()).toMatch(/^(?:.*no diff: .*\n?){2}$/)
})

test('a change inside a private key shows none of it', async () => {
  const key = (middle) =>
    `${'-'.repeat(5)}BEGIN PRIVATE KEY-----\n${'AAAA\n'.repeat(9)}${middle}\n${'AAAA\n'.repeat(9)}-----END PRIVATE KEY-----\n`
  const trail = await watched({ 'notes.txt': key('BBBB') })
  trail.write({ 'notes.txt': key('CCCC') })
  expect(await trail.deliver()).toBe(`modified "notes.txt" ${OUTSIDE}; no diff: only redacted values changed`)
})

test('files without a diff are named with the reason', async () => {
  const trail = await watched()
  trail.write({
    'a.png': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1, 2]),
    'big.txt': 'line\n'.repeat(500_000),
    'scan.pdf': pdf(''),
  })
  await expect.poll(trail.pending).toHaveLength(3)
  const told = await trail.deliver()
  for (const reason of [/a\.png.*not text/, /big\.txt.*over 2 MB/, /scan\.pdf.*no text/])
    expect(told).toMatch(reason)
})

test('a half-written document says so, and is then compared with its last text', async () => {
  const trail = await watched({ 'a.docx': docx('one') })
  trail.write({ 'a.docx': docx('two').subarray(0, 200) })
  await expect.poll(trail.pending).toEqual(['modified a.docx'])
  expect(await trail.deliver()).toContain('half-written')
  trail.write({ 'a.docx': docx('two') })
  await expect.poll(trail.pending).toEqual(['modified a.docx'])
  expect(await trail.deliver()).toContain('-one\n+two')
})

test('a watched folder that goes missing is reported, and watched again when it is back', async () => {
  const trail = await watched({ 'a.txt': 'a\n' })
  trail.remove('.')
  await expect.poll(() => trail.problems.get('missing')).toContain(trail.workspace)
  trail.write({ 'a.txt': 'b\n' })
  await expect.poll(trail.pending).toEqual(['modified a.txt'])
  expect(trail.problems.has('missing')).toBe(false)
})

test('an entry or a burst can be dropped', async () => {
  const trail = await watched({ 'a.txt': 'one\n' })
  trail.write({ 'a.txt': 'two\n' })
  await trail.settle()
  expect(trail.engine.drop('s', trail.at('a.txt'))).toBeGreaterThan(0)
  trail.write(many(120, (index) => `b/${index}.txt`))
  await expect.poll(trail.pending).toHaveLength(120)
  trail.engine.drop('s', (await trail.view()).bursts[0].id)
  trail.write({ 'a.txt': 'three\n' })
  expect(await trail.deliver()).toBe(`modified "a.txt" ${OUTSIDE}\n@@ -1,1 +1,1 @@\n-[withheld]\n+three`)
})

test('wholly rewritten files still come with the first delivery', async () => {
  const text = (order) => Array.from({ length: 1900 }, (_line, index) => `line ${order(index)}\n`).join('')
  const files = (order) =>
    Object.fromEntries(
      Array.from({ length: 9 }, (_file, index) => [`${index}.txt`, `${index}\n${text(order)}`]),
    )
  const trail = await watched({ ...files((index) => index), 'plan.md': 'old\n' })
  trail.write({ ...files((index) => (index * 7919) % 1900), 'plan.md': 'new\n' })
  await expect.poll(trail.pending).toHaveLength(10)
  const told = await trail.deliver()
  expect(told).toContain('-old\n+new')
  expect(
    told.match(
      /^modified.*\n@@.*\n(?:-.*\n)+\[\d+ more removed lines]\n(?:\+.*\n)+\[\d+ more added lines]/gm,
    ),
  ).toHaveLength(9)
})

test('folders that were moved while nothing watched are told whole', async () => {
  const trail = await watched({ 'd/a.txt': 'a\n', '../outside/q.txt': 'q\n' })
  await sleep(50)
  await trail.follow({
    watch: false,
    bindings: [{ session: 's', roots: [trail.workspace], since: Date.now() }],
  })
  await sleep(50)
  trail.move('d', 'e')
  trail.move('../outside', 'inside')
  await trail.follow({ watch: true })
  await expect.poll(trail.pending).toEqual(['created inside/q.txt', 'renamed d > e'])
})

test('an edit just before an unzip keeps its diff', async () => {
  const trail = await watched({ 'plan.md': 'old\n' })
  trail.write({ 'plan.md': 'new\n', ...many(120, (index) => `zip/${index}.txt`) })
  expect(await trail.deliver()).toMatch(/-old\n\+new\n120 changes at once/)
})

test.runIf(process.platform === 'linux')(
  'a file whose name is not UTF-8 is named with that reason',
  async () => {
    const trail = await watched()
    writeFileSync(
      Buffer.concat([Buffer.from(`${trail.workspace}/`), iconv.encode('报告.txt', 'gbk')]),
      'text',
    )
    expect(await trail.deliver()).toMatch(/^created ".*\.txt" .*its name is not UTF-8/)
  },
)
