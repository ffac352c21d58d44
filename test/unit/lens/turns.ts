import { fold, taskIn } from '../../../src/features/lens/fold.ts'
import { viewOf } from '../../../src/features/lens/view.ts'

export const turnAfter = (...events) =>
  [{ type: 'turn-started', turn: 1 }, ...events.flat(2)]
    .map((event) => ({ at: 0, ...event }))
    .reduce(fold, undefined)

export const look = (turn, options = {}) =>
  viewOf(taskIn(turn), {
    language: 'en',
    now: 0,
    keepDoneMs: 1000,
    silentAfterSec: 120,
    subagents: [],
    ...options,
  })

export const viewAfter = (...events) => look(turnAfter(...events))
