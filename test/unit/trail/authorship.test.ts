import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { evidenceIn } from '../../../src/services/workspace/authorship/evidence.ts'
import { reachOf } from '../../../src/services/workspace/authorship/reach.ts'
import { targetsOf } from '../../../src/services/workspace/authorship/targets.ts'
import { many, typingIn, watched } from '../../support/engine.ts'
import { tempDir, writeFiles } from '../../support/files.ts'

const LINES = 'one\ntwo\nthree\nfour\n'
const isEvidence = (sample, subject) => evidenceIn([{ ...sample, inputAt: 0 }], subject) !== undefined
const changedLines = (told: string) => told.split('\n').filter((line) => /^[+-]/.test(line))

describe('when both edit one file', () => {
  test.each([
    ['far apart', 'ONE\ntwo\nthree\nfour\n', 'ONE\ntwo\nthree\nagent\n', ['-one', '+ONE']],
    ['next to each other', 'ONE\ntwo\nthree\nfour\n', 'ONE\nagent\nthree\nfour\n', ['-one', '+ONE']],
    ['the person removing a line', 'one\nthree\nfour\n', 'agent\none\nthree\nfour\n', ['-two']],
    ['both at the end', `${LINES}mine\n`, `${LINES}mine\nagent\n`, ['+mine']],
    ['the agent taking the edit back', 'ONE\ntwo\nthree\nfour\n', LINES, []],
    ['the agent putting a removed line back', 'one\nthree\nfour\n', LINES, []],
  ])("%s, only the person's lines are reported", async (_case, mine, agents, expected) => {
    const trail = await watched({ 'a.txt': LINES })
    trail.write({ 'a.txt': mine })
    await trail.settle()
    trail.agentWrites('a.txt', mine, agents)
    expect(changedLines(await trail.deliver())).toEqual(expected)
  })

  test('it holds when the two writes come too fast to be seen apart, in either order', async () => {
    const trail = await watched({ 'a.txt': LINES, 'b.txt': LINES })
    trail.write({ 'a.txt': `mine\n${LINES}` })
    trail.agentWrites('a.txt', `mine\n${LINES}`, `mine\n${LINES}agent\n`)
    trail.agentWrites('b.txt', LINES, `${LINES}agent\n`)
    trail.write({ 'b.txt': `mine\n${LINES}agent\n` })
    expect(changedLines(await trail.deliver())).toEqual(['+mine', '+mine'])
  })

  test("the agent's write of a secret file or of a large one is its own too", async () => {
    const trail = await watched()
    trail.agentWrites('.env', null, 'A=1\n')
    trail.agentWrites('big/big.txt', null, 'line\n'.repeat(500_000))
    expect(await trail.deliver()).toBe('')
  })
})

describe('during a shell command', () => {
  async function running(text: string, session = 's', ageMs = 20) {
    const trail = await watched({ 'a.txt': 'old\n', 'b.txt': 'old\n' })
    return Object.assign(trail, { finish: trail.agentStarts(text, { session, ageMs }) })
  }

  test('field case 5: a file that it names is the agent’s, though the person types elsewhere', async () => {
    const trail = await running('echo 2 > a.txt')
    trail.sample = typingIn('b.txt - project')
    trail.write({ 'a.txt': '2\n' })
    await trail.finish()
    expect(await trail.deliver()).toBe('')
  })

  test('the file that the person is typing in is theirs, and one that changes while they are in dsh is the command’s', async () => {
    const trail = await running('npm run fmt -- --token abc123')
    trail.sample = typingIn('a.txt - editor')
    trail.write({ 'a.txt': 'mine\n' })
    await trail.settle()
    trail.sample = typingIn('DeepSeek Harness', 'chromium')
    trail.write({ 'b.txt': 'new\n' })
    expect(await trail.deliver()).toBe(
      `modified "a.txt" (by the user)\n@@ -1,1 +1,1 @@\n-old\n+mine\n1 file changed, while the agent's command "npm run fmt -- --token [redacted]" was running: "b.txt"`,
    )
  })

  test.each([
    ['a terminal', typingIn('me@desk: ~/project')],
    ['input from before it began', { ...typingIn('a.txt - editor'), idleMs: 1500 }],
  ])(
    '%s is too little against a command that has just begun, and the diff is kept',
    async (_name, sample) => {
      const trail = await running('make')
      trail.sample = sample
      trail.write({ 'a.txt': 'new\n' })
      expect(await trail.deliver()).toMatch(
        /unknown author, while the agent's command "make" was running\)\n.*\n-old\n\+new$/,
      )
    },
  )

  test.each([
    ['runs in another project', 'npm run dev', { workdir: resolve('/other-project') }],
    ['has been running for long', 'npm run dev', { ageMs: 60_000 }],
    ['writes nothing', 'sleep 100; tail -f a.txt', {}],
    ['writes elsewhere', 'rm -rf out; echo 1 > b.txt', {}],
  ])('a command that %s leaves an edit in a terminal to the person', async (_name, text, options) => {
    const trail = await watched({ 'a.txt': 'old\n' })
    trail.agentStarts(text, options)
    trail.sample = typingIn('me@desk: ~/project')
    trail.write({ 'a.txt': 'new\n' })
    expect(await trail.deliver()).toMatch(/^modified "a.txt" \(by the user\)\n/)
  })

  test('an edit is not lost that comes too soon after the command’s own write to be seen apart', async () => {
    const trail = await running('echo agent >> a.txt; sleep 5')
    trail.sample = typingIn('DeepSeek Harness', 'chromium')
    trail.write({ 'a.txt': 'old\nagent\n' })
    await sleep(15)
    trail.sample = typingIn('a.txt - editor')
    trail.write({ 'a.txt': 'old\nagent\nmine\n' })
    expect(await trail.deliver()).toContain('+mine')
  })

  test('a named file is not the agent’s if the person was seen too late to know where they saved', async () => {
    const trail = await running('echo agent >> a.txt; sleep 5')
    trail.sample = typingIn('DeepSeek Harness', 'chromium')
    trail.write({ 'a.txt': 'mine\n' })
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)
    expect(await trail.deliver()).toContain('+mine')
  })

  test('an edit that lands just as the command’s own write is about to be read is not lost', async () => {
    const trail = await running('echo agent >> a.txt; sleep 5')
    const inBrowser = Promise.withResolvers<any>()
    trail.sample = inBrowser.promise as any
    trail.write({ 'a.txt': 'old\nagent\n' })
    await sleep(50)
    trail.sample = typingIn('a.txt - editor')
    trail.write({ 'a.txt': 'old\nagent\nmine\n' })
    inBrowser.resolve({ ...typingIn('DeepSeek Harness', 'chromium'), idleMs: 3000 })
    expect(await trail.deliver()).toContain('+mine')
  })

  test('a named file that the person is typing in is not lost', async () => {
    const trail = await running('prettier --watch a.txt')
    trail.sample = typingIn('a.txt - editor')
    trail.write({ 'a.txt': 'new\n' })
    expect(await trail.deliver()).toContain('unknown author')
  })

  test("another session's command makes a named file that session's, and is not quoted", async () => {
    const trail = await running('echo 2 > a.txt; make', 'other')
    trail.write({ 'a.txt': '2\n', 'b.txt': '2\n' })
    const told = await trail.deliver()
    expect(told).toContain('"a.txt" (by another session)')
    expect(told).toContain('"b.txt" (changed outside this conversation, unknown author)')
  })

  test('a command that has run for long owns its output, but no longer its arguments', async () => {
    const trail = await running('serve a.txt > b.txt', 's', 60_000)
    trail.write({ 'a.txt': 'edited\n', 'b.txt': 'log\n' })
    expect(await trail.pending()).toEqual(['modified a.txt'])
  })

  test('removing a folder does not make new files in it the agent’s', async () => {
    const trail = await running('rm -rf out; sleep 5')
    trail.write({ 'out/mine.txt': 'mine\n' })
    expect(await trail.pending()).toEqual(['created out/mine.txt'])
  })

  test('what a detached process may write after the command is not the person’s', async () => {
    const trail = await running('(sleep 1; echo agent >> a.txt) >/dev/null 2>&1 &')
    await trail.finish()
    await sleep(30)
    trail.sample = typingIn('a.txt - editor')
    trail.write({ 'a.txt': 'old\nagent\n' })
    expect(await trail.deliver()).toContain('unknown author')
  })

  test('once it has ended, the same file is the person’s again', async () => {
    const trail = await running('echo 2 > a.txt')
    trail.write({ 'a.txt': '2\n' })
    await trail.finish()
    await trail.settle()
    await sleep(30)
    trail.sample = typingIn('a.txt - editor')
    trail.write({ 'a.txt': '3\n' })
    expect(await trail.deliver()).toBe('modified "a.txt" (by the user)\n@@ -1,1 +1,1 @@\n-2\n+3')
  })
})

test('two changes that come too fast to see apart are the person’s only if both were', async () => {
  const trail = await watched({ 'a.txt': 'old\n' })
  trail.sample = typingIn('other.txt - editor')
  trail.write({ 'a.txt': 'synced\n' })
  await sleep(15)
  trail.sample = typingIn('a.txt - editor')
  trail.write({ 'a.txt': 'synced\nmine\n' })
  expect(await trail.deliver()).toContain('unknown author')
})

test('a window that was seen long after the change, with input in between, is no evidence', async () => {
  const trail = await watched({ 'a.txt': 'old\n' })
  trail.sample = typingIn('a.txt - editor')
  trail.write({ 'a.txt': 'synced\n' })
  // Keeps the watcher's thread from reading the event.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)
  expect(await trail.deliver()).toContain('unknown author')
})

test('a waiting change is not lost when its file is moved in the background', async () => {
  const trail = await watched()
  trail.write({ 'new.txt': 'mine\n' })
  await trail.settle()
  trail.sample = { idleMs: 99_000, awayMs: 99_000 }
  trail.move('new.txt', 'moved.txt')
  expect(await trail.deliver()).toMatch(/^created "moved.txt".*\n.*\n\+mine$/)
})

test('the person’s edit and another’s of the same file are told apart, in their order', async () => {
  const trail = await watched({ 'a.txt': 'old\n' })
  trail.sample = typingIn('a.txt - editor')
  trail.write({ 'a.txt': 'mine\n' })
  await trail.settle()
  await sleep(5)
  trail.agentWrites('a.txt', 'mine\n', 'theirs\n', 'other')
  expect(await trail.deliver()).toMatch(
    /^.*by the user\)\n.*\n-old\n\+mine\n.*by another session\)\n.*\n-mine\n\+theirs$/,
  )
})

test('one input makes one save: what follows it with no other input is not the person’s', async () => {
  const trail = await watched({ 'a.txt': 'old\n', 'b.txt': 'old\n', 'c.txt': 'old\n' })
  const pressedAt = Date.now() - 5
  Object.defineProperty(trail, 'sample', {
    get: () => ({ ...typingIn('me@desk: ~/project'), idleMs: Date.now() - pressedAt }),
  })
  trail.write({ 'a.txt': 'mine\n', 'b.txt': 'synced at once\n' })
  await trail.settle()
  trail.write({ 'c.txt': 'later\n' })
  expect((await trail.deliver()).match(/.*by the user.*/g)).toEqual(['modified "a.txt" (by the user)'])
})

test('with no one there, changes are one line of names, those that the agent has read first', async () => {
  const files = (text) => ({
    ...many(30, (index) => `lib/${index}.txt`, text),
    'read.txt': text,
    'other.txt': text,
  })
  const trail = await watched(files('old'))
  trail.engine.seen('s', [trail.at('read.txt')])
  trail.sample = { ...typingIn('other.txt'), idleMs: 23_000, awayMs: 23_000 }
  trail.write(files('synced'))
  await expect.poll(trail.pending).toHaveLength(32)
  expect(await trail.deliver()).toMatch(
    /^32 files changed in the background, while no one was at the computer: "read.txt", .* and 20 more$/,
  )
  await expect.poll(trail.wholeDiff).toContain('"other.txt"')

  trail.sample = { ...trail.sample, awayMs: 100 }
  trail.write({ 'other.txt': 'remote\n' })
  expect(await trail.deliver()).toMatch(/unknown author\)\n.*\n-synced\n\+remote$/)
})

test('a key in dsh’s terminal pane is evidence in the folder of that terminal', async () => {
  const trail = await watched({ 'a.txt': 'old\n', 'b.txt': 'old\n' })
  trail.sample = { idleMs: 0, awayMs: 0, locked: false, terminalFolder: trail.workspace }
  trail.write({ 'a.txt': 'mine\n' })
  await trail.settle()
  trail.sample = { ...trail.sample, terminalFolder: resolve('/other-project') }
  trail.write({ 'b.txt': 'synced\n' })
  expect((await trail.deliver()).match(/.*by the user.*/g)).toEqual(['modified "a.txt" (by the user)'])
})

test.each([
  ['grep -rl x src | xargs sed -i s/x/y/', ['src/a.ts'], ['notes.md']],
  ['find src -name "*.ts" | xargs rm', ['src/a.ts'], ['notes.md']],
  ['git ls-files | xargs sed -i s/x/y/', ['src/a.ts', 'notes.md'], []],
  ['sleep 1 && npx prettier --write "src/**/*.ts"', ['src/a.ts'], ['notes.md']],
  ['for f in *.md; do sed -i s/x/y/ "$f"; done', ['notes.md', 'src/a.ts'], []],
  ['cd src && python fix.py', ['src/a.ts', 'notes.md'], []],
  ['cd /tmp/other-project && npm run dev', [], ['src/a.ts']],
  ['git status; while true; do sleep 1; done', [], ['notes.md']],
])('where %s can write', (text, reached, spared) => {
  const root = tempDir()
  writeFiles(root, { 'src/a.ts': '', 'notes.md': '' })
  const canWrite = reachOf({ text, dialect: 'bash', workdir: root })
  expect([...reached, ...spared].filter((name) => canWrite(resolve(root, name), root))).toEqual(reached)
})

test.each([
  [true, 'Code', '● a.ts - shop - Visual Studio Code', 'src/a.ts'],
  [true, 'xterm', 'a.ts + (~/shop/src) - VIM', 'src/a.ts'],
  [true, 'idea64.exe', 'shop – C:\\shop\\src\\A.ts', 'src/a.ts'],
  [true, 'WINWORD.EXE', '周报 [兼容模式] - Word', '周报.docx'],
  [true, 'notepad.exe', '*plan (2) - Notepad', 'plan (2).txt'],
  [true, 'Terminal', 'me@desk.local: ~/shop/src', 'src/a.ts'],
  [false, 'Code', 'data.ts - shop - Visual Studio Code', 'src/a.ts'],
  [false, 'Code', 'a.tsx - shop - Visual Studio Code', 'src/a.ts'],
  [false, 'Code', 'a.ts.map - Editor', 'src/a.ts'],
  [false, 'Terminal', 'me@desk: ~/shop/docs', 'src/a.ts'],
  [false, 'Terminal', 'me@desk: ~/workshop', 'a.ts'],
  [false, 'chrome.exe', 'Fix a.ts - DeepSeek Harness', 'a.ts'],
  [false, 'org.gnome.Nautilus', 'src', 'src/a.ts'],
])('evidence for a modification is %s in %s "%s" for %s', (expected, app, title, name) => {
  const subject = { path: resolve('/shop', name), root: resolve('/shop'), effect: 'modified' } as const
  expect(isEvidence(typingIn(title, app), subject)).toBe(expected)
})

test('a file manager is evidence for a move, while the input is fresh', () => {
  const subject = { path: resolve('/shop/a.ts'), root: resolve('/shop'), effect: 'created' } as const
  for (const app of ['Explorer.EXE', 'Finder', 'org.gnome.Nautilus'])
    expect(isEvidence(typingIn('Home', app), subject)).toBe(true)
  expect(isEvidence({ ...typingIn('Home', 'Finder'), idleMs: 6000 }, subject)).toBe(false)
})

test.each([
  ['bash', 'cd sub && echo 2 >> "my file.txt"', ['sub/my file.txt'], ['my file.txt']],
  ['bash', "sed -i 's/a/b/' a.txt; cat b.txt | tee c.txt", ['a.txt', 'c.txt'], ['b.txt', 'data.txt']],
  ['bash', 'node server.js --out=log.txt', ['log.txt'], ['server.js']],
  ['bash', `python3 -c "open('a.txt', 'w').write('x')"`, ['a.txt'], []],
  ['bash', "python3 - <<'EOF'\nopen('a.txt', 'w')\nEOF", ['a.txt'], []],
  ['bash', 'cat > a.md <<EOF\nsee "b.md"\nEOF', ['a.md'], ['b.md']],
  ['bash', 'rm -rf build *.bak', ['build/x/y.js', 'a.bak'], ['builder.js', 'sub/a.bak']],
  ['bash', 'cp a.txt . ; mv b.txt sub', ['b.txt', 'sub/b.txt'], ['c.txt', 'sub/c.txt']],
  ['bash', 'prettier --write . "src/**/*.ts"', [], ['a.ts', 'src/a.ts']],
  ['bash', 'timeout 4 env PORT=1 node --require ./cfg.js server.js', [], ['server.js', 'cfg.js']],
  ['bash', 'git diff a.txt; git checkout -- b.txt', ['b.txt'], ['a.txt']],
  ['bash', 'mv old new; cp -r new bak', ['old/a.txt', 'new/a.txt', 'bak/a.txt'], ['a.txt']],
  ['bash', 'for i in 1 2; do echo $i; done > a.txt', ['a.txt'], []],
  ['bash', 'echo "unclosed > a.txt', [], ['a.txt']],
  [
    'powershell',
    "Get-Content a.txt | Set-Content -Path 'b c.txt'; 'x' > d.txt",
    ['b c.txt', 'd.txt'],
    ['a.txt'],
  ],
] as const)('%s: %s', (dialect, text, named, unnamed) => {
  const workdir = resolve('/no-such-folder')
  const names = targetsOf({ text, dialect, workdir })
  expect(
    [...named, ...unnamed].filter((name) =>
      (['created', 'deleted'] as const).some((effect) => names(resolve(workdir, name), effect)),
    ),
  ).toEqual(named)
})

test('a terminal is no evidence for a change that another input and another change follow at once', () => {
  const subject = { path: resolve('/shop/a.ts'), root: resolve('/shop'), effect: 'modified' } as const
  expect(
    ['me@desk: ~/shop', 'a.ts - editor'].map((title) =>
      isEvidence({ ...typingIn(title), isSuperseded: true }, subject),
    ),
  ).toEqual([false, true])
})
