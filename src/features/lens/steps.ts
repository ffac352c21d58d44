import { verbatim, type Localized } from '../../core/text/language.ts'
import { isCode } from './areas.ts'
import type { Ending } from './call-summary.ts'
import type { StepStatus } from './contract.ts'
import { STEP_TITLES, stepsToCome, type StepKey } from './inferred-steps.ts'
import type { PlannedSteps } from './planned-steps.ts'
import type { RunningCall, Turn } from './turn.ts'

export interface Step {
  title: Localized
  status: StepStatus
  /** Neither the model nor a call has said that the task has this step. */
  isGuess: boolean
  covers: (call: RunningCall) => boolean
}

export const STATUSES: Record<Ending, StepStatus> = {
  done: 'done',
  failed: 'failed',
  unknown: 'unknown',
  background: 'active',
  interrupted: 'skipped',
  refused: 'skipped',
}

function todoSteps({ todos, ended }: Turn): Step[] {
  return todos.map(({ title, status }) => ({
    title: verbatim(title),
    status: ended && status === 'active' ? 'pending' : status,
    isGuess: false,
    covers: ({ under }) => under.todo === title,
  }))
}

function plannedStepsOf(
  { ended, running }: Turn,
  { steps, isPlan, isNamed, index: current }: PlannedSteps,
): Step[] {
  return steps.flatMap(({ title, ending }, index): Step | [] => {
    const covers = ({ under, doesStep }: RunningCall): boolean =>
      under.step === title.en && (isPlan || doesStep)
    const isPast = index < current || ended !== undefined
    const isGuess = !isPlan && !ending && !running.some(covers) && (isPast || index !== current || !isNamed)
    if (isPast && isGuess) return []
    const status = isPast ? (ending ? STATUSES[ending] : 'skipped') : index === current ? 'active' : 'pending'
    return { title, status, isGuess, covers }
  })
}

function tracedSteps({ inferred, kind, ended }: Turn): Step[] {
  const past = inferred.steps.map(({ id, key, ending }, index): Step => ({
    title: STEP_TITLES[key],
    status: ending && (ended || index < inferred.steps.length - 1) ? STATUSES[ending] : 'active',
    isGuess: false,
    covers: ({ under }) => under.inferred === id,
  }))
  const added = (keys: StepKey[], status: StepStatus): Step[] =>
    keys.map((key) => ({ title: STEP_TITLES[key], status, isGuess: !ended, covers: () => false }))
  if (!ended) return [...past, ...added(stepsToCome(inferred, kind), 'pending')]
  return [
    ...past,
    ...added(kind === 'setup' || inferred.seen.some(isCode) ? inferred.unchecked : [], 'skipped'),
  ]
}

/** The to-do list wins, then a numbered plan or an outline, and otherwise the calls speak for themselves. */
export function stepsOf(turn: Turn): Step[] {
  if (turn.todos.length > 0) return todoSteps(turn)
  const planned = turn.planned ? plannedStepsOf(turn, turn.planned) : []
  return planned.length > 0 ? planned : tracedSteps(turn)
}
