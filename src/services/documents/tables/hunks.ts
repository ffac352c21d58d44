// The form of a table's diff. client/table-diff.tsx reads it back.

import { gapOf } from '../../../core/text/cut-diff.ts'
import { quote } from '../markup.ts'
import { columnName } from './addresses.ts'
import { headerOf, type Side } from './match.ts'

/** More lines of one kind are only counted. */
export const LISTED_MAX = 5000

const inColumns = (texts: string[]): string => texts.map((text) => text.replaceAll('|', '\\|')).join(' | ')

/** As in "@@ Sales: 2 rows inserted @@". */
export const headingOn = ({ name }: Pick<Side, 'name'>, what: string): string =>
  `@@ ${name && `${name}: `}${what} @@`

/** As in `column C "Price"`. */
export function columnTitle(side: Side, column: number): string {
  const header = headerOf(side, column)
  return `column ${columnName(column)}${header && ` ${quote(header)}`}`
}

/** A heading that names the columns, and a line for each of `rows`. */
export function listing(
  heading: string,
  sign: '+' | '-',
  names: string[],
  rows: number[],
  cellsOf: (row: number) => string[],
): string[] {
  return [
    `${heading} ${inColumns(['row', ...names])}`,
    ...rows
      .slice(0, LISTED_MAX)
      .map((row) => (sign + inColumns([String(row + 1), ...cellsOf(row)])).trimEnd()),
    ...gapOf(rows.length - LISTED_MAX, sign),
  ]
}
