/** Both count from 0. */
export interface Position {
  row: number
  column: number
}

export function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
}

export function columnIndex(name: string): number {
  let number = 0
  for (let at = 0; at < name.length; at++) number = number * 26 + (name.charCodeAt(at) & 31)
  return number - 1
}

export const addressOf = ({ row, column }: Position): string => `${columnName(column)}${row + 1}`

export function parseAddress(address: string): Position | undefined {
  const [, letters, digits] = /^([A-Z]{1,3})(\d+)$/i.exec(address) ?? []
  return letters ? { row: Number(digits) - 1, column: columnIndex(letters) } : undefined
}

/** The cells of a range such as "A1:C9". */
export function* parseRange(range: string): Generator<Position> {
  const [first, last] = range.split(':').map(parseAddress)
  if (!first || !last) return
  for (let { row } = first; row <= last.row; row++)
    for (let { column } = first; column <= last.column; column++) yield { row, column }
}
