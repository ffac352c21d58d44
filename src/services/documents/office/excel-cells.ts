// The cells of one sheet, read row by row.

import { Unreadable } from '../formats.ts'
import { LOWERED, RAISED, STRUCK, textOfSpans } from '../markup.ts'
import { parseAddress, parseRange, type Position } from '../tables/addresses.ts'
import { copiedFormula, tidyFormula } from '../tables/formulas.ts'
import { cellOf, partsOf, type Rows } from '../tables/grid.ts'
import type { CellStyle } from './excel-styles.ts'
import { child, elementsIn, isOn, isTrue, textIn, valueOf, type Element } from './xml.ts'

const ROWS_MAX = 1_048_576

/** What the sheets of one workbook share. */
export interface Workbook {
  strings: string[]
  styleOf: (index: string | undefined) => CellStyle
  /** Hears of the room that cells take as text, and throws when that is too much. */
  spend: (chars: number) => void
  /** Hears how each row is formatted. */
  onFormat: (look: string, details: string) => void
}

/** Excel writes a control character as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/gi, (_match, code: string) => String.fromCharCode(Number.parseInt(code, 16)))

/** Without `rPh`, which holds the reading aids above CJK text. */
export function richText(element: Element | undefined): string {
  const runs = elementsIn(element).filter(({ name }) => name === 'r')
  if (runs.length === 0) return unescaped(textIn(child(element, 't')))
  const spans = runs.map((run) => {
    const position = valueOf(child(run, 'rPr'), 'vertAlign')
    const script = position === 'superscript' ? [RAISED] : position === 'subscript' ? [LOWERED] : []
    const marks = [...(isOn(child(child(run, 'rPr'), 'strike')) ? [STRUCK] : []), ...script]
    return { text: unescaped(textIn(child(run, 't'))), marks }
  })
  return textOfSpans(spans)
}

function valueIn(cell: Element, style: CellStyle, strings: string[]): string {
  const { t: type = 'n' } = cell.attributes
  if (type === 'inlineStr') return richText(child(cell, 'is'))
  const value = textIn(child(cell, 'v'))
  if (value === '') return ''
  if (type === 'n') return Number.isFinite(Number(value)) ? style.show(Number(value)) : value
  if (type === 's') return strings[Number(value)] ?? ''
  if (type === 'b') return isTrue(value) ? 'TRUE' : 'FALSE'
  return type === 'd' ? value.replace('T', ' ').replace(/(?: 00:00)?:00(?:\.0+)?Z?$/, '') : unescaped(value)
}

export interface SheetReader {
  takeRow: (row: Element) => void
  /** Adds a mark, such as a comment, to a cell. */
  mark: (position: Position, mark: string) => void
  finish: () => Rows
}

export function createSheetReader({ strings, styleOf, spend, onFormat }: Workbook): SheetReader {
  const rows: Rows = []
  const shared = new Map<string | undefined, Position & { formula: string }>()
  const arrays: { range: string; formula: string }[] = []
  const plain = styleOf('0').details
  let row = -1

  function put(position: Position, cell: string): void {
    if (!(position.row >= 0 && position.row < ROWS_MAX)) throw new Unreadable('damaged')
    spend(Math.max(position.row + 1 - rows.length, 0))
    while (rows.length <= position.row) rows.push([])
    const cells = rows[position.row] ?? []
    spend(cell.length + Math.max(position.column + 1 - cells.length, 1))
    while (cells.length < position.column) cells.push('')
    cells[position.column] = cell
  }

  const partsAt = (position: Position): ReturnType<typeof partsOf> =>
    partsOf(rows[position.row]?.[position.column])

  /** A formula that was filled down is stored once, in its first cell. */
  function formulaIn(element: Element | undefined, column: number): string {
    if (!element) return ''
    const [{ t: type, si: id, ref: range }, formula] = [element.attributes, tidyFormula(textIn(element))]
    if (type === 'array' && range?.includes(':')) arrays.push({ range, formula })
    if (type !== 'shared') return formula
    if (formula) shared.set(id, { row, column, formula })
    const first = shared.get(id)
    return formula || (first ? copiedFormula(first.formula, row - first.row, column - first.column) : '')
  }

  return {
    takeRow(element) {
      const { r: number, ht: height, customHeight, hidden, s: rowStyle } = element.attributes
      row = number ? Number(number) - 1 : row + 1
      let [column, look] = [-1, isTrue(hidden) ? `hidden ${row}` : '']
      let details =
        (isTrue(customHeight) ? `${row}:${height}` : '') + styleOf(rowStyle).details.replace(plain, '')
      for (const cell of elementsIn(element)) {
        if (cell.name !== 'c') continue
        const { r: address, s: index, t: type } = cell.attributes
        const position = (address && parseAddress(address)) || { row, column: column + 1 }
        ;({ row, column } = position)
        const style = styleOf(index)
        let [value, formula] = [valueIn(cell, style, strings), formulaIn(child(cell, 'f'), column)]
        // LibreOffice saves a truth value as a formula.
        if (formula === 'TRUE' || formula === 'FALSE') [value, formula] = [formula, '']
        if (style.details !== plain) details += `${row},${column}${style.details}`
        if (!value && !formula) continue
        look += style.look + (!formula && (type === 's' || type === 'inlineStr' || type === 'str') ? 't' : '')
        put(position, cellOf(value, formula, style.marks.join('; ')))
      }
      onFormat(look, details)
    },
    mark(position, mark) {
      const [value, formula, marks] = partsAt(position)
      put(position, cellOf(value, formula, marks ? `${marks}; ${mark}` : mark))
    },
    finish() {
      // The results of an array formula lie in cells that have no formula of their own.
      for (const { range, formula } of arrays) {
        for (const position of parseRange(range)) {
          const [value, , marks] = partsAt(position)
          put(position, cellOf(value, formula, marks))
        }
      }
      return rows
    },
  }
}
