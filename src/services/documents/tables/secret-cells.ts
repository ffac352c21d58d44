// In a table, what marks a value as a secret is in another cell.

import { isSecretName, MASK } from '../../../core/secrets/secret-patterns.ts'
import { cellOf, partsOf, valueIn, type Rows, type Sheet } from './grid.ts'
import { tablesIn } from './headers.ts'

const masked = (cell: string): string => (valueIn(cell) ? cellOf(MASK, '', partsOf(cell)[2]) : cell)

/** Masks the cells under a header such as "Password", and the cell to the right of such a label. */
function maskedRows(rows: Rows): Rows {
  const headers = new Set(tablesIn(rows).map(({ header }) => header))
  let columns: number[] = []
  return rows.map((cells, row) => {
    const named = cells.flatMap((cell, column) => (isSecretName(valueIn(cell)) ? column : []))
    // The first of several pairs of a name and a value looks like a header.
    const beside =
      headers.has(row) && cells.filter(Boolean).length > 2 ? [] : named.map((column) => column + 1)
    const secrets = [...columns.filter((column) => !named.includes(column)), ...beside]
    if (headers.has(row)) columns = [...columns, ...named]
    return secrets.length > 0
      ? cells.map((cell, column) => (secrets.includes(column) ? masked(cell) : cell))
      : cells
  })
}

export const maskedSheet = (sheet: Sheet): Sheet => ({ ...sheet, rows: maskedRows(sheet.rows) })

/** The same for the tables in a document's text, whose rows are lines with a bar between cells. */
export const withMaskedTables = (text: string): string =>
  text.replace(/^(?:(?=.* \| ).*\n)+/gm, (table) =>
    maskedRows(table.split('\n').map((line) => line.split(' | ')))
      .map((cells) => cells.join(' | '))
      .join('\n'),
  )
