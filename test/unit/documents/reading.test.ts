import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT_ROOT } from '../../../scripts/bundle.ts'
import { formatOf } from '../../../src/services/documents/formats.ts'
import { extractText } from '../../../src/services/documents/extract.ts'
import { pageOf } from '../../../src/services/documents/pages.ts'
import {
  docx,
  ENCRYPTED,
  odt,
  pdf,
  pdfPages,
  pptx,
  run,
  slide,
  wordBody,
  workbookOf,
  xlsx,
  zipOf,
} from '../../support/documents.ts'

const read = (name: string, bytes: Buffer) => extractText(formatOf(name)!, bytes)

/** As the agent reads it, without the first line, which says that it is extracted. */
async function textOf(name: string, bytes: Buffer) {
  const page = await pageOf(bytes, formatOf(name)!, { offset: 1, limit: 2000 })
  return 'lines' in page ? page.lines.slice(1).join('\n').replaceAll('\u2002', ' ') : page.omission
}

const paragraph = (inner: string, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${inner}</w:p>`

test.each(['a.docx', 'a.DOCM', 'a.dotx'])('%s shows runs, tables and text boxes', async (name) => {
  const cell = (text) => `<w:tc>${paragraph(run(text))}</w:tc>`
  const box = `<w:txbxContent>${paragraph(run('box'))}</w:txbxContent>`
  const body = `${paragraph(`${run('A &amp; ')}<w:r><w:t>新</w:t><w:tab/><w:t>B</w:t></w:r>`, '<w:tabs><w:tab/></w:tabs>')}
    <w:tbl><w:tr>${cell(1)}${cell(2)}</w:tr></w:tbl>${paragraph(`<mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback>`)}`
  expect(await textOf(name, wordBody(body))).toBe('A & 新\tB\n1 | 2\nbox')
})

const field = (instruction: string, result: string, form = '') =>
  `<w:r><w:fldChar w:fldCharType="begin">${form && `<w:ffData>${form}</w:ffData>`}</w:fldChar></w:r><w:r><w:instrText>${instruction}</w:instrText></w:r>
   ${result && `<w:r><w:fldChar w:fldCharType="separate"/></w:r>${run(result)}`}<w:r><w:fldChar w:fldCharType="end"/></w:r>`
const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`

test.each([
  [
    `<w:del w:author="Li"><w:r><w:delText>30</w:delText></w:r></w:del><w:ins w:author="Li">${run('6')}${run('0')}</w:ins>`,
    '[proposed deletion by Li: 30][proposed insertion by Li: 60]',
  ],
  [run('old', '<w:dstrike/>') + run(' kept', '<w:strike w:val="0"/>'), '[struck out: old] kept'],
  [run('styled', '<w:rStyle w:val="Gone"/>'), '[struck out: styled]'],
  [
    run('a', '<w:highlight w:val="yellow"/>') + run('b', '<w:shd w:fill="FFFF00"/>'),
    '[highlighted yellow: ab]',
  ],
  [run('10') + run('-5', '<w:vertAlign w:val="superscript"/>'), '10^(-5)'],
  [run('H') + run('2', '<w:vertAlign w:val="subscript"/>') + run('O'), 'H_(2)O'],
  [field('FORMCHECKBOX', '', '<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), '☒'],
  [field('FORMTEXT', 'Leeds', '<w:name w:val="Town"/><w:textInput/>'), '[field Town: Leeds]'],
  [
    field(
      'FORMDROPDOWN',
      '',
      '<w:ddList><w:result w:val="1"/><w:listEntry w:val="No"/><w:listEntry w:val="Yes"/></w:ddList>',
    ),
    '[field: Yes]',
  ],
  [
    `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox></w:sdtPr><w:sdtContent>${run('x')}</w:sdtContent></w:sdt>`,
    '☐',
  ],
  ['<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>', '☑'],
  [
    field('PAGE', '7') + field('HYPERLINK "https://example.org/"', 'here'),
    '{page}[link to https://example.org: here]',
  ],
  [
    `<m:oMath><m:f><m:num>${math('a+1')}</m:num><m:den><m:sSup><m:e>${math('b')}</m:e><m:sup>${math('2')}</m:sup></m:sSup></m:den></m:f></m:oMath>`,
    '((a+1)/(b^2))',
  ],
])('a mark in Word keeps its meaning: %#', async (runs, text) => {
  const styles = '<w:styles><w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style></w:styles>'
  expect(await textOf('a.docx', wordBody(paragraph(runs), { styles }))).toBe(text)
})

test('list items have the numbers that Word shows', async () => {
  const level = (at, format, text) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`
  const numbering = `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'chineseCounting', '第%1条')}${level(1, 'lowerRoman', '(%2)')}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride></w:num></w:numbering>`
  const body = [
    [1, 0],
    [1, 1],
    [1, 1],
    [1, 0],
    [1, 1],
    [2, 0],
    [2, 0],
  ].map(([list, at]) =>
    paragraph(run('x'), `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${list}"/></w:numPr>`),
  )
  expect(await textOf('a.docx', wordBody(body.join(''), { numbering }))).toBe(
    '第一条 x\n  (i) x\n  (ii) x\n第二条 x\n  (i) x\n第十一条 x\n第十二条 x',
  )
})

test('a comment in Word has its author, its text across paragraphs, and its state', async () => {
  const body =
    paragraph(`${run('Pay in ')}<w:commentRangeStart w:id="4"/>${run('30')}`) +
    paragraph(`${run('days')}<w:commentRangeEnd w:id="4"/>${run('.')}`)
  const comments = `<w:comments><w:comment w:id="4" w:author="Li"><w:p w14:paraId="A">${run('Too short')}</w:p></w:comment></w:comments>`
  const commentsExtended = '<x><w15:commentEx w15:paraId="A" w15:done="1"/></x>'
  expect(await textOf('a.docx', wordBody(body, { comments, commentsExtended }))).toContain(
    '[Comments]\nComment by Li on "30 days", resolved: Too short',
  )
})

test("a chart's title and numbers are text", async () => {
  const chart = `<c:chart><c:title><a:p><a:r><a:t>Share</a:t></a:r></a:p></c:title>
    <c:ser><c:tx><c:v>Tea</c:v></c:tx><c:cat><c:v>May</c:v></c:cat><c:val><c:v>4.4000000000000004</c:v></c:val></c:ser></c:chart>`
  expect(await textOf('a.docx', wordBody('', { chart }))).toBe(
    '[Charts]\nChart: Share\nSeries "Tea": May 4.4',
  )
})

test('cells have their exact values, whatever their format hides', async () => {
  const cells = `<c r="A1" t="s"><v>0</v></c><c r="B1" s="1"><f>c1 / 2</f><v>0.274</v></c><c r="C1" s="2"><v>46085.5</v></c>
    <c r="D1"><v>0.30000000000000004</v></c><c t="inlineStr"><is><t>a_x000D_&#10;b</t></is></c><c r="F1" s="1"/>
    <c r="G1" s="5"><v>46085</v></c><c s="6"><v>1.5</v></c><c s="4"><v>3</v></c><c r="XFD1"><v>202612250000123</v></c>`
  expect(await textOf('a.xlsx', xlsx(cells))).toBe(
    '[Sheet "销售"]\nA1: Fish pie | 27.4% (=C1/2) | 2026-03-04 12:00 | 0.3 | a ↵ b | G1: 2026-03-04 | 36:00 | 3 [struck out; filled yellow] | XFD1: 202612250000123',
  )
})

test('a filled-down formula is in each of its cells, and a row without a number follows the last', async () => {
  const rows = `<row r="3"><c><f t="shared" si="0" ref="A3:B4">C3*$C$1&amp;"C3"&amp;LOG10(D$2)</f></c></row><row><c r="B4"><f t="shared" si="0"/></c></row><row><c><v>1</v></c></row>`
  expect(await textOf('a.xlsx', workbookOf({ S: rows }))).toBe(
    '[Sheet "S"]\nA3: =C3*$C$1&"C3"&LOG10(D$2)\nB4: =D4*$C$1&"C3"&LOG10(E$2)\nA5: 1',
  )
})

test("a sheet's notes, threads and text boxes are read", async () => {
  const note = (address, text) =>
    `<comment ref="${address}" authorId="0"><text><t>${text}</t></text></comment>`
  const parts = {
    comments: `<comments><authors><author>Bo</author></authors>${note('A1', 'Bo:&#10;Why?')}${note('C1', 'a copy')}</comments>`,
    threadedComment:
      '<all><threadedComment ref="C1" personId="p"><text>Fill in</text></threadedComment></all>',
    drawing: '<xdr:wsDr><xdr:sp><a:p><a:r><a:t>Draft</a:t></a:r></a:p></xdr:sp></xdr:wsDr>',
  }
  expect(await textOf('a.xlsx', xlsx('<c><v>9</v></c>', parts))).toBe(
    '[Sheet "销售"]\nA1: 9 [comment by Bo: Why?] | C1: [comment by Li: Fill in]\nText box: Draft',
  )
})

test('slides read in the order shown, with their marks and comments', async () => {
  expect(await textOf('a.pptx', pptx('first', 'second'))).toBe('[Slide 1]\nfirst\n[Slide 2]\nsecond')
  const shape = `<p:sp><p:cNvPr id="2"/><a:p><a:r><a:rPr strike="sngStrike"/><a:t>Grow 10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>3</a:t></a:r></a:p></p:sp>`
  const said = (text) => `<txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></txBody>`
  const comments = `<cmLst><cm id="c" authorId="0"><spMk id="2"/><txMk cp="0" len="4"/><replyLst><reply authorId="0">${said('Yes')}</reply></replyLst>${said('Sure?')}</cm></cmLst>`
  expect(await textOf('a.pptx', slide(shape, { comments }))).toBe(
    '[Slide 1]\n[struck out: Grow 10]^3\nComment by Li on "Grow": Sure?\nReply by Li: Yes',
  )
})

test('odt reads with its tracked changes and marks', async () => {
  const styles =
    '<style:style style:name="T1"><style:text-properties style:text-line-through-style="solid"/></style:style>'
  const body = `<text:tracked-changes><text:changed-region text:id="c"><text:deletion><dc:creator>Li</dc:creator><text:p>old</text:p></text:deletion></text:changed-region></text:tracked-changes>
    <text:h>Title</text:h><text:p>a<text:s text:c="2"/><text:span text:style-name="T1">b</text:span><text:change text:change-id="c"/></text:p>`
  expect(await textOf('a.odt', odt(body, styles))).toBe(
    'Title\na  [struck out: b][proposed deletion by Li: old]',
  )
})

test('a PDF reads with its powers, marks and fields, and overprinted bold once', async () => {
  const at = (x, y, text, size = 12) => `BT /F1 ${size} Tf ${x} ${y} Td (${text}) Tj ET`
  const stream = [
    at(20, 150, 'Total'),
    at(20.3, 150.3, 'Total'),
    at(20, 100, '10'),
    at(33.4, 104, '5', 8),
  ].join('\n')
  const page = `/MediaBox [0 0 300 200] /Annots [
    << /Subtype /Text /Rect [200 145 220 160] /T (Li) /Contents (Check) >>
    << /Subtype /Widget /FT /Tx /T (town) /V (Leeds) /Rect [0 0 9 9] >>]`
  expect(await textOf('a.pdf', pdfPages([stream], { page }))).toBe(
    '[Page 1]\nTotal\n10^5\nComment by Li on "Total": Check\nField town: Leeds',
  )
})

test('pages follow each other, are each marked, and lose nothing of a long paragraph', async () => {
  const bytes = docx('word '.repeat(1000), 'password = made-up-123', 'last')
  const page = async (offset, limit) => (await pageOf(bytes, 'word', { offset, limit })) as any
  const { lines, totalLines } = await page(1, 2000)
  expect(lines[0]).toMatch(/extracted/)
  expect(lines.slice(1, -2).join('')).toBe('word '.repeat(1000))
  expect(await page(totalLines - 1, 1)).toEqual({
    lines: ['[extracted text] password = [redacted]'],
    totalLines,
  })
})

test.each([
  ['a.docx', 'damaged', docx('text').subarray(0, 150)],
  ['a.docx', 'damaged', Buffer.from('no')],
  ['a.xlsx', 'damaged', zipOf({ 'other.xml': '<a/>' })],
  ['a.pdf', 'damaged', pdf('Hello').subarray(0, 380)],
  ['a.docx', 'encrypted', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['a.pdf', 'encrypted', pdf('Hello', ENCRYPTED)],
  ['a.docx', 'unpacks-too-large', wordBody(' '.repeat(51 * 1024 * 1024))],
  ['a.docx', 'too-complex', wordBody('<w:p/>'.repeat(700_000))],
  ['a.xlsx', 'too-complex', workbookOf({ S: '<row/>'.repeat(6_000_000) })],
  ['a.xlsx', 'too-complex', xlsx('<c><f t="array" ref="A1:XFD99999">1</f></c>')],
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
  'test.xlsx': ['A1: Alpha', 'A2: 89', '| affc7dad'],
  'test_with_comment.docx': [': This is a test comment.'],
  'public/calamine__has_x000D_.xlsx': ['A1: ABC ↵ DEF'],
  'public/calamine__issue_261.xlsx': ['A7: String Value 29 | 2023-03-15'],
  'public/calamine__issue_419.xlsx': ['A1: Hello'],
  'public/calamine__issue_565_multi_axis_shared.xlsx': ['A2: 0 (=A2) | 0 (=B2)'],
  'public/mammoth__comments.docx': ['on "Ouch": A tachyon'],
  'public/markitdown__equations.docx': ['((mλ)/a)', '10^(-4)'],
  'public/pdfplumber__annotations.pdf': ['Strikeout by Author Name on "Dummy PDF file"', ': A popup note'],
  'public/pdfplumber__issue-842-example.pdf': ['\n披露日期：2012 年 3 月 27 日'],
  'public/poi__45545_Comment.pptx': [': testdoc'],
  'public/poi__61745.docx': ['Category 1 4.3'],
  'public/poi__ComplexNumberedLists.docx': ['  c. 2-c\n3. Entry #3', '12. Carrying on @ 12'],
  'public/poi__SimpleWithComments.xlsx': [': first cell]'],
  'public/poi__WithTextBox.xlsx': ['Text box: Line 2'],
  'public/poi__checkboxes.docx': ['unchecked: ☐', 'checked: ☒'],
  'public/poi__delins.docx': ['[proposed deletion by pavel: A pendant'],
  'public/poi__shared_formulas.xlsx': ['A8: DEA (=B8)'],
}

test('real documents read correctly, and cut short they read as half-written', async ({ skip }) => {
  skip(!existsSync(SAMPLES), `There are no sample documents at ${SAMPLES}.`)
  for (const [name, phrases] of Object.entries(PHRASES)) {
    const bytes = readFileSync(join(SAMPLES, name))
    for (const phrase of phrases) expect(await textOf(name, bytes)).toContain(phrase)
    expect(await read(name, bytes.subarray(0, bytes.length * 0.6))).toMatchObject({ omission: 'damaged' })
  }
})
