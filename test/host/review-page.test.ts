import { expect, test } from 'vitest'
import { runInShell } from '../../rig/git.ts'
import { openTab } from '../support/browser.ts'
import { needNewHost } from '../support/hosts.ts'
import { png } from '../support/pictures.ts'
import { needProgram } from '../support/programs.ts'
import { numbered } from '../support/review.ts'
import { sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld()

async function afterTurn(files, command: string, script = '') {
  const session = await world().session(files)
  if (script) await runInShell(session.workspace, script)
  await session.prompt(
    'go',
    async () => (await world().get(`/review?session=${session.id}&wait=1`), shell(command)),
  )
  return session
}

test('I review a turn, write a note, undo a hunk and then the rest, and redo', async (context) => {
  const files = {
    'a.txt': numbered(20),
    'b.txt': 'b\n',
    'logo.png': await png('#f00'),
    blue: await png('#00f'),
  }
  const session = await afterTurn(
    files,
    "sed -i '1s/line/row/;20s/line/row/' a.txt; echo x > b.txt; cp blue logo.png",
  )
  session.write({ 'b.txt': 'mine\n' })
  const { page, errors } = await openTab(context, world().dsh.url, {
    session: session.id,
    viewport: { width: 1366, height: 650 },
  })
  const [row, dialog] = [page.getByRole('group', { name: "This turn's changes" }), page.getByRole('dialog')]
  const click = (name: string) => dialog.getByRole('button', { name, exact: true }).last().click()
  await row.getByText('3 files changed').waitFor()
  await row.getByRole('button', { name: 'Review' }).click()

  await expect.poll(() => dialog.locator('mark').allInnerTexts()).toEqual(['line', 'row', 'line', 'row'])
  await expect
    .poll(() => dialog.locator('img').evaluateAll((all: any[]) => all.map((img) => img.naturalWidth)))
    .toEqual([64, 64])
  await dialog.locator('[data-sign="+"]', { hasText: 'row 20' }).getByRole('button').click()
  await page.keyboard.type('Why this?')
  await click('Save note')
  await dialog.getByText('Goes with your next message').waitFor()

  await dialog.getByRole('button', { name: 'Undo this hunk' }).first().click()
  await dialog.getByText('1 file will be changed.').waitFor()
  await click('Undo')
  await dialog.getByText('1 file changed back.').waitFor()
  expect(session.read('a.txt')).toBe(numbered(20, { 20: 'row 20' }))
  await click('Done')
  await click('Undo this turn')
  await click('Undo')
  await dialog.getByText('2 files changed back; 1 left alone.').waitFor()
  expect([session.read('a.txt'), session.read('b.txt')]).toEqual([numbered(20), 'mine\n'])
  await click('Undo it anyway…')
  await dialog.getByText('will be written over').waitFor()
  await click('Undo')
  await expect.poll(() => session.read('b.txt')).toBe('b\n')
  await click('Close')

  await row.getByRole('button', { name: 'Redo' }).click()
  await click('Redo')
  await expect.poll(() => session.read('b.txt')).toBe('mine\n')
  expect((await session.prompt('continue')).notices.join()).toContain(
    '> a.txt, line 20:\n> row 20\nNote: Why this?',
  )
  expect(errors).toEqual([])
})

test('a note on a removed line names its place in Chinese, and stays on its line until it is sent', async (context) => {
  const session = await afterTurn({ 'a.txt': numbered(5) }, "sed -i '3d' a.txt")
  const { page } = await openTab(context, world().dsh.url, { session: session.id, locale: 'zh-CN' })
  const review = page.getByRole('group', { name: '本轮的改动' }).getByRole('button', { name: '审阅' })
  await review.click()
  await page.getByRole('dialog').locator('[data-sign="-"]').getByRole('button').click()
  await page.keyboard.type('这行要留着')
  await page.getByRole('button', { name: '保存批注' }).click()
  await page.getByText('将随你的下一条消息发送').waitFor()
  await page.keyboard.press('Escape')
  await review.click()
  const note = page.getByRole('dialog').locator('[data-sign="-"]').getByText('这行要留着')
  await note.waitFor()
  expect((await session.prompt('继续')).notices.join()).toContain('> a.txt，已删除的第 3 行：\n> line 3')
  await note.waitFor({ state: 'detached' })
})

test("beside dsh's own card there is only Undo, and its pane can undo a file", async (context) => {
  needNewHost(context, 'rc.8 has no such card.')
  needProgram(context, 'git')
  const session = await afterTurn(
    { 'a.txt': 'a\n', 'b.txt': 'b\n' },
    // dsh's card misses a change that keeps a file's size within the second of its commit.
    'echo xx > a.txt; echo yy > b.txt',
    'git init -q . && git add -A && git commit -qm first',
  )
  const { page, errors } = await openTab(context, world().dsh.url, {
    session: session.id,
    locale: 'zh-CN',
    colorScheme: 'dark',
    viewport: { width: 1366, height: 650 },
  })
  await expect.poll(() => page.locator('.tandem-turn').innerText()).toBe('撤销')
  await page
    .locator('[data-changed-files]')
    .getByRole('button', { name: /b\.txt/ })
    .click()
  await page.getByRole('button', { name: '撤销此文件' }).waitFor()
  await page.getByRole('button', { name: '撤销此文件' }).click()
  await page.getByRole('dialog').getByRole('button', { name: '撤销', exact: true }).click()
  await expect.poll(() => ['a.txt', 'b.txt'].map(session.read)).toEqual(['xx\n', 'b\n'])
  expect(errors).toEqual([])
})
