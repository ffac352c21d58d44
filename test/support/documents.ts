// Small documents, made part by part.

import { posix } from 'node:path'
import { strToU8, zipSync } from 'fflate'

const TYPE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'

export const zipOf = (parts: Record<string, string>) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))))

const relations = (...list: [string, string][]) =>
  `<Relationships>${list.map(([type, target], index) => `<Relationship Id="rId${index}" Type="${TYPE}/${type}" Target="${target}"/>`).join('')}</Relationships>`

type Parts = Record<string, string>

/** `parts` are named by the type of their relation, such as `comments`. `files` go into the zip as they are. */
export const wordBody = (body: string, parts: Parts = {}, files: Parts = {}) =>
  zipOf({
    '_rels/.rels': relations(['officeDocument', 'word/document.xml']),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...relatedTo('word/document.xml', parts),
    ...files,
  })

function relatedTo(owner: string, parts: Parts, ...others: [string, string][]) {
  const { dir, base, name } = posix.parse(owner)
  const own = Object.keys(parts).map((type): [string, string] => [type, `${name}-${type}.xml`])
  return {
    [`${dir}/_rels/${base}.rels`]: relations(...others, ...own),
    ...Object.fromEntries(own.map(([type, file]) => [`${dir}/${file}`, parts[type]])),
  }
}

export const run = (text: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`

export const docx = (...paragraphs: string[]) =>
  wordBody(paragraphs.map((text) => `<w:p>${run(text)}</w:p>`).join(''))

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="m/d/yy"/></numFmts>
  <fonts><font/><font><b/></font><font><strike/></font></fonts>
  <fills><fill/><fill><patternFill patternType="solid"><fgColor rgb="FFFFFF00"/></patternFill></fill></fills>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/><xf fontId="1"/><xf fontId="2" fillId="1"/><xf numFmtId="31"/><xf numFmtId="46"/></cellXfs></styleSheet>`

/**
 * Each sheet is the XML of its rows, and `parts` belong to the first. The styles from 1 are a percentage, a date, bold,
 * struck out on yellow, a Chinese date and a duration.
 */
export const workbookOf = (sheets: Parts, parts: Parts = {}, files: Parts = {}) =>
  zipOf({
    '_rels/.rels': relations(['officeDocument', '/xl/workbook.xml']),
    'xl/workbook.xml': `<workbook><sheets>${Object.keys(sheets)
      .map((name, index) => `<sheet name="${name}" r:id="rId${index}"/>`)
      .join('')}</sheets></workbook>`,
    ...relatedTo(
      'xl/workbook.xml',
      { person: '<personList><person id="p" displayName="Li"/></personList>' },
      ...Object.keys(sheets).map((_name, index): [string, string] => [
        'worksheet',
        `worksheets/${index}.xml`,
      ]),
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ),
    // Some programs name a part in another letter case than they refer to it.
    'xl/SharedStrings.xml':
      '<sst><si><r><rPr><b/></rPr><t>Fish </t></r><r><t>pie</t></r><rPh><t>x</t></rPh></si></sst>',
    'xl/styles.xml': STYLES,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/${index}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
    ...relatedTo('xl/worksheets/0.xml', parts),
    ...files,
  })

export const xlsx = (cells: string, parts: Parts = {}, files: Parts = {}) =>
  workbookOf({ 销售: `<row r="1">${cells}</row>` }, parts, files)

/** A text that starts with = is a formula, in which # stands for its own row. */
export type Grid = (string | number)[][]

function cellXml(value: string | number, row: number) {
  if (typeof value === 'number') return `<c><v>${value}</v></c>`
  const text = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  if (value.startsWith('=')) return `<c><f>${text.slice(1).replaceAll('#', String(row + 1))}</f></c>`
  return `<c t="inlineStr"><is><t>${text}</t></is></c>`
}

export const workbook = (sheets: Record<string, Grid>) =>
  workbookOf(
    Object.fromEntries(
      Object.entries(sheets).map(([name, rows]) => [
        name,
        rows.map((cells, row) => `<row>${cells.map((value) => cellXml(value, row)).join('')}</row>`).join(''),
      ]),
    ),
  )

/** One slide with the given shapes. */
export const slide = (shapes: string, parts: Parts = {}) =>
  zipOf({
    '_rels/.rels': relations(['officeDocument', 'ppt/presentation.xml']),
    'ppt/presentation.xml':
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="rId0"/></p:sldIdLst></p:presentation>',
    ...relatedTo('ppt/presentation.xml', { authors: '<authorLst><author id="0" name="Li"/></authorLst>' }, [
      'slide',
      'slides/a.xml',
    ]),
    'ppt/slides/a.xml': `<p:sld>${shapes}</p:sld>`,
    ...relatedTo('ppt/slides/a.xml', parts),
  })

/** The parts are named against the order of the slides. */
export const pptx = (...slides: string[]) =>
  zipOf({
    '_rels/.rels': relations(['officeDocument', 'ppt/presentation.xml']),
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${slides.map((_text, index) => `<p:sldId id="9" r:id="rId${index}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(
      ...slides.map((_text, index): [string, string] => ['slide', `slides/slide${9 - index}.xml`]),
    ),
    ...Object.fromEntries(
      slides.map((text, index) => [
        `ppt/slides/slide${9 - index}.xml`,
        `<p:sld><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sld>`,
      ]),
    ),
  })

export const odt = (body: string, styles = '') =>
  zipOf({
    'content.xml': `<office:document-content>${styles}<office:text>${body}</office:text></office:document-content>`,
  })

/** The trailer of a PDF that needs a password. */
export const ENCRYPTED = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`

function pdfOf(objects: string[], trailer = '') {
  return Buffer.from(
    `%PDF-1.4\n${objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF\n`,
  )
}

const CHINESE_FONT = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>`

/** A page of 300 by 200 points for each content stream. F1 is Helvetica, and F2 a Chinese font that is not embedded. */
export function pdfPages(streams: string[], { trailer = '', page = '/MediaBox [0 0 300 200]' } = {}) {
  const fonts = `/F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /F2 ${CHINESE_FONT}`
  const kids = streams.map((_stream, index) => `${3 + 2 * index} 0 R`)
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids.join(' ')}] /Count ${kids.length} >>`,
    ...streams.flatMap((stream, index) => [
      `<< /Type /Page /Parent 2 0 R ${page} /Contents ${4 + 2 * index} 0 R /Resources << /Font << ${fonts} >> >> >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    ]),
  ]
  return pdfOf(objects, trailer)
}

export const pdf = (text: string, trailer = '') =>
  pdfPages([text && `BT /F1 12 Tf 20 100 Td (${text}) Tj ET`], { trailer, page: '/MediaBox [0 0 600 200]' })
