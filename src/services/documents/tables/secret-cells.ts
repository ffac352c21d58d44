// In a table, what marks a value as a secret is in another cell.

import { isSecretName, MASK } from '../../../core/secrets/secret-patterns.ts'
import { cellOf, partsOf, valueIn, type Sheet } from './grid.ts'
import { tablesIn } from './headers.ts'

const masked = (cell: string): string => (valueIn(cell) ? cellOf(MASK, '', partsOf(cell)[2]) : cell)

/** Masks the cells under a header such as "Password", and the cell to the right of such a label. */
export function maskedSheet(sheet: Sheet): Sheet {
  const headers = new Set(tablesIn(sheet.rows).map(({ header }) => header))
  let columns: number[] = []
  const rows = sheet.rows.map((cells, row) => {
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
  return { ...sheet, rows }
}
