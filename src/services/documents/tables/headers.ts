// Finds the tables on a sheet: the row that names the columns, and the column that names the rows.

import { valueIn, type Rows } from './grid.ts'

const [TITLE_ROWS_MAX, PREAMBLE_ROWS_MAX, SAMPLE_ROWS, LABEL_COLUMNS_MAX] = [8, 5, 50, 8]
/** How much of a table's width its header fills, and how much of a column of labels is text and is distinct. */
const [HEADER_SHARE, LABEL_SHARE] = [0.6, 0.7]

export interface Table {
  /** The index of its header row, or -1 where there is none. It reaches down to the next table. */
  header: number
  /** Of its columns. */
  names: string[]
  labelColumn: number
}

export const isNumber = (value: string): boolean =>
  /^[-+(]?[$€£¥￥]?\d[\d,. ]*(?:e[-+]?\d+)?[%)]?$/i.test(value)
const isDate = (value: string): boolean => /^\d{4}-\d\d-\d\d/.test(value)
export const isText = (value: string): boolean => value !== '' && !isNumber(value) && !isDate(value)

const valuesIn = (cells: string[] = []): string[] => cells.map(valueIn).filter(Boolean)

/** Years and dates name columns too, where they come in a series. */
function isHeaderLike(cells: string[] | undefined): boolean {
  const values = valuesIn(cells)
  const others = values.filter((value) => !isText(value))
  const isSeries = others.length > 1 && new Set(others).size === others.length
  const isPeriods = others.every((value) => isDate(value) || /^(?:19|20)\d\d$/.test(value))
  const isCount = others.length > 2 && others.every((value, index) => value === String(index + 1))
  return values.length > 0 && (others.length === 0 || (isSeries && (isPeriods || isCount)))
}

/** The header of a block of rows, below any title. */
function headerIn(block: Rows): number {
  const widths = block.map((cells) => valuesIn(cells).length)
  const wide = Math.max(...widths) * HEADER_SHARE
  const at = widths.findIndex((width, index) => width >= wide && isHeaderLike(block[index]))
  if (at < 0 || at > TITLE_ROWS_MAX || at === block.length - 1) return -1
  if (widths.slice(0, at).filter((width) => width >= wide).length > 1) return -1
  const isSubtitle =
    (widths[at + 1] ?? 0) > (widths[at] ?? 0) &&
    isHeaderLike(block[at + 1]) &&
    !isHeaderLike(block[at + 2] ?? [''])
  return (isSubtitle || isUpperHeader(block[at], block[at + 1])) && block[at + 2] ? at + 1 : at
}

/** Whether `upper` names groups of the columns in `lower`, as merged cells do. */
function isUpperHeader(upper: string[] = [], lower: string[] = []): boolean {
  const names = valuesIn(lower)
  const needsIt = new Set(names).size < names.length || upper.some((cell, column) => cell && !lower[column])
  const spans = lower.some((cell, column) => cell && !upper[column])
  return valuesIn(upper).length > 1 && spans && needsIt && isHeaderLike(upper) && isHeaderLike(lower)
}

function namesOf(upper: string[] | undefined, header: string[] = []): string[] {
  if (!upper || !isUpperHeader(upper, header)) return header.map(valueIn)
  let group = ''
  return Array.from({ length: Math.max(upper.length, header.length) }, (_name, column) => {
    group = valueIn(upper[column]) || group
    return `${group} ${valueIn(header[column])}`.trim()
  })
}

function labelColumnOf(rows: Rows): number {
  const columns = Array.from({ length: LABEL_COLUMNS_MAX }, (_values, column) =>
    rows.map((cells) => valueIn(cells[column])).filter(Boolean),
  )
  const enough = rows.filter((cells) => cells.length > 0).length * LABEL_SHARE
  const tests = [
    (values: string[]) => new Set(values.filter(isText)).size >= enough,
    (values: string[]) => values.filter(isText).length >= enough,
    (values: string[]) => values.length > 0,
  ]
  return tests.map((test) => columns.findIndex(test)).find((column) => column >= 0) ?? 0
}

/** From the top. The first has no header, and stands for the rows above all others. */
export function tablesIn(rows: Rows): Table[] {
  const tables: Table[] = [{ header: -1, names: [], labelColumn: labelColumnOf(rows.slice(0, SAMPLE_ROWS)) }]
  let preamble: Table | undefined
  for (const [start, cells] of rows.entries()) {
    if (cells.length === 0 || rows[start - 1]?.length) continue
    const sample = rows.slice(start, start + SAMPLE_ROWS)
    const blank = sample.findIndex((each) => each.length === 0)
    // A header may have an empty row below it.
    const isAlone = blank === 1 && cells.length > 1 && tables.length === 1
    const block = blank < 0 || isAlone ? sample : sample.slice(0, blank)
    const at = headerIn(block)
    if (at < 0) continue
    const [header = [], below = []] = [block[at], block[at + 1]]
    // Further down, a row of text may as well be data after a gap.
    const isWider = valuesIn(header).length > valuesIn(rows[tables.at(-1)?.header ?? -1]).length
    const isOverNumbers =
      valuesIn(header).length > 1 &&
      !isHeaderLike(below) &&
      below.every((cell, column) => !cell || column === 0 || header[column])
    const above = rows.slice(Math.max((tables.at(-1)?.header ?? -1) + 1, start - SAMPLE_ROWS), start)
    const isLikeData = header.some(
      (cell, column) => column > 0 && cell && above.some((each) => each[column] === cell),
    )
    if (!isWider && (!isOverNumbers || isLikeData)) continue
    // A few lines of text above a table, as on an invoice, are pairs of a name and a value.
    if (preamble) preamble.names = []
    const table = {
      header: start + at,
      names: namesOf(block[at - 1], header),
      labelColumn: labelColumnOf(block.slice(at + 1)),
    }
    preamble = block.length <= PREAMBLE_ROWS_MAX && block.every(isHeaderLike) ? table : undefined
    tables.push(table)
  }
  return tables
}

/** The table that a row is in. A header is not in its own. */
export const tableAt = (tables: Table[], row: number): Table =>
  tables.findLast(({ header }) => header < row) ?? { header: -1, names: [], labelColumn: 0 }
