// A workbook as it is stored: a line for each row, with a tab between cells. It is text, so that secrets are masked
// and dropped lines are withheld as in any file. The separators are white space, at which a mask ends.

/** It starts the line with a sheet's name. Twice, it starts the line of an object. */
const SHEET = '\f'
/** Between a cell's value, formula and marks. */
const PART = '\v'
const RESULT = new RegExp(`(?<=^|\t)[^\t\n${PART}${SHEET}]*(?=${PART}[^\t\n${PART}])`, 'gm')

/** Cells as `cellOf` makes them. A row ends with its last cell that is not empty. */
export type Rows = string[][]

export interface Sheet {
  /** Empty for a CSV file. */
  name: string
  isHidden: boolean
  rows: Rows
  /** What lies over the cells, such as text boxes. */
  objects: string[]
}

const inOneLine = (text: string): string =>
  text.replace(/\r\n|[\t\n\v\f\r\u2028\u2029]/g, (space) => (space === '\t' ? ' ⇥ ' : ' ↵ '))

export function cellOf(value: string, formula = '', marks = ''): string {
  if (!formula && !marks) return inOneLine(value)
  return inOneLine(value) + PART + inOneLine(formula) + (marks && PART + inOneLine(marks))
}

export const isPlain = (cell: string): boolean => !cell.includes(PART)

export function partsOf(cell = ''): [value: string, formula: string, marks: string] {
  const [value = '', formula = '', marks = ''] = isPlain(cell) ? [cell] : cell.split(PART)
  return [value, formula, marks]
}

export const valueIn = (cell = ''): string => (isPlain(cell) ? cell : cell.slice(0, cell.indexOf(PART)))

/** As in "30 (=B2*C2) [struck out]". Marks that are `understood` are left out. */
export function showCell(cell: string | undefined, understood = ''): string {
  const [value, formula, marks] = partsOf(cell)
  const shownFormula = formula && (value ? `(=${formula})` : `=${formula}`)
  return [value, shownFormula, marks !== understood && marks && `[${marks}]`].filter(Boolean).join(' ')
}

/** The cells of one row as they are shown. Marks that all of them have are said once, at the end. */
export function showCells(cells: (string | undefined)[]): string[] {
  const marks = new Set(cells.filter(Boolean).map((cell) => partsOf(cell)[2]))
  const [common = ''] = marks.size === 1 && cells.filter(Boolean).length > 1 ? marks : []
  const last = cells.findLastIndex(Boolean)
  return cells.map(
    (cell, index) => showCell(cell, common) + (common && index === last ? ` [all ${common}]` : ''),
  )
}

export function linesOfSheets(sheets: Sheet[]): string[] {
  return sheets.flatMap(({ name, isHidden, rows, objects }) => [
    SHEET + inOneLine(name) + (isHidden ? '\thidden' : ''),
    ...rows.map((cells) => cells.join('\t')),
    ...objects.map((object) => SHEET + SHEET + inOneLine(object)),
  ])
}

export const isWorkbookText = (text: string): boolean => text.startsWith(SHEET)

export function sheetsIn(text: string): Sheet[] {
  const sheets: Sheet[] = []
  for (const line of text.split('\n').slice(0, -1)) {
    const sheet = sheets.at(-1)
    if (line.startsWith(SHEET + SHEET)) sheet?.objects.push(line.slice(2))
    else if (sheet && !line.startsWith(SHEET)) sheet.rows.push(line ? line.split('\t') : [])
    else {
      const [name = '', hidden] = line.replace(SHEET, '').split('\t')
      sheets.push({ name, isHidden: hidden !== undefined, rows: [], objects: [] })
    }
  }
  return sheets
}

/** Without the values that formulas gave. */
export const withoutResults = (text: string): string => text.replace(RESULT, '')

/** LibreOffice drops the authors of a sheet's comments, which is no edit. */
export const withoutAuthors = (text: string): string =>
  text.replace(/(?<=\v|; )comment by [^:,\t\n]*/g, 'comment')
