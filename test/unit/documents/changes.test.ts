import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { deflateRawSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { PROJECT_ROOT } from '../../../scripts/bundle.ts'
import { SILENT, told } from '../../support/compare.ts'
import { docx, pdfPages, pptx, run, slide, wordBody, workbook, xlsx } from '../../support/documents.ts'
import { OUTSIDE, watched } from '../../support/engine.ts'

const EDITS = join(PROJECT_ROOT, '../shared/data/edits')

test.for([
  [
    'row-inserted',
    /^@@ 销售: 1 row inserted @@ row \| 订单号 \| 客户 \| 数量 \| 单价 \| 金额\n\+101 \| SO-2001 [^\n]*$/,
  ],
  ['rows-sorted', /^@@ 销售: 200 rows reordered, values unchanged[^\n]*$/],
  ['first-save-of-a-generated-book', /^@@ 销售!C150, column "数量", row "SO-1149" @@\n-97\n\+600$/],
  ['form-field', /-Field town: Oakford\n\+Field town: Elmbridge$/],
  ['cell-note', /^@@ Stock!B1.*\n-900\n\+900 \[comment by A: Should be per quarter]$/],
  ['filled-formula-overtyped', /^@@ Stock!C1, formula replaced by a value @@\n-8 \(=B1\*2\)\n\+8$/],
  ['sentence-struck', /\+\[struck out: Delivery is free\.]$/],
  ['power-changed', /-Use 10\^5 cells\.\n\+Use 10\^6 cells\.$/],
  [
    'notebook-rerun',
    /^\[the outputs changed too]\n@@.*\n(?: .*\n)*-plot\(total, bins=10\)\n\+plot\(total, bins=40\)$/,
  ],
] as const)('the sample edit %s', async ([name, expected], { skip }) => {
  skip(!existsSync(EDITS), `There are no sample edits at ${EDITS}.`)
  const extension = extname(readdirSync(join(EDITS, name))[0])
  const [before, after] = ['before', 'after'].map((version) =>
    readFileSync(join(EDITS, name, version + extension)),
  )
  expect(await told(`a${extension}`, before, after)).toMatch(expected)
})

const LAYOUT = 'the text is the same; formatting, layout or a setting changed'
const letter = (runs = run('Dear all'), files = {}) => wordBody(`<w:p>${runs}</w:p>`, {}, files)
const shapeAt = (x: number) =>
  slide(`<p:sp><a:off x="${x}" y="9000"/><a:p><a:r><a:t>Title</a:t></a:r></a:p></p:sp>`)
const drawing = (colour: string) =>
  pdfPages([`${colour} rg 0 0 9 9 re f BT /F1 12 Tf 20 100 Td (Plan) Tj ET`])
const savedBy = (program: string) => ({
  'docProps/app.xml': `<Properties><Application>${program}</Application></Properties>`,
})

test.each([
  [
    'a.docx',
    'a picture changed',
    letter(undefined, { 'word/media/1.png': 'red' }),
    letter(undefined, { 'word/media/1.png': 'blue' }),
  ],
  ['a.docx', 'formatting only', letter(), letter(run('Dear ') + run('all', '<w:b/>'))],
  ['a.docx', LAYOUT, letter(), letter(run('Dear all', '<w:rFonts w:eastAsia="黑体"/>'))],
  [
    'a.docx',
    SILENT,
    letter(),
    letter(`<w:proofErr/>${run('De', '<w:lang w:val="en-GB"/>')}${run('ar all')}`, {
      'docProps/core.xml': '<later/>',
    }),
  ],
  ['a.xlsx', 'formatting only', xlsx('<c><v>1</v></c>'), xlsx('<c s="3"><v>1</v></c>')],
  [
    'a.xlsm',
    'a macro or an embedded file changed',
    xlsx('', {}, { 'xl/vbaProject.bin': '1' }),
    xlsx('', {}, { 'xl/vbaProject.bin': '2' }),
  ],
  ['a.pptx', LAYOUT, shapeAt(900_000), shapeAt(1_000_000)],
  ['a.pptx', SILENT, shapeAt(900_000), shapeAt(899_640)],
  ['a.pdf', LAYOUT, drawing('1 0 0'), drawing('0 0 1')],
])('a change of %s that the text does not show: %s', async (name, what, before, after) => {
  expect(await told(name, before, after)).toBe(what)
})

test('a slide that is put in does not change those after it', async () => {
  const diff = await told('a.pptx', pptx('a', 'b', 'c', 'd'), pptx('a', 'new', 'b', 'c', 'd'))
  expect(diff.match(/^[-+].*/gm)).toEqual(['+[Slide 2]', '+new'])
})

const notebook = (source: string | string[], output = '1', count = 1) =>
  JSON.stringify({
    cells: [
      {
        cell_type: 'code',
        source,
        execution_count: count,
        outputs: [{ text: output, execution_count: count }],
      },
    ],
  })

test('a notebook is its source, however large its outputs are', async () => {
  const first = notebook('a = 1\nprint(a)')
  expect(await told('a.ipynb', first, notebook(['a = 1\n', 'print(a)'], '1', 7))).toBe(SILENT)
  expect(await told('a.ipynb', first, notebook('a = 1\nprint(a)', 'x'.repeat(3_000_000)))).toBe(
    'only the outputs changed',
  )
})

test("an agent's edit of a notebook is its own, and the person's next is told by line", async () => {
  const trail = await watched({ 'a.ipynb': notebook('a = 1') })
  trail.agentWrites('a.ipynb', notebook('a = 1'), notebook('a = 2'))
  expect(await trail.pending()).toEqual([])
  trail.write({ 'a.ipynb': notebook('a = 3') })
  await expect.poll(trail.pending).toEqual(['modified a.ipynb'])
  expect(await trail.deliver()).toMatch(/\n-a = 2\n\+a = 3$/)
})

test("another program's save is silent, and what it changes next is named", async () => {
  const files = (name: string) => ({ 'word/media/1.png': name, ...savedBy('Writer') })
  const trail = await watched({
    'a.docx': letter(undefined, { ...files('red'), ...savedBy('Word') }),
    'b.docx': docx('one'),
  })
  trail.write({
    'a.docx': letter(run('Dear all', '<w:rFonts w:ascii="Arial"/>'), files('red')),
    'b.docx': docx('two'),
  })
  await expect.poll(trail.pending).toEqual(['modified b.docx'])
  await trail.deliver()
  trail.write({ 'a.docx': letter(undefined, files('blue')) })
  await expect.poll(trail.pending).toEqual(['modified a.docx'])
  expect(await trail.deliver()).toBe(`modified "a.docx" ${OUTSIDE}; no diff: a picture changed`)
})

test('a row that was dropped stays out of a later diff of its workbook', async () => {
  const book = (...rows) => workbook({ S: [['Item', 'Qty'], ['Fig', 1], ...rows] })
  const trail = await watched({ 'a.xlsx': book() })
  trail.write({ 'a.xlsx': book(['Surprise party', 2]) })
  await expect.poll(trail.pending).toEqual(['modified a.xlsx'])
  trail.engine.drop('s', trail.at('a.xlsx'))
  trail.write({ 'a.xlsx': book(['Surprise party', 3], ['Plum', 4]) })
  await expect.poll(trail.pending).toEqual(['modified a.xlsx'])
  const diff = await trail.deliver()
  expect(diff).toContain('+4 | Plum | 4')
  expect(diff).not.toContain('Surprise')
})

test('a document that is slow to read does not hold up another', async () => {
  const trail = await watched({ 'heavy.docx': docx('one'), 'light.docx': docx('one') })
  const [reached, held] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
  trail.beforeRead = (path) => (path.endsWith('heavy.docx') ? (reached.resolve(), held.promise) : undefined)
  trail.write({ 'heavy.docx': docx('two') })
  await reached.promise
  trail.write({ 'light.docx': docx('two') })
  await expect
    .poll(async () => (await trail.view()).pending)
    .toMatchObject([{ path: trail.at('light.docx') }])
  held.resolve()
  await expect.poll(trail.pending).toEqual(['modified heavy.docx', 'modified light.docx'])
})

test('texts that format 1 stored give no false change, and an edit made meanwhile is told', async () => {
  const trail = await watched({
    'same.xlsx': xlsx('<c><v>1</v></c>'),
    'a.docx': docx('one'),
    'a.ipynb': notebook('a = 1'),
  })
  await trail.follow({ watch: false })
  const database = new DatabaseSync(join(trail.dataDir, 'trail.db'))
  for (const [name, text] of Object.entries({
    'same.xlsx': '销售!A1: 1\n',
    'a.docx': 'one\n',
    'a.ipynb': notebook('a = 1'),
  })) {
    database.prepare('INSERT INTO texts VALUES (?, ?, 1)').run(name, deflateRawSync(text))
    database
      .prepare("UPDATE baselines SET version = ?, stamp = stamp || ' outdated' WHERE path = ?")
      .run(JSON.stringify({ hash: name }), trail.at(name))
  }
  database.close()
  trail.write({ 'a.docx': docx('two'), 'a.ipynb': notebook('a = 22') })
  await trail.follow({ watch: true })
  await expect.poll(trail.pending).toEqual(['modified a.docx', 'modified a.ipynb'])
  const notice = await trail.deliver()
  for (const part of ['-one\n+two', '-a = 1\n+a = 22']) expect(notice).toContain(part)
  trail.write({ 'same.xlsx': xlsx('<c><v>2</v></c>') })
  await expect.poll(trail.pending).toEqual(['modified same.xlsx'])
  expect(await trail.deliver()).toMatch(/A1 @@\n-1\n\+2$/)
})
