// Tells a formula that a person has edited from one that the program has adjusted to rows, columns or sheets that moved.

import type { Position } from './addresses.ts'
import { isShifted, type Coordinate } from './formulas.ts'
import type { Match } from './match.ts'
import { indicesWhere, movedIn, type Pairing } from './pairing.ts'

export type IsAdjusted = (
  before: Position & { formula: string },
  after: Position & { formula: string },
) => boolean

/** Returns the test of whether a reference to the row or column `old` may have become one to `fresh` by itself. */
function followerOf(pairing: Pairing): (old: Coordinate, fresh: number) => boolean {
  const { forward, backward } = pairing
  const [olds, freshes] = [forward, backward].map((partners) =>
    indicesWhere(partners, (partner) => partner >= 0),
  )
  /** For each old index, how many kept ones come before it. */
  let count = 0
  const ranks = forward.map((partner) => (partner >= 0 ? count++ : count))
  const [lastOld, lastFresh] = [olds?.at(-1) ?? -1, freshes?.at(-1) ?? -1]

  return ({ index, end }, fresh) => {
    // Below the last row, all has shifted by what was put in or taken out above.
    if (index >= forward.length)
      return [lastFresh - lastOld, backward.length - forward.length].includes(fresh - index)
    if (forward[index] === fresh) return true
    if (end === 'only') return false
    // A range keeps its place when its rows are sorted, and shrinks when its end is deleted.
    return freshes?.[(ranks[index] ?? 0) - (forward[index] === -1 && end === 'last' ? 1 : 0)] === fresh
  }
}

/** Returns the function that gives the test for one sheet. */
export function adjustmentsIn(matches: Match[]): (match: Match) => IsAdjusted {
  const sheets = new Map(
    matches.map(({ before, after, rows, columns }) => [
      before.name.toLowerCase(),
      { name: after.name.toLowerCase(), rows: followerOf(rows), columns: followerOf(columns) },
    ]),
  )
  return (match) => {
    const wasReordered = { rows: movedIn(match.rows).length > 0, columns: movedIn(match.columns).length > 0 }
    return (before, after) =>
      isShifted(before.formula, after.formula, (old, fresh) => {
        const { axis, index } = old
        const target = sheets.get((old.sheet ?? match.before.name).toLowerCase())
        const isSameSheet =
          (target?.name ?? old.sheet?.toLowerCase()) === (fresh.sheet ?? match.after.name).toLowerCase()
        // A sort moves a formula as a copy would.
        const travelled = axis === 'rows' ? after.row - before.row : after.column - before.column
        const isCopied = wasReordered[axis] && !old.isFixed && fresh.index - index === travelled
        return isSameSheet && (index === fresh.index || isCopied || target?.[axis](old, fresh.index) === true)
      })
  }
}
