import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runInShell } from '../../rig/git.ts'
import { openTab } from '../support/browser.ts'
import { docx, ENCRYPTED, pdf, workbook } from '../support/documents.ts'
import { needNewHost } from '../support/hosts.ts'
import { needProgram } from '../support/programs.ts'
import { boundSession, call, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld()
const read = (file_path: string, range = {}) => call('read', { file_path, ...range })
const book = (...rows) => workbook({ 销售: [['品名', '数量'], ['茶', 3], ...rows, ['糖', 1]] })

test('read gives the text of a document, in a session that is not bound', async () => {
  const session = await world().session({
    '合同.docx': docx('甲方', '三十天', '乙方'),
    'a.xlsx': book(),
    'a.pdf': pdf('Hello'),
  })
  const { results } = await session.prompt(
    'look',
    read('合同.docx'),
    read('合同.docx', { offset: 3, limit: 1 }),
    read('a.xlsx'),
    read('a.pdf'),
    read('合同.docx', { offset: 9 }),
  )
  expect(results[0]).toMatch(/1: \[Text extracted .*\n2: 甲方\n3: 三十天\n4: 乙方\n/)
  expect(results[1]).toMatch(/\n3: \[extracted text] 三十天\n\n.*offset=4/)
  expect(results[2]).toContain('A2: 茶 | 3')
  expect(results[3]).toContain('3: Hello')
  expect(results[4]).toContain('out of range')
})

test('a document that cannot be read says why, and other files are read as before', async () => {
  const session = await world().session({
    'locked.pdf': Buffer.concat([pdf('Hello', ENCRYPTED), Buffer.from([0])]),
    'passwords.docx': docx('made-up'),
    'text.docx': 'only text\n',
    'a.bin': Buffer.from([0, 1, 2]),
  })
  const names = ['locked.pdf', 'passwords.docx', 'text.docx', 'a.bin', 'none.docx']
  const { results } = await session.prompt('look', ...names.map((name) => read(name)))
  expect(results).toEqual(
    [/protected by a password/, /never read/, /1: only text/, /binary/, /not found/].map((each) =>
      expect.stringMatching(each),
    ),
  )
})

test('write cannot put text in the place of a document', async () => {
  const files = { 'a.docx': docx('one'), 'a.pdf': pdf('Hello'), 'text.docx': 'only text\n' }
  const session = await world().session(files)
  const calls = Object.keys(files).flatMap((file_path) => [
    read(file_path),
    call('write', { file_path, content: 'new' }),
  ])
  const { results } = await session.prompt('change them', ...calls)
  for (const refusal of [results[1], results[3]]) expect(refusal).toContain('plain text would destroy')
  for (const name of ['a.docx', 'a.pdf'])
    expect(readFileSync(join(session.workspace, name))).toEqual(files[name])
  expect(session.read('text.docx')).toBe('new')
})

test('switched off, read is as dsh has it', async () => {
  await world().set({ documents: { enabled: false } })
  const session = await world().session({ 'a.docx': docx('one') })
  const { results } = await session.prompt('look', read('a.docx'))
  await world().set({ documents: { enabled: true } })
  expect(results[0]).toContain('binary')
})

test("the chip draws a workbook's change as a table", async (context) => {
  const session = await boundSession(world(), { 'a.xlsx': book(['奶', 2]) })
  await session.prompt('hello')
  await session.edit({ 'a.xlsx': book(['<b>咖啡</b>', 7], ['奶', 20]) })
  const { page, edits, errors } = await openTab(context, world().dsh.url, {
    session: session.id,
    locale: 'zh-CN',
  })
  await edits.getByRole('button').first().click()
  await page.getByText('销售: 插入 1 行').waitFor()
  expect(await page.locator('.tandem-diff tr').allInnerTexts()).toEqual([
    '行\t品名\t数量',
    '+3\t<b>咖啡</b>\t7',
    '单元格\t改动前\t改动后',
    '销售!B4，列 "数量"，行 "奶"\t2\t20',
  ])
  expect(errors).toEqual([])
})

test("dsh's Review shows how a document changed", async (context) => {
  needNewHost(context, 'rc.8 has no Review.')
  needProgram(context, 'git')
  const session = await world().session({
    'a.xlsx': book(['奶', 2]),
    'next.bin': book(['咖啡', 7], ['奶', 20]),
  })
  await runInShell(session.workspace, 'git init -q && git add next.bin && git commit -qm first')
  await session.prompt('change it', shell('cp next.bin a.xlsx'))
  const { page, errors } = await openTab(context, world().dsh.url, { session: session.id })
  await page
    .getByRole('button', { name: /a\.xlsx/ })
    .last()
    .click()
  await page.getByText('3 | 咖啡 | 7').first().waitFor()
  await page.getByText('销售!B4, column "数量", row "奶"').first().waitFor()
  expect(errors).toEqual([])
})
