import { verbatim, type Words } from '../../core/language.ts'
import { isCode } from './areas.ts'
import type { Status } from './contract.ts'
import { keyFor, STEP_TITLES, stepsToCome, type StepKey } from './trace.ts'
import type { Route, Stop } from './route.ts'
import type { Call, Turn } from './turn.ts'

export interface Step {
  title: Words
  status: Status
  covers: (call: Call) => boolean
}

/** Nothing is under way in a turn that has ended. */
function currentStatus({ ended }: Turn): Status {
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

function routeSteps(turn: Turn, { stops, isPlan, index: current }: Route): Step[] {
  const isFinished = turn.ended?.outcome === 'done'
  // The closing answer is a last step that needs no call. Any other that was not reached did not happen.
  const later = ({ works }: Stop): Status =>
    !isFinished ? 'pending' : works.length === 0 && current === stops.length - 2 ? 'done' : 'skipped'
  const steps = stops.map((stop, index): Step => ({
    title: stop.title,
    status: index < current ? 'done' : index === current ? currentStatus(turn) : later(stop),
    covers: ({ under }) => under.stop === stop.title.en,
  }))
  // An outline was only our guess.
  return isPlan ? steps : steps.filter(({ status }) => status !== 'skipped')
}

/** Between calls, the step to come that the model's thoughts have turned to. */
function intendedStep({ intent, running, ended, kind, trace }: Turn, toCome: StepKey[]): StepKey | undefined {
  const key = intent && running.length === 0 && !ended && keyFor(intent.work, undefined, kind, trace)
  return toCome.find((each) => each === key)
}

function tracedSteps(turn: Turn): Step[] {
  const { trace, kind, finished, ended } = turn
  const toCome = stepsToCome(trace, kind)
  const intended = intendedStep(turn, toCome)
  const past = trace.steps.map(({ id, key }, index): Step => {
    const covers = ({ under }: Call): boolean => under.trace === id
    const isCurrent = index === trace.steps.length - 1 && !intended
    const status = isCurrent ? currentStatus(turn) : 'done'
    const last = status === 'done' ? finished.findLast(covers) : undefined
    const isUntested = last?.ending === 'background' && last.deed.work === 'test'
    return {
      title: STEP_TITLES[key],
      status: last?.ending === 'failed' ? 'failed' : isUntested ? 'pending' : status,
      covers,
    }
  })
  const coming = (key: StepKey, status: Status): Step => ({
    title: STEP_TITLES[key],
    status,
    covers: () => false,
  })
  if (ended?.outcome === 'done') {
    const skipped = kind === 'setup' || trace.seen.some(isCode) ? trace.unchecked : []
    return [...past, ...skipped.map((key) => coming(key, 'skipped')), coming('wrap-up', 'done')]
  }
  const rest = toCome.slice(intended ? toCome.indexOf(intended) : 0)
  return [...past, ...rest.map((key) => coming(key, key === intended ? 'active' : 'pending'))]
}

/** The to-do list wins, then a numbered plan or an outline, and otherwise the calls speak for themselves. */
export function stepsOf(turn: Turn): Step[] {
  if (turn.todos.length > 0) return todoSteps(turn)
  return turn.route ? routeSteps(turn, turn.route) : tracedSteps(turn)
}
