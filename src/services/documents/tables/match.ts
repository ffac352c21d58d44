// Finds which row and column of a sheet's earlier version each of the later one's is.
// Any match gives a true diff, since all that it leaves over is told. The best one gives the shortest.

import { patternOf } from './formulas.ts'
import { isPlain, partsOf, valueIn, type Rows, type Sheet } from './grid.ts'
import { isNumber, isText, tableAt, tablesIn, type Table } from './headers.ts'
import {
  byPosition,
  indicesWhere,
  leftIn,
  movedIn,
  pairEqual,
  pairInOrder,
  pairInPlace,
  pairSimilar,
  separate,
  unpaired,
  type Pairing,
} from './pairing.ts'

/** With more cells than this in rows that differ, looking for similar rows would take seconds. */
const SIMILAR_CELLS_MAX = 200_000
/** How many other cells a row's label counts for. */
const LABEL_WEIGHT = 10
const FORMULA = '\0'

/** One version of a sheet. */
export interface Side extends Sheet {
  /** For each cell, what stays the same when it moves or is recalculated. */
  keys: Rows
  tables: Table[]
  /** For each column, how many of its cells are not empty. */
  filled: number[]
}

export interface Match {
  before: Side
  after: Side
  rows: Pairing
  columns: Pairing
}

function keyOf(cell: string): string {
  const [value, formula] = partsOf(cell)
  return formula ? FORMULA + patternOf(formula) : value
}

export function sideOf(sheet: Sheet): Side {
  const filled: number[] = []
  for (const cells of sheet.rows) {
    while (filled.length < cells.length) filled.push(0)
    cells.forEach((cell, column) => cell && (filled[column] = (filled[column] ?? 0) + 1))
  }
  const keys = sheet.rows.map((cells) => (cells.every(isPlain) ? cells : cells.map(keyOf)))
  return { ...sheet, keys, filled, tables: tablesIn(sheet.rows) }
}

export const firstTableOf = ({ tables }: Side): Table | undefined =>
  tables.find(({ names }) => names.length > 0)

/** The name of a column, as seen from a row. Without one, in the sheet's first table. */
export const headerOf = (side: Side, column: number, row?: number): string =>
  (row === undefined ? firstTableOf(side) : tableAt(side.tables, row))?.names[column] ?? ''

/** A second table beside the first, past an empty column, has labels of its own. */
export function labelColumnAt({ tables, filled }: Side, row: number, column: number): number {
  const { names, labelColumn } = tableAt(tables, row)
  const gap = names[column] ? filled.findLastIndex((count, at) => count === 0 && at < column) : -1
  return gap > labelColumn ? gap + 1 : labelColumn
}

/** Without a header over it, a number is not known to name its row. */
export function labelOf(side: Side, row: number, column = 0): string {
  const label = valueIn(side.rows[row]?.[labelColumnAt(side, row, column)])
  return tableAt(side.tables, row).header < 0 && isNumber(label) ? '' : label
}

/** The pairs of columns that have cells in both versions. */
export const sharedColumns = ({ before, after, columns }: Omit<Match, 'rows'>): [number, number][] =>
  indicesWhere(columns.backward, (old, fresh) => Boolean(before.filled[old] && after.filled[fresh])).map(
    (fresh) => [columns.backward[fresh] ?? 0, fresh],
  )

function withoutRepeats(names: string[]): string[] {
  const groups = Map.groupBy(names, (name) => name)
  return names.map((name) => (groups.get(name)?.length === 1 ? name : ''))
}

function matchColumns(before: Side, after: Side): Pairing {
  const pairing = unpaired(before.filled.length, after.filled.length)
  const names = (side: Side): string[] =>
    withoutRepeats(side.filled.map((_count, column) => headerOf(side, column)))
  const values = (side: Side) => (column: number) =>
    new Set(side.filled[column] ? side.keys.map((keys) => keys[column] ?? '').filter(Boolean) : [])
  const isEmpty = (side: Side) => (column: number) => !side.filled[column]
  pairEqual(pairing, names(before), names(after))
  pairSimilar(pairing, values(before), values(after))
  pairInPlace(pairing, isEmpty(before), isEmpty(after))
  return pairing
}

function matchRows(before: Side, after: Side, columns: Pairing): Pairing {
  const shared = sharedColumns({ before, after, columns })
  const [old, fresh] = [before, after].map((side, which) => {
    const cellsOf = (row: number): string[] =>
      side.keys[row]?.length ? shared.map((pair) => side.keys[row]?.[pair[which] ?? 0] ?? '') : []
    const keys = side.keys.map((_cells, row) => cellsOf(row).join('\t').trimEnd())
    return {
      keys,
      values: (row: number) => new Set(cellsOf(row).flatMap((key, at) => (key ? `${at} ${key}` : []))),
      labels: () =>
        withoutRepeats(
          keys.map((_key, row) => labelOf(side, row)).map((label) => (isText(label) ? label : '')),
        ),
      isEmpty: (row: number) => keys[row] === '',
    }
  })
  const pairing = unpaired(before.rows.length, after.rows.length)
  if (!old || !fresh) return pairing
  pairInOrder(pairing, old.keys, fresh.keys)
  pairEqual(pairing, old.keys, fresh.keys)
  const left = [leftIn(pairing.forward).length, leftIn(pairing.backward).length]
  if (left.includes(0)) return pairing
  // Before likeness: two people who swap their shifts have not swapped their names.
  pairEqual(pairing, old.labels(), fresh.labels())
  if (Math.max(...left) * shared.length <= SIMILAR_CELLS_MAX) pairSimilar(pairing, old.values, fresh.values)
  pairInPlace(pairing, old.isEmpty, fresh.isEmpty)
  return pairing
}

/** How much a match explains: the cells that it finds again, less the moves and shifts that it has to assume. */
function meritOf(match: Match): number {
  const { before, after, rows, columns } = match
  let same = 0
  rows.backward.forEach((old, fresh) => {
    const [oldKeys, { labelColumn }] = [before.keys[old], tableAt(after.tables, fresh)]
    after.keys[fresh]?.forEach(
      (key, column) =>
        key &&
        key === oldKeys?.[columns.backward[column] ?? -1] &&
        (same += column === labelColumn && isText(key) ? LABEL_WEIGHT : 1),
    )
  })
  const isShifted = ({ backward }: Pairing): boolean =>
    backward.some((old, fresh) => old >= 0 && old !== fresh)
  return (
    same * 2 -
    [rows, columns].reduce((sum, each) => sum + (isShifted(each) ? 1 + movedIn(each).length : 0), 0)
  )
}

/** A row with a new label is another row, if it is elsewhere or most of it is new too. */
function separateStrangers(match: Match): void {
  const { before, after, rows, columns } = match
  const [shared, moved] = [sharedColumns(match), new Set(movedIn(rows))]
  rows.backward.forEach((old, fresh) => {
    const { labelColumn } = tableAt(after.tables, fresh)
    const [oldKeys = [], keys = []] = [before.keys[old], after.keys[fresh]]
    const [oldLabel, label] = [oldKeys[columns.backward[labelColumn] ?? -1], keys[labelColumn]]
    if (!oldLabel || !label || oldLabel === label || (!isText(label) && moved.has(fresh))) return
    const typed = shared.filter(([, column]) => keys[column] && !keys[column].startsWith(FORMULA))
    const changed = typed.filter(([oldColumn, column]) => oldKeys[oldColumn] !== keys[column]).length
    const isHeader = after.tables.some(({ header }) => header === fresh)
    if (!isHeader && (moved.has(fresh) || (changed > 1 && changed * 2 > typed.length)))
      separate(rows, old, fresh)
  })
}

export function matchSheets(before: Side, after: Side): Match {
  const [sameRows, sameColumns] = [
    byPosition(before.rows.length, after.rows.length),
    byPosition(before.filled.length, after.filled.length),
  ]
  const columns = matchColumns(before, after)
  const haveColumnsMoved = columns.backward.some((old, fresh) => old !== sameColumns.backward[fresh])
  const candidates = [sameColumns, ...(haveColumnsMoved ? [columns] : [])].flatMap((each) =>
    [sameRows, matchRows(before, after, each)].map((rows) => {
      const match = { before, after, rows, columns: each }
      // Where it explains as much, a match by the columns' names is the better.
      return { match, merit: meritOf(match) + (each === columns && haveColumnsMoved ? 0.5 : 0) }
    }),
  )
  const { match } = candidates.reduce((best, each) => (each.merit > best.merit ? each : best))
  separateStrangers(match)
  return match
}
