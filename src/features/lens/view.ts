import type { Language, Localized } from '../../core/text/language.ts'
import { creepOf, shownAt, UNFINISHED_MAX } from './bar.ts'
import { activityOf, phraseOf } from './call-summary.ts'
import { endingOf, summaryOf, thinkingOf, warningsOf } from './commentary.ts'
import type { Activity, LensCall, LensState, LensView, StepStatus } from './contract.ts'
import { stepsOf, type Step } from './steps.ts'
import { isWaiting, type RunningCall, type FinishedCall, type Turn } from './turn.ts'

const RECENT_MAX = 20
const STEPS_MAX = 100
const ACTIONS_PER_STEP = 6
const SUBAGENTS_MAX = 8

const READY: LensView = {
  state: 'ready',
  activity: 'thinking',
  percent: 0,
  estimated: true,
  elapsedMs: 0,
  kind: 'general',
  request: '',
  step: '',
  done: '',
  doing: '',
  next: '',
  previews: { done: '', doing: '' },
  doneStatus: 'skipped',
  thinking: '',
  summary: '',
  warnings: [],
  subagents: [],
  steps: [],
  recent: [],
  files: [],
}

export interface ViewOptions {
  language: Language
  now: number
  keepDoneMs: number
  silentAfterSec: number
  /** The turns of the session's subagents that are still at work. */
  subagents: Turn[]
}

function stateOf(turn: Turn): LensState {
  if (turn.ended) return turn.ended.outcome === 'cut-short' ? 'stopped' : turn.ended.outcome
  return isWaiting(turn) ? 'waiting' : 'working'
}

function activityIn({ running, output }: Turn): Activity {
  const call = running.at(-1)
  if (call) return activityOf(call.summary)
  return output === 'text' ? 'writing' : output === 'reasoning' ? 'thinking' : output
}

const titleOf = (call: RunningCall | FinishedCall): Localized =>
  phraseOf(call.summary, 'ending' in call ? call.ending : 'doing')

const statusOf = ({ ending }: FinishedCall): StepStatus =>
  ending === 'done' || ending === 'failed' ? ending : ending === 'background' ? 'active' : 'skipped'

function doingOf(turn: Turn, step: Step | undefined): Localized | undefined {
  const call = turn.running.at(-1)
  if (turn.ended) return endingOf(turn, turn.ended)
  return call ? titleOf(call) : (step?.title ?? thinkingOf(turn))
}

function rowOf(call: RunningCall | FinishedCall, language: Language): LensCall {
  const row = { title: titleOf(call)[language], preview: call.summary.preview, nested: call.nested }
  if (!('ending' in call)) return { ...row, status: 'active' }
  return { ...row, status: statusOf(call), durationMs: call.durationMs }
}

/** How long until the turn expires or counts as silent. Undefined when neither lies ahead. */
function timeLeft(
  turn: Turn,
  { now, keepDoneMs, silentAfterSec, subagents }: ViewOptions,
): number | undefined {
  if (turn.ended) return subagents.length > 0 ? undefined : turn.ended.at + keepDoneMs - now
  if (isWaiting(turn)) return undefined
  const heardAt = Math.max(
    turn.heardAt + (turn.retry?.delayMs ?? 0),
    ...subagents.map((each) => each.heardAt),
  )
  return heardAt + silentAfterSec * 1000 - now
}

const percentAt = (turn: Turn, now: number): number => Math.floor(shownAt(turn, now) * 100 + 1e-6)

const AWAITING: Localized = { en: 'Waiting for subagents', zh: '等待子智能体完成' }

/** What the panel shows, not yet redacted. */
export function viewOf(turn: Turn | undefined, options: ViewOptions): LensView {
  const view = viewOfTurn(turn, options)
  if (!turn || view.state !== 'done' || options.subagents.length === 0) return view
  // The turn is over, and the task is not: the subagents' results will start another.
  const doing = AWAITING[options.language]
  const percent = Math.min(view.percent, UNFINISHED_MAX * 100)
  return {
    ...view,
    state: 'working',
    activity: 'running',
    percent,
    doing,
    summary: doing,
    elapsedMs: options.now - turn.startedAt,
  }
}

/** A turn that ended over `keepDoneMs` ago gives way to the ready state. */
function viewOfTurn(turn: Turn | undefined, options: ViewOptions): LensView {
  const left = turn && timeLeft(turn, options)
  const isOverdue = left !== undefined && left <= 0
  if (!turn || (turn.ended && isOverdue)) return READY

  const { language, now } = options
  const say = (words: Localized | undefined): string => words?.[language] ?? ''
  const steps = stepsOf(turn)
  const step = steps.find(({ status }) => status === 'active')
  // Once a turn is over, only the model's own list says that something is still to come.
  const hasNext = !turn.ended || turn.todos.length > 0
  const next = hasNext ? steps.find(({ status }) => status === 'pending')?.title : undefined
  const calls = [...turn.finished, ...turn.running]
  // dsh's own strip already shows that the to-do list was updated.
  const last = turn.finished.findLast(({ summary }) => summary.verb !== 'plan')
  const creep = creepOf(turn, now)

  return {
    state: stateOf(turn),
    activity: activityIn(turn),
    percent: percentAt(turn, now),
    estimated: turn.todos.length === 0,
    ...(creep && { creep: { from: creep.from * 100, to: creep.to * 100, forMs: creep.forMs } }),
    elapsedMs: Math.max(0, (turn.ended?.at ?? now) - turn.startedAt),
    ...(left !== undefined && !isOverdue && { staleInMs: left }),
    kind: turn.kind,
    request: turn.request,
    step: say(step?.title),
    done: say(last && titleOf(last)),
    doing: say(doingOf(turn, step)),
    next: say(next),
    previews: { done: last?.summary.preview ?? '', doing: turn.running.at(-1)?.summary.preview ?? '' },
    doneStatus: last ? statusOf(last) : 'skipped',
    thinking: say(thinkingOf(turn)),
    summary: say(summaryOf(turn, next)),
    warnings: warningsOf(turn, isOverdue ? options.silentAfterSec * 1000 : undefined).map(say),
    subagents: options.subagents.slice(0, SUBAGENTS_MAX).map((each) => {
      const call = each.running.at(-1) ?? each.finished.at(-1)
      return { task: each.request, doing: say(call ? titleOf(call) : thinkingOf(each)) }
    }),
    steps: steps.slice(0, STEPS_MAX).map(({ title, status, covers }) => ({
      title: say(title),
      status,
      actions: calls
        .filter((call) => covers(call) && call.summary.verb !== 'plan')
        .slice(-ACTIONS_PER_STEP)
        .map((call) => say(titleOf(call))),
    })),
    recent: calls
      .slice(-RECENT_MAX)
      .map((call) => rowOf(call, language))
      .reverse(),
    files: turn.files.toReversed(),
  }
}
