import { joinLocalized, type Language, type Localized } from '../../core/text/language.ts'
import { creepOf, shownAt } from './bar.ts'
import { activityOf, phraseOf } from './call-summary.ts'
import { outdated, withRun } from './checks.ts'
import { endingOf, summaryOf, thinkingOf, warningsOf } from './commentary.ts'
import type { Activity, LensCall, LensResult, LensState, LensView } from './contract.ts'
import { checksOf, isComplete, remarksOn, resultOf } from './result.ts'
import { STATUSES, stepsOf, type Step } from './steps.ts'
import { isWaiting, type RunningCall, type FinishedCall, type Turn } from './turn.ts'
import { waitOf, type Wait } from './waits.ts'

const RECENT_MAX = 20
const STEPS_MAX = 100
const ACTIONS_PER_STEP = 6
const SUBAGENTS_MAX = 8

const READY: LensView = {
  state: 'ready',
  activity: 'thinking',
  percent: 0,
  estimated: true,
  checks: 'none',
  elapsedMs: 0,
  kind: 'general',
  request: '',
  step: '',
  done: '',
  doing: '',
  next: '',
  isNextGuess: false,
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
  /** The turns of the session's subagents that are at work, or have been during this task. */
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

function doingOf(turn: Turn, step: Step | undefined): Localized | undefined {
  const call = turn.running.at(-1)
  if (turn.ended) return endingOf(turn)
  // dsh's own strip names the to-do that is under way.
  const isOwnNews = step && !step.isGuess && turn.todos.length === 0
  return call ? titleOf(call) : isOwnNews ? step.title : thinkingOf(turn)
}

function rowOf(call: RunningCall | FinishedCall, language: Language): LensCall {
  const row = { title: titleOf(call)[language], preview: call.summary.preview, nested: call.nested }
  if (!('ending' in call)) return { ...row, status: 'active' }
  return { ...row, status: STATUSES[call.ending], durationMs: call.durationMs }
}

/** How long until the turn expires or counts as silent. Undefined when neither lies ahead. */
function timeLeft(
  turn: Turn,
  wait: Wait | undefined,
  { now, keepDoneMs, silentAfterSec, subagents }: ViewOptions,
): number | undefined {
  if (wait) return wait.until === Infinity ? undefined : wait.until - now
  if (turn.ended) return turn.ended.at + keepDoneMs - now
  if (isWaiting(turn)) return undefined
  const heardAt = Math.max(
    turn.heardAt + (turn.retry?.delayMs ?? 0),
    ...subagents.map((each) => each.heardAt),
  )
  return heardAt + silentAfterSec * 1000 - now
}

/** A subagent's checks and failure are the task's, and a change by any of them outdates what has run. */
export function withSubagents(turn: Turn, subagents: Turn[]): Turn {
  if (subagents.length === 0) return turn
  const all = [turn, ...subagents]
  const checks = all.flatMap((each) => {
    const othersChanges = all.flatMap((other) => (other === each ? [] : (other.changedAt ?? [])))
    return outdated(each.checks, Math.max(...othersChanges))
  })
  const failures = subagents.flatMap(({ ended }) => (ended?.outcome === 'failed' ? ended.at : []))
  return {
    ...turn,
    checks: checks.sort((left, right) => left.at - right.at).reduce(withRun, []),
    subagentFailedAt: failures.length > 0 ? Math.max(...failures) : undefined,
  }
}

function resultIn(turn: Turn, language: Language): LensResult {
  const isSure = remarksOn(turn).every(({ weight }) => weight === 'good')
  return {
    line: joinLocalized(resultOf(turn), ' · ')[language],
    tone: !isComplete(turn) ? 'bad' : isSure ? 'good' : 'doubt',
    turn: turn.number,
  }
}

/** What the panel shows, not yet redacted. Of a task that ended over `keepDoneMs` ago, only the result stays. */
export function viewOf(own: Turn | undefined, options: ViewOptions): LensView {
  if (!own) return READY
  const { language, now, subagents } = options
  const turn = withSubagents(own, subagents)
  const wait = waitOf(turn, subagents, now)
  const left = timeLeft(turn, wait, options)
  const isOverdue = left !== undefined && left <= 0
  const endedAt = wait ? undefined : turn.ended?.at
  const outcome = {
    checks: checksOf(turn),
    ...(endedAt !== undefined && { result: resultIn(turn, language) }),
  }
  if (turn.ended && isOverdue) return { ...READY, ...outcome }

  const say = (words: Localized | undefined): string => words?.[language] ?? ''
  const steps = stepsOf(turn)
  const step = steps.find(({ status }) => status === 'active')
  const next = steps.find(({ status }) => status === 'pending')
  const calls = [...turn.finished, ...turn.running]
  // dsh's own strip already shows that the to-do list was updated.
  const last = turn.finished.findLast(({ summary }) => summary.verb !== 'plan') ?? turn.finished.at(-1)
  const creep = creepOf(turn, now)

  return {
    ...outcome,
    state: wait ? 'working' : stateOf(turn),
    activity: wait ? 'running' : activityIn(turn),
    percent: !wait && isComplete(turn) ? 100 : Math.floor(shownAt(turn, now) * 100 + 1e-6),
    estimated: turn.todos.length === 0,
    ...(creep && { creep: { from: creep.from * 100, to: creep.to * 100, forMs: creep.forMs } }),
    elapsedMs: Math.max(0, (endedAt ?? now) - turn.startedAt),
    ...(left !== undefined && !isOverdue && { staleInMs: left }),
    kind: turn.kind,
    request: turn.request,
    step: step?.isGuess ? '' : say(step?.title),
    done: say(last && titleOf(last)),
    doing: say(wait?.doing ?? doingOf(turn, step)),
    next: say(next?.title),
    isNextGuess: next?.isGuess ?? false,
    previews: { done: last?.summary.preview ?? '', doing: turn.running.at(-1)?.summary.preview ?? '' },
    doneStatus: last ? STATUSES[last.ending] : 'skipped',
    thinking: say(thinkingOf(turn)),
    summary: say(summaryOf(turn, wait?.doing, next?.isGuess ? undefined : next?.title)),
    warnings: warningsOf(turn, isOverdue ? options.silentAfterSec * 1000 : undefined).map(say),
    subagents: subagents
      .filter(({ ended }) => !ended)
      .slice(0, SUBAGENTS_MAX)
      .map((each) => {
        const call = each.running.at(-1) ?? each.finished.at(-1)
        return { task: each.request, doing: say(call ? titleOf(call) : thinkingOf(each)) }
      }),
    steps: steps.slice(0, STEPS_MAX).map(({ title, status, isGuess, covers }) => ({
      title: say(title),
      status,
      isGuess,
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
