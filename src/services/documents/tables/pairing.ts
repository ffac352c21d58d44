// Pairs the items of two lists: rows, columns or sheets. Each step takes only what the steps before it have left.

import { diffArrays } from 'diff'

const IN_ORDER_LIMITS = { maxEditLength: 400, timeout: 300 }
/** A value that more items have than this says little about any of them. */
const HOLDERS_MAX = 30
const [CANDIDATES_MAX, SIMILAR_SHARE] = [3, 0.5]

/** For each item, the index of its partner, or -1. */
export interface Pairing {
  forward: Int32Array
  backward: Int32Array
}

export const unpaired = (before: number, after: number): Pairing => ({
  forward: new Int32Array(before).fill(-1),
  backward: new Int32Array(after).fill(-1),
})

function pair({ forward, backward }: Pairing, old: number, fresh: number): void {
  forward[old] = fresh
  backward[fresh] = old
}

export function separate({ forward, backward }: Pairing, old: number, fresh: number): void {
  forward[old] = backward[fresh] = -1
}

export function byPosition(before: number, after: number): Pairing {
  const pairing = unpaired(before, after)
  for (let index = 0; index < Math.min(before, after); index++) pair(pairing, index, index)
  return pairing
}

export function indicesWhere(
  partners: Int32Array,
  test: (partner: number, index: number) => boolean,
): number[] {
  const indices: number[] = []
  partners.forEach((partner, index) => test(partner, index) && indices.push(index))
  return indices
}

export const leftIn = (partners: Int32Array): number[] => indicesWhere(partners, (partner) => partner < 0)

/** Pairs equal keys that have kept their order. It has to be the first step, and gives up on the middle of a shuffled list. */
export function pairInOrder(pairing: Pairing, before: string[], after: string[]): void {
  let [start, oldEnd, freshEnd] = [0, before.length, after.length]
  for (; start < Math.min(oldEnd, freshEnd) && before[start] === after[start]; start++)
    pair(pairing, start, start)
  while (start < Math.min(oldEnd, freshEnd) && before[oldEnd - 1] === after[freshEnd - 1])
    pair(pairing, --oldEnd, --freshEnd)
  let [old, fresh] = [start, start]
  const parts = diffArrays(before.slice(start, oldEnd), after.slice(start, freshEnd), IN_ORDER_LIMITS)
  for (const { added, removed, count } of parts ?? []) {
    if (added) fresh += count
    else if (removed) old += count
    else for (let left = count; left > 0; left--) pair(pairing, old++, fresh++)
  }
}

/** Pairs equal keys, wherever they are. An empty key matches none. */
export function pairEqual(pairing: Pairing, before: string[], after: string[]): void {
  const waiting = Map.groupBy(leftIn(pairing.forward).reverse(), (old) => before[old])
  for (const fresh of leftIn(pairing.backward)) {
    const old = after[fresh] ? waiting.get(after[fresh])?.pop() : undefined
    if (old !== undefined) pair(pairing, old, fresh)
  }
}

/** Pairs items that share at least half of their values, the most alike first. */
export function pairSimilar(
  pairing: Pairing,
  valuesBefore: (index: number) => Set<string>,
  valuesAfter: (index: number) => Set<string>,
): void {
  const [olds, freshes] = [leftIn(pairing.forward), leftIn(pairing.backward)]
  if (olds.length === 0 || freshes.length === 0) return
  const before = new Map(olds.map((old) => [old, valuesBefore(old)]))
  const holders = new Map<string, number[]>()
  for (const [old, values] of before) {
    for (const value of values) if (!holders.get(value)?.push(old)) holders.set(value, [old])
  }
  const candidates = freshes.flatMap((fresh) => {
    const [values, votes] = [valuesAfter(fresh), new Map<number, number>()]
    for (const value of values) {
      const some = holders.get(value) ?? []
      if (some.length <= HOLDERS_MAX) for (const old of some) votes.set(old, (votes.get(old) ?? 0) + 1)
    }
    return [...votes]
      .sort(
        ([one, count], [other, otherCount]) =>
          otherCount - count || Math.abs(one - fresh) - Math.abs(other - fresh),
      )
      .slice(0, CANDIDATES_MAX)
      .map(([old]) => {
        const others = before.get(old) ?? new Set<string>()
        return { old, fresh, share: values.intersection(others).size / Math.max(values.size, others.size) }
      })
      .filter(({ share }) => share >= SIMILAR_SHARE)
  })
  candidates.sort(
    (one, other) =>
      other.share - one.share || Math.abs(one.old - one.fresh) - Math.abs(other.old - other.fresh),
  )
  for (const { old, fresh } of candidates)
    if (pairing.forward[old] === -1 && pairing.backward[fresh] === -1) pair(pairing, old, fresh)
}

/** The later indices of as many pairs as have kept their order: the longest increasing subsequence. */
function unmovedIn({ backward }: Pairing): number[] {
  const [ends, previous] = [[] as number[], new Int32Array(backward.length)]
  for (const [fresh, old] of backward.entries()) {
    if (old < 0) continue
    let [low, high] = [0, ends.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((backward[ends[middle] ?? 0] ?? 0) < old) low = middle + 1
      else high = middle
    }
    previous[fresh] = ends[low - 1] ?? -1
    ends[low] = fresh
  }
  const kept: number[] = []
  for (let fresh = ends.at(-1) ?? -1; fresh >= 0; fresh = previous[fresh] ?? -1) kept.push(fresh)
  return kept.reverse()
}

/** The later indices of the fewest items whose moving explains the new order. */
export function movedIn(pairing: Pairing): number[] {
  const kept = new Set(unmovedIn(pairing))
  return indicesWhere(pairing.backward, (old, fresh) => old >= 0 && !kept.has(fresh))
}

/** Between two pairs, as many items as before were edited in place. Otherwise only empty ones are paired. */
export function pairInPlace(
  pairing: Pairing,
  isEmptyBefore: (index: number) => boolean,
  isEmptyAfter: (index: number) => boolean,
): void {
  const { forward, backward } = pairing
  let [old, fresh] = [0, 0]
  for (const freshEnd of [...unmovedIn(pairing), backward.length]) {
    let [olds, freshes] = [[] as number[], [] as number[]]
    for (const oldEnd = backward[freshEnd] ?? forward.length; old <= oldEnd; old++)
      if (forward[old] === -1) olds.push(old)
    for (; fresh <= freshEnd; fresh++) if (backward[fresh] === -1) freshes.push(fresh)
    if (olds.length !== freshes.length)
      [olds, freshes] = [olds.filter(isEmptyBefore), freshes.filter(isEmptyAfter)]
    olds.slice(0, freshes.length).forEach((each, index) => pair(pairing, each, freshes[index] ?? 0))
  }
}
