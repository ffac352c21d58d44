import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT_ROOT } from '../../../scripts/bundle.ts'
import { formatOf } from '../../../src/services/workspace/documents/contract.ts'
import { extractText } from '../../../src/services/workspace/documents/extract.ts'
import { docx, ENCRYPTED, odt, pdf, pptx, wordBody, xlsx, zipOf } from '../../support/documents.ts'

const read = (name: string, bytes: Buffer) => extractText(formatOf(name)!, bytes)

test.each(['a.docx', 'a.DOCM', 'a.dotx'])(
  '%s shows runs, tables and text boxes, and no tracked deletion',
  async (name) => {
    const cell = (text) => `<w:tc><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`
    const body = `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>A &amp; </w:t></w:r><w:del><w:r><w:delText>old</w:delText></w:r></w:del>
    <w:ins><w:r><w:t>新</w:t><w:tab/><w:t>B</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText></w:r></w:p>
    <w:tbl><w:tr>${cell(1)}${cell(2)}</w:tr></w:tbl>
    <w:p><mc:Choice><w:p><w:r><w:t>box</w:t></w:r></w:p></mc:Choice><mc:Fallback><w:p><w:r><w:t>box</w:t></w:r></w:p></mc:Fallback></w:p>`
    expect(await read(name, wordBody(body))).toEqual({ text: 'A & 新\tB\n1 | 2\nbox\n' })
  },
)

test('a workbook reads by sheet and cell, as the cells are shown', async () => {
  const cells = `<c r="A1" t="s"><v>0</v></c><c r="B1" s="1"><f>C1/2</f><v>0.27</v></c><c r="C1" s="2"><v>46381</v></c>
    <c r="D1"><v>0.30000000000000004</v></c><c t="inlineStr"><is><t>a&#10;b</t></is></c><c r="F1" s="1"/><c r="XFD1"><v>202612250000123</v></c>`
  expect(await read('a.xlsx', xlsx(cells))).toEqual({
    text: '销售!A1: Fish pie\n销售!B1: 27% (=C1/2)\n销售!C1: 2026-12-25\n销售!D1: 0.3\n销售!E1: a ↵ b\n销售!XFD1: 202612250000123\n',
  })
})

test('slides read in the order shown, and odt and PDF read too', async () => {
  expect(await read('a.pptx', pptx('first', 'second'))).toEqual({
    text: '[Slide 1]\nfirst\n[Slide 2]\nsecond\n',
  })
  const body =
    '<text:tracked-changes><text:p>old</text:p></text:tracked-changes>\n<text:h>Title</text:h><text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p>'
  expect(await read('a.odt', odt(body))).toEqual({ text: 'Title\na  b\n' })
  expect(await read('a.pdf', pdf('Hello'))).toEqual({ text: '[Page 1]\nHello\n' })
})

test.each([
  ['a.docx', 'damaged', docx('text').subarray(0, 150)],
  ['a.docx', 'damaged', Buffer.from('no')],
  ['a.xlsx', 'damaged', zipOf({ 'other.xml': '<a/>' })],
  ['a.pdf', 'damaged', pdf('Hello').subarray(0, 380)],
  ['a.docx', 'encrypted', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['a.pdf', 'encrypted', pdf('Hello', ENCRYPTED)],
  ['a.docx', 'unpacks-too-large', wordBody(' '.repeat(51 * 1024 * 1024))],
  ['a.docx', 'too-large', docx('word '.repeat(500_000))],
])('%s that is %s says so', async (name, omission, bytes) => {
  expect(await read(name, bytes)).toMatchObject({ omission })
})

const SAMPLES = join(PROJECT_ROOT, '../shared/data/documents')
const PHRASES = {
  'chinese-font-not-embedded.pdf': ['市场份额报告'],
  'test.docx': ['Abstract\nAutoGen is an open-source framework', '13 | 14 | 49e168b7'],
  'test.pdf': ['[Page 1]\n1 Introduction\nLarge language models'],
  'test.pptx': ['[Slide 3]\nA table to test parsing:\nColA | ColB', 'a3f6004b', 'Sub comment 2'],
  'test.xlsx': ['Sheet1!A1: Alpha', 'Sheet1!A2: 89', '!D5: affc7dad'],
  'test_with_comment.docx': ['[Comments]\nThis is a test comment.'],
}

test('real documents read correctly, and cut short they read as half-written', async ({ skip }) => {
  skip(!existsSync(SAMPLES), `There are no sample documents at ${SAMPLES}.`)
  for (const name of readdirSync(SAMPLES).filter(extname)) {
    const bytes = readFileSync(join(SAMPLES, name))
    const result = await read(name, bytes)
    for (const phrase of PHRASES[name] ?? [''])
      expect(result).toEqual({ text: expect.stringContaining(phrase) })
    expect(await read(name, bytes.subarray(0, bytes.length * 0.6))).toMatchObject({ omission: 'damaged' })
  }
})
