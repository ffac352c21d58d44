// Run by scripts/check-windows.ts under Wine. That has no PowerShell for dsh to run, so the commands here are cmd's.

import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { writeFiles, type Files } from '../../rig/files.ts'
import { startReviewEngine } from '../../rig/review.ts'
import { createScope } from '../../src/core/runtime/scope.ts'

async function reviewed(context: TestContext, files: Files, limits = {}) {
  const [workspace, home, scope] = [
    mkdtempSync('E:\\我的 Project-'),
    mkdtempSync('E:\\home-'),
    createScope(console.error),
  ]
  context.after(() => scope.close())
  writeFiles(workspace, files)
  writeFiles(home, { 'tandem/.keep': '' })
  await sleep(50)
  const { review, begin } = startReviewEngine(scope, join(home, 'tandem'), workspace, limits)

  async function during(turn: number, change: () => unknown, session = 's') {
    const end = await begin(session, turn, {
      command: { text: 'build.cmd', dialect: 'program', workdir: workspace },
    })
    change()
    await end()
  }
  const write = (changes: Files) => writeFiles(workspace, changes)

  return {
    workspace,
    copies: join(home, 'tandem/review/copies'),
    during,
    /** Long enough after a call for its events to be told from this one's. */
    mine: (changes: Files) =>
      sleep(100)
        .then(() => write(changes))
        .then(() => sleep(100)),
    write,
    read: (name: string) => readFileSync(join(workspace, name), 'utf8'),
    cmd: (turn: number, line: string) =>
      during(turn, () => spawnSync('cmd', ['/c', line], { cwd: workspace, windowsVerbatimArguments: true })),
    async undo(turn: number) {
      const outcome = await review.revert('undo', { session: 's', turn })
      assert.ok(typeof outcome === 'object')
      return [outcome.done, outcome.left].map((list) =>
        list
          .map(({ path }) => path.slice(workspace.length + 1))
          .sort((left, right) => left.localeCompare(right)),
      )
    },
  }
}

await test('field case 58: what commands changed comes back', async (context) => {
  const it = await reviewed(context, { 'a.txt': 'a\r\n', 'dir/周报.txt': '周\r\n', 'c.txt': 'c' })
  await it.cmd(1, 'echo x>a.txt & rd /s /q dir & ren c.txt d.txt')
  assert.deepEqual(await it.undo(1), [['a.txt', 'c.txt', 'd.txt', 'dir\\周报.txt'], []])
  assert.deepEqual(['a.txt', 'dir/周报.txt', 'c.txt'].map(it.read), ['a\r\n', '周\r\n', 'c'])
})

await test("field case 59: my edit and another session's stay", async (context) => {
  const it = await reviewed(context, { 'a.txt': '1\r\n2\r\n3\r\n', 'b.txt': 'b' })
  await it.during(1, () => it.write({ 'a.txt': 'head\r\n2\r\n3\r\n' }))
  await it.mine({ 'a.txt': 'head\r\n2\r\nfoot\r\n' })
  await it.during(1, () => it.write({ 'b.txt': 'theirs' }), 't')
  await it.undo(1)
  assert.deepEqual(['a.txt', 'b.txt'].map(it.read), ['1\r\n2\r\nfoot\r\n', 'theirs'])
})

await test('field case 60: a newly ignored file and one whose copy is gone stay', async (context) => {
  const it = await reviewed(context, { '.gitignore': '', 'notes.txt': 'mine', 'big.txt': 'x'.repeat(50_000) })
  await it.during(1, () => it.write({ '.gitignore': 'notes.txt\r\n', 'big.txt': 'small' }))
  for (const name of readdirSync(it.copies)) rmSync(join(it.copies, name))
  assert.deepEqual(await it.undo(1), [['.gitignore'], ['big.txt']])
  assert.deepEqual(['notes.txt', 'big.txt'].map(it.read), ['mine', 'small'])
})

await test('field case 61: the store stays under its limit, and no .git is written to', async (context) => {
  const it = await reviewed(context, { 'nested/.git/HEAD': 'one' }, { maxStoreMb: 5 })
  for (let turn = 1; turn <= 8; turn++)
    await it.during(turn, () =>
      it.write({ 'big.bin': Buffer.alloc(1e6, turn), 'nested/.git/HEAD': `${turn}` }),
    )
  assert.ok(readdirSync(it.copies).length < 5)
  assert.deepEqual([await it.undo(8), it.read('nested/.git/HEAD')], [[['big.bin'], []], '8'])
})

await test("field case 62: what changes between calls is not the turn's", async (context) => {
  const files = (text: string) =>
    Object.fromEntries(Array.from({ length: 92 }, (_file, index) => [`${index}.txt`, text]))
  const it = await reviewed(context, files('main'))
  await it.cmd(1, 'echo x>one.md')
  await it.mine(files('other'))
  await it.cmd(1, 'echo x>two.md')
  assert.deepEqual(await it.undo(1), [['one.md', 'two.md'], []])
  assert.deepEqual([it.read('7.txt'), existsSync(join(it.workspace, 'two.md'))], ['other', false])
})
