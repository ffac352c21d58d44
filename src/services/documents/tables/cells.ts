// Tells of the cells that changed in rows which both versions have.

import { MASK } from '../../../core/secrets/secret-patterns.ts'
import { gapOf } from '../../../core/text/cut-diff.ts'
import { countOf } from '../../../core/text/language.ts'
import { quote } from '../markup.ts'
import { addressOf, type Position } from './addresses.ts'
import { cellOf, partsOf, showCell, valueIn, withoutAuthors } from './grid.ts'
import { columnTitle, headingOn, LISTED_MAX } from './hunks.ts'
import { headerOf, labelColumnAt, labelOf, type Match } from './match.ts'
import { leftIn } from './pairing.ts'
import type { IsAdjusted } from './shifts.ts'
import { rowListing, type Structure } from './structure.ts'

/** With more changes than this, a column is summed up first, and its cells come after the others. */
const FEW = 5

/** The position is that in the later version. */
export interface CellChange extends Position {
  before: string
  after: string
}

export function changedCells(match: Match, { hasTold }: Structure, isAdjusted: IsAdjusted): CellChange[] {
  const changes: CellChange[] = []
  const gone = leftIn(match.columns.forward).filter((column) => match.before.filled[column])

  function compare(old: Position, position: Position, before = '', after = ''): void {
    if (
      before === after ||
      hasTold('before', old.row, old.column) ||
      hasTold('after', position.row, position.column)
    )
      return
    const [[oldValue, oldFormula, oldMarks], [value, formula, marks]] = [
      partsOf(withoutAuthors(before)),
      partsOf(withoutAuthors(after)),
    ]
    const isSameFormula =
      oldFormula &&
      formula &&
      (oldFormula === formula || isAdjusted({ ...old, formula: oldFormula }, { ...position, formula }))
    // A column that has got or lost a name such as "Password" is masked in one version only.
    const isRenamed = () =>
      headerOf(match.before, old.column, old.row) !== headerOf(match.after, position.column, position.row)
    if ((oldValue === MASK || value === MASK) && isRenamed()) return
    const isSame = oldFormula || formula ? isSameFormula : oldValue === value
    if (!isSame || oldMarks !== marks) changes.push({ ...position, before, after })
  }

  match.rows.backward.forEach((oldRow, row) => {
    const [before, after = []] = [match.before.rows[oldRow], match.after.rows[row]]
    if (!before || before.length + after.length === 0) return
    match.columns.backward.forEach((oldColumn, column) => {
      if (before[oldColumn] !== after[column])
        compare({ row: oldRow, column: oldColumn }, { row, column }, before[oldColumn], after[column])
    })
    for (const column of gone)
      if (before[column] && !hasTold('before', oldRow, column))
        changes.push({ row, column, before: before[column], after: '' })
  })
  return changes
}

function cellHunk({ after: side }: Match, change: CellChange): string[] {
  const { row, column, before, after } = change
  const isHeader = side.tables.some(({ header }) => header === row)
  const header = isHeader ? '' : headerOf(side, column, row)
  const label = isHeader || labelColumnAt(side, row, column) === column ? '' : labelOf(side, row, column)
  const place = [
    `${side.name && `${side.name}!`}${addressOf(change)}`,
    header && `column ${quote(header)}`,
    label && `row ${quote(label)}`,
    partsOf(before)[1] && !partsOf(after)[1] && valueIn(after) && 'formula replaced by a value',
  ]
  return [
    `@@ ${place.filter(Boolean).join(', ')} @@`,
    ...(before ? [`-${showCell(before)}`] : []),
    ...(after ? [`+${showCell(after)}`] : []),
  ]
}

/** Whether a column of running numbers was only counted through again. */
function isRenumbered({ after: side }: Match, changes: CellChange[]): boolean {
  const numberAt = (row: number, column: number): number => Number(side.rows[row]?.[column] || Number.NaN)
  return changes.every(
    ({ row, column, before, after }) =>
      /^\d+ \d+$/.test(`${before} ${after}`) &&
      (after === '1' || numberAt(row - 1, column) === Number(after) - 1),
  )
}

/** The rows in which nothing has changed but that each cell has got the same mark. */
function markedRows({ after: side }: Match, changes: CellChange[]): Set<number> {
  const isMarked = (row: number, some: CellChange[]): boolean =>
    some.length > 2 &&
    some.length === side.rows[row]?.filter(Boolean).length &&
    some.every(
      ({ before, after }) =>
        !partsOf(before)[2] &&
        after === cellOf(valueIn(before), partsOf(before)[1], partsOf(some[0]?.after)[2]),
    )
  return new Set(
    [...Map.groupBy(changes, ({ row }) => row)].flatMap(([row, some]) => (isMarked(row, some) ? row : [])),
  )
}

export function cellHunks(match: Match, all: CellChange[]): string[] {
  const marked = markedRows(match, all)
  const changes = all.filter(({ row }) => !marked.has(row))
  const markedHunk = rowListing(
    match.after,
    headingOn(match.after, `${countOf(marked.size, 'row')} marked`),
    '+',
    [...marked],
  )
  const haveRowsShifted = match.rows.backward.some((old, row) => old >= 0 && old !== row)
  const busy = [...Map.groupBy(changes, ({ column }) => column)].filter(([, some]) => some.length > FEW)
  const renumbered = new Set(
    busy.flatMap(([column, some]) => (haveRowsShifted && isRenumbered(match, some) ? column : [])),
  )
  const busyColumns = new Set(busy.map(([column]) => column))
  const { scattered = [], massed = [] } = Object.groupBy(
    changes.filter(({ column }) => !renumbered.has(column)),
    ({ column }) => (busyColumns.has(column) ? 'massed' : 'scattered'),
  )
  const summaries = busy.map(([column, { length }]) => {
    const title = columnTitle(match.after, column)
    return headingOn(
      match.after,
      renumbered.has(column) ? `${title} renumbered` : `${countOf(length, 'cell')} changed in ${title}`,
    )
  })
  const hunksOf = (some: CellChange[]): string[] => [
    ...some.slice(0, LISTED_MAX).flatMap((change) => cellHunk(match, change)),
    ...gapOf((some.length - LISTED_MAX) * 3),
  ]
  return [...(marked.size > 0 ? markedHunk : []), ...hunksOf(scattered), ...summaries, ...hunksOf(massed)]
}
