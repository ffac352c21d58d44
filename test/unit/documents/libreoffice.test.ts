// Files that LibreOffice has really saved. It is also the independent reader: our text is checked against its own.

import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test, type TestContext } from 'vitest'
import { formatOf } from '../../../src/services/documents/formats.ts'
import { pageOf } from '../../../src/services/documents/pages.ts'
import { SILENT, told } from '../../support/compare.ts'
import { tempDir, writeFiles } from '../../support/files.ts'
import { needProgram } from '../../support/programs.ts'

const SLOW = { timeout: 180_000 }
const SPACES = {
  office: 'office',
  text: 'text',
  table: 'table',
  style: 'style',
  draw: 'drawing',
  fo: 'xsl-fo-compatible',
  svg: 'svg-compatible',
}

/** An OpenDocument file in one piece of XML. */
const flat = (kind: string, body: string, styles = '') =>
  `<?xml version="1.0" encoding="UTF-8"?><office:document ${Object.entries(SPACES)
    .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(
      ' ',
    )} xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" xmlns:dc="http://purl.org/dc/elements/1.1/"
    office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}">
    <office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`

/** Has LibreOffice open the files and save them as `extension`. */
function saverFor(context: TestContext) {
  const [soffice, profile] = [needProgram(context, 'soffice'), pathToFileURL(tempDir()).href]
  return (files: Record<string, string | Buffer>, extension: string, filter = '') => {
    const dir = tempDir()
    writeFiles(dir, files)
    const args = [
      `-env:UserInstallation=${profile}`,
      '--headless',
      '--convert-to',
      extension + filter,
      '--outdir',
      'out',
    ]
    execFileSync(soffice, [...args, ...Object.keys(files)], { cwd: dir, stdio: 'ignore' })
    return Object.keys(files).map((name) => readFileSync(join(dir, 'out', name.replace(/\w+$/, extension))))
  }
}

async function linesOf(name: string, bytes: Buffer) {
  const page = await pageOf(bytes, formatOf(name)!, { offset: 1, limit: 2000 })
  return 'lines' in page ? page.lines.slice(1) : []
}

test('a workbook', SLOW, async (context) => {
  const save = saverFor(context)
  const text = (value) =>
    `<table:table-cell office:value-type="string"><text:p>${value}</text:p></table:table-cell>`
  const number = (value) => `<table:table-cell office:value-type="float" office:value="${value}"/>`
  const row = (cells) => `<table:table-row>${cells}</table:table-row>`
  const book = (items: [string, number][]) =>
    flat(
      'spreadsheet',
      `<table:table table:name="销售">${row(text('品名') + text('数量') + text('金额'))}${items
        .map(([name, count], index) =>
          row(`${text(name)}${number(count)}<table:table-cell table:formula="of:=[.B${index + 2}]*2"/>`),
        )
        .join('')}</table:table>`,
    )
  const items = Array.from({ length: 30 }, (_item, index): [string, number] => [
    `茶 ${index}`,
    (index * 7) % 31,
  ])
  const [first, inserted, sorted] = save(
    {
      'a.fods': book(items),
      'b.fods': book(items.toSpliced(9, 0, ['咖啡', 2.5])),
      'c.fods': book(items.toSorted(([, left], [, right]) => right - left)),
    },
    'xlsx',
  )
  expect(await told('a.xlsx', first, inserted)).toBe(
    '@@ 销售: 1 row inserted @@ row | 品名 | 数量 | 金额\n+11 | 咖啡 | 2.5 | 5 (=B11*2)',
  )
  expect(await told('a.xlsx', first, sorted)).toMatch(
    /^@@ 销售: 30 rows reordered, values unchanged; sorted by .*descending @@$/,
  )
  expect(await told('a.xlsx', first, save({ 'a.xlsx': first }, 'xlsx')[0])).toBe(SILENT)

  const [theirs] = save({ 'a.xlsx': inserted }, 'csv', ':Text - txt - csv (StarCalc):44,34,76')
  const ours = (await linesOf('a.xlsx', inserted))
    .slice(1)
    .map((line) => line.replace(/^A\d+: | \(=.*\)/g, '').replaceAll(' | ', ','))
  expect(ours).toEqual(theirs.toString().trim().split(/\r?\n/))
})

test.for(['docx', 'odt'])('a letter as %s', SLOW, async (extension, context) => {
  const save = saverFor(context)
  const style = (name, properties) =>
    `<style:style style:name="${name}" style:family="text"><style:text-properties ${properties}/></style:style>`
  const styles =
    style('Struck', 'style:text-line-through-style="solid"') + style('Bold', 'fo:font-weight="bold"')
  const letter = (middle: string, head = '') =>
    flat('text', `${head}<text:p>Pay within ${middle}.</text:p><text:p>谢谢</text:p>`, styles)
  const author = '<dc:creator>Li</dc:creator><dc:date>2026-01-01T00:00:00</dc:date>'
  const [first, struck, bold, commented, tracked] = save(
    {
      'a.fodt': letter('thirty days'),
      'b.fodt': letter('<text:span text:style-name="Struck">thirty</text:span> days'),
      'c.fodt': letter('<text:span text:style-name="Bold">thirty</text:span> days'),
      'd.fodt': letter(
        `<office:annotation office:name="n">${author}<text:p>Too short</text:p></office:annotation>thirty<office:annotation-end office:name="n"/> days`,
      ),
      'e.fodt': letter(
        'thirty <text:change-start text:change-id="c"/>working <text:change-end text:change-id="c"/>days',
        `<text:tracked-changes><text:changed-region text:id="c"><text:insertion><office:change-info>${author}</office:change-info></text:insertion></text:changed-region></text:tracked-changes>`,
      ),
    },
    extension,
  )
  const name = `a.${extension}`
  expect(await told(name, first, struck)).toContain('+Pay within [struck out: thirty] days.')
  expect(await told(name, first, bold)).toBe('formatting only')
  expect(await told(name, first, commented)).toContain('+Comment by Li on "thirty": Too short')
  expect(await told(name, tracked, first)).toContain(
    '-Pay within thirty [proposed insertion by Li: working ]days.\n+Pay within thirty days.',
  )
  expect(await told(name, commented, save({ [name]: commented }, extension)[0])).toBe(SILENT)

  const [theirs] = save({ [name]: bold }, 'txt', ':Text (encoded):UTF8')
  expect(await linesOf(name, bold)).toEqual(theirs.toString().trim().split(/\r?\n/))
})

test('slides', SLOW, async (context) => {
  const save = saverFor(context)
  const deck = (x: number, text: string) =>
    flat(
      'presentation',
      `<draw:page><draw:frame svg:x="${x}cm" svg:y="2cm" svg:width="9cm" svg:height="2cm"><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame></draw:page>`,
    )
  const [first, typed, moved] = save(
    { 'a.fodp': deck(2, 'Plan'), 'b.fodp': deck(2, '计划'), 'c.fodp': deck(3, 'Plan') },
    'pptx',
  )
  expect(await told('a.pptx', first, typed)).toContain('-Plan\n+计划')
  expect(await told('a.pptx', first, moved)).toMatch(/layout/)
  expect(await told('a.pptx', first, save({ 'a.pptx': first }, 'pptx')[0])).toBe(SILENT)
})
