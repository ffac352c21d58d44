import { crept } from './creep.ts'
import { estimateOf } from './estimate.ts'
import { positionOn } from './planned-steps.ts'
import { isWaiting, todosLeft, type Bar, type Turn } from './turn.ts'

const UNFINISHED_MAX = 0.95
/** The part of the bar that stays when a new instruction adds work of unknown size. */
const KEPT_ON_INSTRUCTION = 0.6

export const EMPTY_BAR: Bar = { shown: 0, base: 0, creepingSince: undefined }

/** Where the work stands; with `more` at 1, where it will once the current item or call is done. */
function shareOf({ todos, unlisted, effort, planned, bar }: Turn, more: 0 | 1): number {
  const share =
    todos.length > 0
      ? (todos.length - todosLeft(todos) + more) / (todos.length + unlisted)
      : bar.base +
        (1 - bar.base) * Math.max(estimateOf(effort, more), planned ? positionOn(planned, more) : 0)
  return Math.min(share, UNFINISHED_MAX)
}

/** The stretch that the running call creeps along. */
export function creepOf(turn: Turn, now: number): { from: number; to: number; forMs: number } | undefined {
  const { shown, creepingSince } = turn.bar
  if (creepingSince === undefined) return undefined
  return { from: shown, to: Math.max(shown, shareOf(turn, 1)), forMs: Math.max(0, now - creepingSince) }
}

export function shownAt(turn: Turn, now: number): number {
  const creep = creepOf(turn, now)
  return creep ? crept(creep.from, creep.to, creep.forMs) : turn.bar.shown
}

export function setBack(turn: Turn, at: number): Bar {
  const base = shownAt(turn, at) * KEPT_ON_INSTRUCTION
  return { ...turn.bar, base }
}

function hasAddedWork(before: Turn, after: Turn): boolean {
  if (after.bar.base !== before.bar.base || after.unlisted > before.unlisted) return true
  return after.todos.length > before.todos.length || todosLeft(after.todos) > todosLeft(before.todos)
}

/** The bar after an event that led from `before` to `after`. It moves back only when work was added. */
export function barAfter(before: Turn, after: Turn, at: number): Bar {
  const [was, share] = [shownAt(before, at), shareOf(after, 0)]
  return {
    base: after.bar.base,
    shown: hasAddedWork(before, after) ? share : Math.max(was, share),
    creepingSince: after.running.length > 0 && !isWaiting(after) ? at : undefined,
  }
}
