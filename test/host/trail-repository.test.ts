// An ordinary afternoon in a repository, with the real git, as the model and the page see it.

import { appendFileSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { GIT_ENV, runInShell } from '../../rig/git.ts'
import { openTab } from '../support/browser.ts'
import { many } from '../support/engine.ts'
import { needNewHost } from '../support/hosts.ts'
import { boundSession, call, ownWorld, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld({ env: { ...GIT_ENV, DSH_PERMISSION_MODE: 'danger-full-access' } })
const FILES = { ...many(11, (index) => `src/m${index}.js`, 'oldName'), 'notes.md': 'notes\n' }

async function inRepository() {
  const session = await world().session(FILES)
  await runInShell(session.workspace, 'git init -qb main && git add . && git commit -qm start')
  await session.command('/trail bind')
  return session
}

const dataOf = (notice: string) => /<tandem-data source="trail">\n([^]*)\n<\/tandem-data>/.exec(notice)![1]
const post = async (route: string, body: object) =>
  (await world().request(`/trail/${route}`, 'POST', body)).status
const isBound = async (session) => (await session.trail()).bound

test('the agent’s sweep and the person’s switch are a line each, and the agent can read what is left out', async (context) => {
  const session = await inRepository()
  const work = await session.prompt(
    'rename it',
    shell('git switch -c work'),
    shell('grep -rl oldName src | xargs sed -i s/oldName/newName/'),
    shell('git commit -am rename'),
  )
  expect(work.notices.map(dataOf)).toEqual([
    expect.stringMatching(/^11 files changed, while the agent's command "grep[^\n]*$/),
  ])

  await runInShell(session.workspace, 'echo mine >> notes.md && git switch main')
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(12)
  const tab = await openTab(context, world().dsh.url, { session: session.id })
  await tab.edits.getByRole('button', { name: '12 changes waiting' }).click()
  await tab.edits.getByText('git switch work → main').waitFor()

  const readWhole = ({ messages }) =>
    call('read', { file_path: / in (\S.*\.diff)\n/.exec(messages.at(-2).content)![1] })
  const { notices, results } = await session.prompt('continue', readWhole)
  expect(dataOf(notices[1])).toMatch(
    /^modified "notes.md".*\n.*\n notes\n\+mine\ngit switch work → main: 11 files changed$/,
  )
  expect(results.at(-1)).toContain('+mine')
  await tab.page.getByText('Told the agent: 12 edits').click()
  await tab.page.locator('.tandem-told').getByText('git switch work → main').waitFor()
  expect(tab.errors).toEqual([])
})

test('the chip shares the workspace, ignores a file and a folder for later sessions too, unmutes, and stops', async (context) => {
  const session = await world().session({ ...FILES, 'dev.log': '' })
  const { workspace } = session
  await session.prompt('hello')
  const [earlier, own] = [
    await world().session({}, { workspace }),
    await boundSession(world(), {}, { workspace }),
  ]
  await earlier.prompt('hello')
  const { edits, errors } = await openTab(context, world().dsh.url, { session: session.id })
  await edits.getByRole('button', { name: 'Share my edits' }).click()
  await edits.getByText('Watching your edits').click()

  await session.edit({ 'notes.md': 'new\n', 'src/m1.js': 'new\n' })
  for (const [name, action] of [
    ['notes.md', 'Ignore this file'],
    ['src/m1.js', 'Ignore this folder'],
  ]) {
    await edits.getByRole('button', { name: `Ignore… ${name}` }).click()
    await edits.getByRole('button', { name: action }).click()
  }
  await edits.getByText('Nothing is waiting').waitFor()
  const later = await world().session({}, { workspace })
  await expect.poll(() => isBound(later)).toBe(true)
  expect([await isBound(earlier), await isBound(await world().session())]).toEqual([false, false])
  later.write({ 'notes.md': 'newer\n', 'src/new.js': 'new\n' })
  await later.edit({ 'other.md': 'other\n' })
  expect((await later.prompt('continue')).notices.map(dataOf)).toEqual([
    expect.stringMatching(/^created "other.md".*\n.*\n\+other$/),
  ])

  await edits.getByRole('button', { name: 'Stop ignoring notes.md' }).click()
  await expect.poll(later.trail).toMatchObject({ ready: true, ignored: [join(workspace, 'src')] })
  await later.edit({ 'notes.md': 'newest\n' })
  expect((await later.prompt('continue')).notices[1]).toContain('-newer\n+newest')

  const logger = setInterval(() => appendFileSync(join(workspace, 'dev.log'), 'GET /\n'), 100)
  onTestFinished(() => clearInterval(logger))
  await edits.getByRole('button', { name: 'Unmute dev.log' }).click()
  await edits.getByText('+GET /').first().waitFor()

  await edits.getByRole('button', { name: 'Stop watching' }).click()
  await edits.getByText('Share my edits').waitFor()
  const last = await world().session({}, { workspace })
  expect(await Promise.all([later, own, last].map(isBound))).toEqual([false, true, false])
  expect([await post('ignore', { session: own.id, path: '../elsewhere' }), errors]).toEqual([400, []])
  clearInterval(logger)
  await own.command('/trail unbind')
})

test('the hotkey wakes no archived session, and sharing ends for it and for one that is deleted', async () => {
  const own = await ownWorld()
  const [archived, deleted] = [await boundSession(own, { 'a.txt': 'old\n' }), await boundSession(own)]
  for (const session of [archived, deleted]) await session.prompt('hello')
  await archived.edit({ 'a.txt': 'new\n' })
  await own.dsh.call('workspace.archiveSession', { sessionId: archived.id })
  expect((await own.request('/trail/flush', 'POST', {})).body).toMatchObject({ result: 'nothing' })
  await expect.poll(() => isBound(archived)).toBe(false)

  const stored = join(own.home, 'sessions')
  await own.restart('SIGTERM', () => {
    for (const name of readdirSync(stored, { recursive: true, encoding: 'utf8' }))
      if (name.includes(deleted.id)) rmSync(join(stored, name), { recursive: true, force: true })
  })
  await expect.poll(() => isBound(deleted), { timeout: 50_000, interval: 1000 }).toBe(false)
  expect(own.model.requests).toHaveLength(2)
})

test('a worktree is watched while the session is in it, and an edit in the main checkout is named as being there', async (context) => {
  needNewHost(context, 'Its sessions cannot leave their folder.')
  const session = await inRepository()
  const tree = '.agents/worktrees/fix'
  await session.prompt(
    'move',
    shell(
      `mkdir -p .agents/worktrees && echo '*' > .agents/worktrees/.gitignore && git worktree add -b fix ${tree}`,
    ),
    call('working_directory', { cd: tree }),
  )
  await session.edit({ [`${tree}/notes.md`]: 'in the worktree\n', 'src/m1.js': 'in main\n' })
  await runInShell(join(session.workspace, tree), 'git switch -c other')
  await expect.poll(async () => (await session.trail()).bursts).toHaveLength(1)
  const told = (
    await session.prompt('continue', call('working_directory', { cd: session.workspace }))
  ).notices.at(-1)
  expect(told).toMatch(/^modified "notes.md" \(.*\n.*\n-notes\n\+in the worktree$/m)
  expect(told).toContain(`modified "${session.workspace}/src/m1.js" in the main checkout (`)
  expect(told).toContain('\ngit switch fix → other: no net change')
  await expect.poll(async () => (await session.trail()).roots).toEqual([session.workspace])
})

test('an edit typed in dsh’s terminal pane is the person’s', async (context) => {
  needNewHost(context, 'It has no terminal pane.')
  const session = await boundSession(world(), { 'a.txt': 'old\n' })
  await session.prompt('hello')
  const { page } = await openTab(context, world().dsh.url, { session: session.id })
  await page.getByRole('button', { name: 'Open right sidebar' }).click()
  await page.getByRole('button', { name: /^New terminal/ }).click()
  // The terminal replaces its rows' elements whenever it draws, so the click goes to the screen that holds them.
  const terminal = page.locator('[data-sidebar-terminal] .xterm-screen')
  await expect.poll(() => terminal.innerText()).toContain('workspace')
  await terminal.click()
  await page.keyboard.type('echo mine >> a.txt\n', { delay: 30 })
  await expect
    .poll(async () => (await session.trail()).pending)
    .toMatchObject([{ author: 'user', diff: expect.stringContaining('+mine') }])
})
