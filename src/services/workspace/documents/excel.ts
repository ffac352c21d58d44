import ssf from 'ssf'
import { find, mainPart, openZip, prefixed, textIn, type Element } from './zip.ts'

interface Workbook {
  strings: string[]
  /** By style: a format code, or the number of a built-in one. */
  formats: (string | number)[]
  date1904: boolean
}

/** `rPh` holds the reading aids above CJK text. */
function richText(element: Element | undefined): string {
  const runs = (element?.children ?? []).filter((child) => typeof child !== 'string' && child.name !== 'rPh')
  return runs
    .map((run) => (typeof run !== 'string' && run.name === 'r' ? textIn(find(run, 't')[0]) : textIn(run)))
    .join('')
}

function formatsIn(styles: Element | undefined): Workbook['formats'] {
  const codes = new Map(
    find(find(styles, 'numFmts')[0], 'numFmt').map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  )
  return find(find(styles, 'cellXfs')[0], 'xf').map(
    ({ attributes: { numFmtId } }) => codes.get(numFmtId) ?? Number(numFmtId ?? 0),
  )
}

function shownValue(cell: Element, { strings, formats, date1904 }: Workbook): string {
  const { t: type = 'n', s: style = 0 } = cell.attributes
  const value = textIn(find(cell, 'v')[0])
  if (type === 'inlineStr') return richText(find(cell, 'is')[0])
  if (value === '') return ''
  if (type === 's') return strings[Number(value)] ?? ''
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE'
  if (type !== 'n') return value
  const format = formats[Number(style)] ?? 0
  // "General" would round a long number, such as an order number, and hide a change of its last digits.
  const plain = String(Number(Number(value).toPrecision(15)))
  try {
    return format === 0 || format === 'General'
      ? plain
      : ssf.format(format, Number(value), { date1904 }).trim()
  } catch {
    // A format that the library does not know.
    return plain
  }
}

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
}

function sheetLines(name: string, sheet: Element, workbook: Workbook): string[] {
  return find(sheet, 'row').flatMap((row, rowIndex) =>
    find(row, 'c').flatMap((cell, column) => {
      const formula = textIn(find(cell, 'f')[0])
      const shown = [shownValue(cell, workbook).replace(/\r?\n/g, ' ↵ '), formula && `(=${formula})`]
        .filter(Boolean)
        .join(' ')
      const address = cell.attributes.r ?? `${columnName(column)}${row.attributes.r ?? rowIndex + 1}`
      return shown ? [`${name}!${address}: ${shown}`] : []
    }),
  )
}

/** A line for each cell that has something in it, as in `Sales!B2: 27% (=A2/A3)`. */
export function excelLines(bytes: Buffer): string[] {
  const zip = openZip(bytes)
  const main = mainPart(zip)
  const [book, relations] = [zip.part(main), zip.relations(main)]
  const partWhere = (key: 'id' | 'type', value: string | undefined): Element | undefined => {
    const target = relations.find((relation) => relation[key] === value)?.target
    return target && zip.has(target) ? zip.part(target) : undefined
  }
  const workbook = {
    strings: find(partWhere('type', 'sharedStrings'), 'si').map(richText),
    formats: formatsIn(partWhere('type', 'styles')),
    date1904: ['1', 'true'].includes(find(book, 'workbookPr')[0]?.attributes.date1904 ?? ''),
  }
  return find(book, 'sheet').flatMap((entry) => {
    const sheet = partWhere('id', prefixed(entry, 'id'))
    return sheet ? sheetLines(entry.attributes.name ?? '', sheet, workbook) : []
  })
}
