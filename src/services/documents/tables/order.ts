// Tells of rows and columns that were moved or sorted.

import { countOf } from '../../../core/text/language.ts'
import { quote } from '../markup.ts'
import { columnName } from './addresses.ts'
import { valueIn } from './grid.ts'
import { isNumber, tableAt } from './headers.ts'
import { columnTitle, headingOn } from './hunks.ts'
import { labelOf, sharedColumns, type Match } from './match.ts'
import { indicesWhere, movedIn } from './pairing.ts'

/** More moves than this are told as a new order. */
const MOVES_MAX = 3
/** Fewer rows are often in some column's order by chance. */
const SORTED_ROWS_MIN = 4

type Order = (left: string, right: string) => number

/** Programs sort Chinese by pinyin or by code. */
function ordersOfText(): Order[] {
  const collators = ['zh', 'en'].map((language) => new Intl.Collator(language, { sensitivity: 'base' }))
  return [
    ...collators.map((collator) => collator.compare),
    (left, right) => Number(left > right) - Number(left < right),
  ]
}

const numberIn = (value: string): number => Number.parseFloat(value.replace(/[^\d.e+-]/gi, ''))

interface Sort {
  how: string
  /** The rows that are in this order. */
  start: number
  end: number
}

/** How a column is sorted from row `first` to row `last`, if it is. */
function sortOf({ after }: Match, column: number, first: number, last: number): Sort[] {
  const { header } = tableAt(after.tables, last)
  const valueAt = (row: number): string => (row > header ? valueIn(after.rows[row]?.[column]) : '')
  const values = Array.from({ length: last - first + 1 }, (_value, at) => valueAt(first + at)).filter(Boolean)
  const byNumber: Order = (left, right) => numberIn(left) - numberIn(right)
  // A total below the table may be in order too, but fills other columns.
  const isAlike = (row: number, other: number): boolean =>
    after.filled.every((_count, each) => !after.rows[row]?.[each] === !after.rows[other]?.[each])

  return (values.every(isNumber) ? [byNumber] : ordersOfText()).flatMap((order) => {
    const sign = Math.sign(order(values.at(-1) ?? '', values[0] ?? ''))
    const isInOrder = (left = '', right = ''): boolean =>
      left !== '' && right !== '' && order(right, left) * sign >= 0
    if (!sign || !values.every((value, at) => at === 0 || isInOrder(values[at - 1], value))) return []
    let [start, end] = [first, last]
    while (isInOrder(valueAt(start - 1), valueAt(start)) && isAlike(start - 1, start)) start--
    while (isInOrder(valueAt(end), valueAt(end + 1)) && isAlike(end + 1, end)) end++
    const how = `sorted by ${columnTitle(after, column)}, ${sign > 0 ? 'ascending' : 'descending'}`
    return values.length + (first - start) + (end - last) >= SORTED_ROWS_MIN ? { how, start, end } : []
  })
}

/** Rows that moved together, by their later indices. */
function blocksOf(moved: number[], backward: Int32Array): number[][] {
  const blocks: number[][] = []
  for (const row of moved) {
    const block = blocks.at(-1)
    if (block?.at(-1) === row - 1 && backward[row - 1] === (backward[row] ?? 0) - 1) block.push(row)
    else blocks.push([row])
  }
  return blocks
}

function rowMoves(match: Match, areValuesSame: boolean): string[] {
  const { after, rows } = match
  const blocks = blocksOf(movedIn(rows), rows.backward)
  if (blocks.length === 0) return []
  const kept = indicesWhere(rows.backward, (old) => old >= 0)
  const formerly = indicesWhere(rows.forward, (fresh) => fresh >= 0)
  const displaced = kept.filter((row, at) => rows.backward[row] !== formerly[at])
  const [sort] = (blocks.length > 1 ? sharedColumns(match) : [])
    .flatMap(([, column]) => sortOf(match, column, displaced[0] ?? 0, displaced.at(-1) ?? 0))
    .sort((one, other) => other.end - other.start - (one.end - one.start))
  if (sort || blocks.length > MOVES_MAX) {
    const { length } = sort ? kept.filter((row) => row >= sort.start && row <= sort.end) : displaced
    const what = `${countOf(length, 'row')} reordered${areValuesSame ? ', values unchanged' : ''}`
    return [sort ? `${what}; ${sort.how}` : what]
  }
  return blocks.map(([row = 0, ...more]) => {
    const span = (first: number): string =>
      `${first + 1}${more.length > 0 ? `-${first + 1 + more.length}` : ''}`
    const [noun, label] = [more.length > 0 ? 'rows' : 'row', more.length > 0 ? '' : labelOf(after, row)]
    return `${noun} ${span(rows.backward[row] ?? 0)}${label && ` ${quote(label)}`} moved to ${noun} ${span(row)}`
  })
}

export function orderHunks(match: Match, areValuesSame: boolean): string[] {
  const { before, after, columns } = match
  const columnMoves = movedIn(columns).map(
    (column) => `${columnTitle(before, columns.backward[column] ?? 0)} moved to column ${columnName(column)}`,
  )
  return [...columnMoves, ...rowMoves(match, areValuesSame)].map((what) => headingOn(after, what))
}
