// The diff of two workbooks, in the terms of rows, columns and cells.

import { diffArrays } from 'diff'
import { countOf } from '../../../core/text/language.ts'
import { quote } from '../markup.ts'
import { cellHunks, changedCells } from './cells.ts'
import type { Sheet } from './grid.ts'
import { headingOn } from './hunks.ts'
import { matchSheets, sideOf, type Match, type Side } from './match.ts'
import { orderHunks } from './order.ts'
import { leftIn, movedIn, pairEqual, pairSimilar, unpaired, type Pairing } from './pairing.ts'
import { adjustmentsIn, type IsAdjusted } from './shifts.ts'
import { rowListing, structureOf } from './structure.ts'

const OBJECT_LIMITS = { maxEditLength: 1000 }

function pairSheets(before: Side[], after: Side[]): Pairing {
  const pairing = unpaired(before.length, after.length)
  const names = (sides: Side[]): string[] => sides.map(({ name }) => `"${name}"`)
  const values = (sides: Side[]) => (index: number) => new Set(sides[index]?.keys.flat().filter(Boolean))
  const emptiness = (sides: Side[]): string[] => sides.map(({ rows }) => (rows.length === 0 ? 'empty' : ''))
  pairEqual(pairing, names(before), names(after))
  pairSimilar(pairing, values(before), values(after))
  pairEqual(pairing, emptiness(before), emptiness(after))
  return pairing
}

function objectHunks(side: Side, before: string[], after: string[]): string[] {
  const parts = diffArrays(before, after, OBJECT_LIMITS) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ]
  const lines = parts.flatMap(({ added, removed, value }) =>
    added || removed ? value.map((line) => (added ? '+' : '-') + line) : [],
  )
  return lines.length > 0 ? [headingOn(side, 'text boxes, charts and controls'), ...lines] : []
}

function wholeSheet(side: Side, sign: '+' | '-'): string[] {
  const rows = side.rows.flatMap((cells, row) => (cells.length > 0 ? row : []))
  const heading = headingOn(
    side,
    `sheet ${sign === '+' ? 'added' : 'removed'}, with ${countOf(rows.length, 'row')}`,
  )
  return [
    ...(rows.length > 0 ? rowListing(side, heading, sign, rows) : [heading]),
    ...(sign === '+' ? objectHunks(side, [], side.objects) : []),
  ]
}

function sheetHunks(match: Match, isAdjusted: IsAdjusted): string[] {
  const { before, after } = match
  const structure = structureOf(match)
  const changes = changedCells(match, structure, isAdjusted)
  return [
    ...(before.name === after.name ? [] : [headingOn(after, `sheet renamed from ${quote(before.name)}`)]),
    ...(before.isHidden === after.isHidden
      ? []
      : [headingOn(after, `sheet ${after.isHidden ? 'hidden' : 'shown'}`)]),
    ...orderHunks(match, changes.length === 0),
    ...structure.lines,
    ...objectHunks(after, before.objects, after.objects),
    ...cellHunks(match, changes),
  ]
}

/** Empty when nothing but the results of formulas differs. */
export function diffSheets(earlier: Sheet[], later: Sheet[]): string {
  const [before, after] = [earlier.map(sideOf), later.map(sideOf)]
  const sheets = pairSheets(before, after)
  const matches = after.flatMap((side, index) => {
    const old = before[sheets.backward[index] ?? -1]
    return old ? matchSheets(old, side) : []
  })
  const adjustmentsOf = adjustmentsIn(matches)
  const sidesAt = (sides: Side[], indices: number[]): Side[] => indices.flatMap((index) => sides[index] ?? [])
  return [
    ...sidesAt(after, movedIn(sheets)).map((side) =>
      headingOn(side, `sheet moved to place ${after.indexOf(side) + 1}`),
    ),
    ...matches.flatMap((match) => sheetHunks(match, adjustmentsOf(match))),
    ...sidesAt(before, leftIn(sheets.forward)).flatMap((side) => wholeSheet(side, '-')),
    ...sidesAt(after, leftIn(sheets.backward)).flatMap((side) => wholeSheet(side, '+')),
  ].join('\n')
}
