// Tells of the rows and columns that came or went.

import { countOf } from '../../../core/text/language.ts'
import { columnName } from './addresses.ts'
import { showCell, showCells } from './grid.ts'
import { tableAt } from './headers.ts'
import { columnTitle, headingOn, LISTED_MAX, listing } from './hunks.ts'
import { firstTableOf, headerOf, labelOf, type Match, type Side } from './match.ts'

/** One version as seen from the other. Rows that come and rows that go are told alike. */
interface Direction {
  side: Side
  other: Side
  rows: Int32Array
  columns: Int32Array
  sign: '+' | '-'
  /** For what has shifted its neighbours, and for what has not. */
  verbs: { shifting: string; inPlace: string; atEnd: string }
}

const directionsOf = ({ before, after, rows, columns }: Match): Direction[] => [
  {
    side: before,
    other: after,
    rows: rows.forward,
    columns: columns.forward,
    sign: '-',
    verbs: { shifting: 'deleted', inPlace: 'cleared', atEnd: 'deleted' },
  },
  {
    side: after,
    other: before,
    rows: rows.backward,
    columns: columns.backward,
    sign: '+',
    verbs: { shifting: 'inserted', inPlace: 'added', atEnd: 'added' },
  },
]

/** For each row or column that this version alone has, the word for that. */
function verbsFor(
  partners: Int32Array,
  verbs: Direction['verbs'],
  isFilled: (index: number) => boolean,
  isOtherFilled: (index: number) => boolean,
): Map<number, string> {
  const last = partners.findLastIndex(
    (partner, index) => partner >= 0 && isFilled(index) && isOtherFilled(partner),
  )
  const found = new Map<number, string>()
  partners.forEach((partner, index) => {
    if (partner < 0 && index < last) found.set(index, verbs.shifting)
    else if (isFilled(index) && !isOtherFilled(partner))
      found.set(index, index > last ? verbs.atEnd : verbs.inPlace)
  })
  return found
}

const rowVerbs = ({ side, other, rows, verbs }: Direction): Map<number, string> =>
  verbsFor(
    rows,
    verbs,
    (row) => Boolean(side.rows[row]?.length),
    (row) => Boolean(other.rows[row]?.length),
  )

const columnVerbs = ({ side, other, columns, verbs }: Direction): Map<number, string> =>
  verbsFor(
    columns,
    verbs,
    (column) => Boolean(side.filled[column]),
    (column) => Boolean(other.filled[column]),
  )

/** Rows with the names of the columns that they fill. */
export function rowListing(side: Side, heading: string, sign: '+' | '-', rows: number[]): string[] {
  const used = new Set<number>()
  for (const row of rows.slice(0, LISTED_MAX))
    side.rows[row]?.forEach((cell, column) => cell && used.add(column))
  const columns = [...used].sort((left, right) => left - right)
  const names = columns.map((column) => headerOf(side, column, rows[0]) || columnName(column))
  return listing(heading, sign, names, rows, (row) =>
    showCells(columns.map((column) => side.rows[row]?.[column])),
  )
}

function rowHunks({ side, sign }: Direction, verbs: Map<number, string>): string[] {
  const groups = Map.groupBy(verbs.keys(), (row) => `${verbs.get(row)} ${tableAt(side.tables, row).header}`)
  return [...groups.values()].flatMap((rows) => {
    const noun = rows.some((row) => side.rows[row]?.length) ? 'row' : 'empty row'
    return rowListing(
      side,
      headingOn(side, `${countOf(rows.length, noun)} ${verbs.get(rows[0] ?? 0)}`),
      sign,
      rows,
    )
  })
}

function columnHunk(
  { side, sign }: Direction,
  column: number,
  verb: string,
  toldRows: Map<number, string>,
): string[] {
  const heading = headingOn(
    side,
    `${side.filled[column] ? '' : 'empty '}${columnTitle(side, column)} ${verb}`,
  )
  const header = firstTableOf(side)?.header
  const rows = side.rows.flatMap((cells, row) =>
    cells[column] && row !== header && !toldRows.has(row) ? row : [],
  )
  if (rows.length === 0) return [heading]
  const { labelColumn } = tableAt(side.tables, rows.at(-1) ?? 0)
  const hasLabels = labelColumn !== column
  const names = [...(hasLabels ? [labelColumn] : []), column].map(
    (each) => headerOf(side, each) || columnName(each),
  )
  return listing(heading, sign, names, rows, (row) => [
    ...(hasLabels ? [labelOf(side, row)] : []),
    showCell(side.rows[row]?.[column]),
  ])
}

export interface Structure {
  lines: string[]
  /** Whether a cell is among what `lines` tell. */
  hasTold: (version: 'before' | 'after', row: number, column: number) => boolean
}

export function structureOf(match: Match): Structure {
  const [before, after] = directionsOf(match).map((direction) => {
    const { side, verbs } = direction
    const [rows, columns] = [rowVerbs(direction), columnVerbs(direction)]
    // One cell beside a table is no column.
    for (const [column, verb] of columns) {
      const isLast = column >= direction.other.filled.length || direction.columns[column] !== -1
      if (side.filled[column] === 1 && !headerOf(side, column) && (verb !== verbs.shifting || isLast))
        columns.delete(column)
    }
    const isOnlyInRows = (column: number): boolean =>
      Boolean(side.filled[column]) && side.rows.every((cells, row) => !cells[column] || rows.has(row))
    const listed = [...columns].filter(([column, verb]) => verb === verbs.shifting || !isOnlyInRows(column))
    return {
      rows,
      columns,
      lines: [
        ...rowHunks(direction, rows),
        ...listed.flatMap(([column, verb]) => columnHunk(direction, column, verb, rows)),
      ],
    }
  })
  return {
    lines: [...(before?.lines ?? []), ...(after?.lines ?? [])],
    hasTold(version, row, column) {
      const told = version === 'before' ? before : after
      return Boolean(told?.rows.has(row) || told?.columns.has(column))
    },
  }
}
