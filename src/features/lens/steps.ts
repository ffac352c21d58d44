import { verbatim, type Localized } from '../../core/text/language.ts'
import { isCode } from './areas.ts'
import type { StepStatus } from './contract.ts'
import { keyFor, STEP_TITLES, stepsToCome, type StepKey } from './inferred-steps.ts'
import type { PlannedSteps, PlannedStep } from './planned-steps.ts'
import type { RunningCall, Turn } from './turn.ts'

export interface Step {
  title: Localized
  status: StepStatus
  covers: (call: RunningCall) => boolean
}

/** Nothing is under way in a turn that has ended. */
function currentStatus({ ended }: Turn): StepStatus {
  return !ended
    ? 'active'
    : ended.outcome === 'done'
      ? 'done'
      : ended.outcome === 'failed'
        ? 'failed'
        : 'pending'
}

function todoSteps({ todos, ended }: Turn): Step[] {
  return todos.map(({ title, status }) => ({
    title: verbatim(title),
    status: ended && status === 'active' ? 'pending' : status,
    covers: ({ under }) => under.todo === title,
  }))
}

function plannedStepsOf(turn: Turn, { steps, isPlan, index: current }: PlannedSteps): Step[] {
  const isFinished = turn.ended?.outcome === 'done'
  // The closing answer is a last step that needs no call. Any other that was not reached did not happen.
  const later = ({ works }: PlannedStep): StepStatus =>
    !isFinished ? 'pending' : works.length === 0 && current === steps.length - 2 ? 'done' : 'skipped'
  const shown = steps.map((step, index): Step => ({
    title: step.title,
    status: index < current ? 'done' : index === current ? currentStatus(turn) : later(step),
    covers: ({ under }) => under.step === step.title.en,
  }))
  // An outline was only our guess.
  return isPlan ? shown : shown.filter(({ status }) => status !== 'skipped')
}

/** Between calls, the step to come that the model's thoughts have turned to. */
function intendedStep(
  { intent, running, ended, kind, inferred }: Turn,
  toCome: StepKey[],
): StepKey | undefined {
  const key = intent && running.length === 0 && !ended && keyFor(intent.work, undefined, kind, inferred)
  return toCome.find((each) => each === key)
}

function tracedSteps(turn: Turn): Step[] {
  const { inferred, kind, finished, ended } = turn
  const toCome = stepsToCome(inferred, kind)
  const intended = intendedStep(turn, toCome)
  const past = inferred.steps.map(({ id, key }, index): Step => {
    const covers = ({ under }: RunningCall): boolean => under.inferred === id
    const isCurrent = index === inferred.steps.length - 1 && !intended
    const status = isCurrent ? currentStatus(turn) : 'done'
    const last = status === 'done' ? finished.findLast(covers) : undefined
    const isUntested = last?.ending === 'background' && last.summary.work === 'test'
    return {
      title: STEP_TITLES[key],
      status: last?.ending === 'failed' ? 'failed' : isUntested ? 'pending' : status,
      covers,
    }
  })
  const coming = (key: StepKey, status: StepStatus): Step => ({
    title: STEP_TITLES[key],
    status,
    covers: () => false,
  })
  if (ended?.outcome === 'done') {
    const skipped = kind === 'setup' || inferred.seen.some(isCode) ? inferred.unchecked : []
    return [...past, ...skipped.map((key) => coming(key, 'skipped')), coming('wrap-up', 'done')]
  }
  const rest = toCome.slice(intended ? toCome.indexOf(intended) : 0)
  return [...past, ...rest.map((key) => coming(key, key === intended ? 'active' : 'pending'))]
}

/** The to-do list wins, then a numbered plan or an outline, and otherwise the calls speak for themselves. */
export function stepsOf(turn: Turn): Step[] {
  if (turn.todos.length > 0) return todoSteps(turn)
  return turn.planned ? plannedStepsOf(turn, turn.planned) : tracedSteps(turn)
}
