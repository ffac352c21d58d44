// Formulas: one spelling for all programs, copies of a filled-down one, and whether two differ only by a shift.

import { columnIndex, columnName } from './addresses.ts'

const TEXT = String.raw`"(?:[^"]|"")*"|\[[^\]]*\]`
const QUOTED_SHEET = String.raw`'(?:[^']|'')+'`
const NAME = String.raw`[\p{L}\p{N}_.]`
const [COLUMN, ROW] = [String.raw`\$?[A-Z]{1,3}`, String.raw`\$?\d+`]
const WORDS = new RegExp(String.raw`${TEXT}|${QUOTED_SHEET}|\s+|(?:${NAME}|\$)+(?:\(\))?`, 'gu')
const REFERENCES = new RegExp(
  String.raw`${TEXT}|(?<!${NAME}|\$)(?:(${QUOTED_SHEET}|${NAME}+)!)?(${COLUMN}${ROW}(?::${COLUMN}${ROW})?|${COLUMN}:${COLUMN}|${ROW}:${ROW})(?!${NAME}|[(!])`,
  'gu',
)
const COORDINATES = /(\$?)([A-Z]+|\d+)/g

function tidyWord(word: string, at: number, formula: string): string {
  const [before = '', after = ''] = [formula[at - 1], formula[at + word.length]]
  if (/^["[]/.test(word)) return word
  if (word.startsWith("'")) return /^'[\p{L}_][\p{L}\p{N}_]*'$/u.test(word) ? word.slice(1, -1) : word
  // Between two references, a space is an operator.
  if (word.trim() === '') return /[\w)]/.test(before) && /[\w$(]/.test(after) ? ' ' : ''
  if (/^\d*\.\d+$/.test(word)) return String(Number(word))
  const bare = word.replace(/^(?:_xl(?:fn|ws|pm)\.)+/i, '').replace(/^(true|false)\(\)$/i, '$1')
  const isKeyword = after === '(' || /\(\)$|^(?:true|false|\$?[a-z]{1,3}\$?\d+)$/i.test(bare)
  return isKeyword && after !== '!' ? bare.toUpperCase() : bare
}

export const tidyFormula = (formula: string): string =>
  /[\sa-z'.]|\(\)/.test(formula) ? formula.replace(WORDS, tidyWord) : formula

const isRow = (coordinate: string): boolean => coordinate < 'A'
const indexOf = (coordinate: string): number =>
  isRow(coordinate) ? Number(coordinate) - 1 : columnIndex(coordinate)

/** The formula as it reads when copied down and to the right. */
export function copiedFormula(formula: string, rows: number, columns: number): string {
  const shift = (coordinate: string, fixed: string, name: string): string =>
    fixed ? coordinate : isRow(name) ? String(Number(name) + rows) : columnName(columnIndex(name) + columns)
  return formula.replace(REFERENCES, (match, _sheet, range?: string) =>
    range ? match.slice(0, -range.length) + range.replace(COORDINATES, shift) : match,
  )
}

/** Much the same wherever the formula has moved to. It is quick rather than exact. */
export const patternOf = (formula: string): string =>
  formula.replace(/[^\s(),=+*/&<>^-]*!|\$?[A-Z]{1,3}\$?\d+/g, '')

/** A row or a column that a formula names. */
export interface Coordinate {
  /** Undefined for the formula's own sheet. */
  sheet: string | undefined
  axis: 'rows' | 'columns'
  index: number
  isFixed: boolean
  end: 'first' | 'last' | 'only'
}

function takeApart(formula: string): { rest: string; coordinates: Coordinate[] } {
  const coordinates: Coordinate[] = []
  const rest = formula.replace(REFERENCES, (match, quoted?: string, range?: string) => {
    if (!range) return match
    const [sheet, colon] = [quoted?.replace(/^'|'$/g, '').replaceAll("''", "'"), range.indexOf(':')]
    return range.replace(COORDINATES, (_coordinate, fixed: string, name: string, at: number) => {
      const [axis, end] = [
        isRow(name) ? 'rows' : 'columns',
        colon < 0 ? 'only' : at < colon ? 'first' : 'last',
      ] as const
      coordinates.push({ sheet, axis, index: indexOf(name), isFixed: fixed !== '', end })
      return `${fixed}\0${axis}`
    })
  })
  return { rest, coordinates }
}

/** Whether two formulas are the same apart from references, each of which `follows` accepts. */
export function isShifted(
  before: string,
  after: string,
  follows: (old: Coordinate, fresh: Coordinate) => boolean,
): boolean {
  const [old, fresh] = [takeApart(before), takeApart(after)]
  return (
    old.rest === fresh.rest &&
    old.coordinates.every(
      (coordinate, index) => fresh.coordinates[index] && follows(coordinate, fresh.coordinates[index]),
    )
  )
}
