import type { AgentEvent } from './vocabulary.ts'

/** A subagent's or a job's end wakes the agent within this time. */
export const WAKE_MS = 2000

/** From the weakest to the strongest. Several messages may open a turn, and the strongest says why it runs. */
const CAUSES = ['other', 'look', 'report', 'request'] as const

/** A `report` comes from a subagent, a job or a goal, and carries the last task on. A `look` is at the screen, and no task. */
export type TurnCause = (typeof CAUSES)[number]

function causeIn(event: AgentEvent): TurnCause | undefined {
  if (event.type === 'prompt') return 'request'
  if (event.type === 'job-ended') return event.isTold && 'report'
  if (event.type !== 'context') return undefined
  if (event.carriesOn) return 'report'
  return event.task ? 'request' : event.from === 'screen' ? 'look' : 'other'
}

/** Why a turn runs, given one more of the events that come before the model answers. */
export function causeAfter(cause: TurnCause | undefined, event: AgentEvent): TurnCause | undefined {
  const own = causeIn(event)
  return CAUSES.findLast((each) => each === cause || each === own)
}
