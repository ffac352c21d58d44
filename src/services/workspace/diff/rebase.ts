import { diffArrays } from 'diff'
import { linesOf } from './hunks.ts'

const DIFF_LIMITS = { maxEditLength: 4000, timeout: 200 }

/** Another text, told against the lines of a base text. */
interface Alignment {
  /** Whether each line of the base is in the other text. */
  shared: boolean[]
  /** Lines that only the other text has, by the base line they come before. */
  extra: Map<number, string[]>
}

function align(base: string[], other: string[]): Alignment | undefined {
  const parts = diffArrays(base, other, DIFF_LIMITS)
  if (!parts) return undefined
  const shared: boolean[] = []
  const extra = new Map<number, string[]>()
  for (const { added, removed, value } of parts) {
    if (added) extra.set(shared.length, value)
    else for (const _line of value) shared.push(!removed)
  }
  return { shared, extra }
}

/** Whether the agent wrote over the outside edit that ends just before base line `end`. */
function isOverwritten(heard: Alignment, agent: Alignment, end: number): boolean {
  let start = end
  while (heard.shared[start - 1] === false) start--
  return start === end ? agent.extra.has(end) : !agent.shared.slice(start, end).includes(true)
}

/**
 * The agent, having last heard `known`, rewrote the file from `before` to `after`. Returns `after`
 * without the outside edits that led from `known` to `before`, so that a diff against it shows those
 * edits and none of the agent's own. Undefined when the texts differ too much to tell.
 */
export function rebase(known: string, before: string, after: string): string | undefined {
  const base = linesOf(before)
  const heard = align(base, linesOf(known))
  const agent = align(base, linesOf(after))
  if (!heard || !agent) return undefined
  const parts: string[][] = []
  for (let index = 0; index <= base.length; index++) {
    const removedOutside = heard.extra.get(index)
    if (removedOutside && !isOverwritten(heard, agent, index)) parts.push(removedOutside)
    parts.push(agent.extra.get(index) ?? [])
    if (heard.shared[index] && agent.shared[index]) parts.push(base.slice(index, index + 1))
  }
  return parts
    .flat()
    .map((line) => `${line}\n`)
    .join('')
}
