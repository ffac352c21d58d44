import { isPlainNo } from '../../core/shell/gist.ts'
import { reportsRedTests } from '../../core/shell/output.ts'
import type { AgentEvent, JobEnd, ToolResult } from '../../host/index.ts'
import { areaOf, isCode } from './areas.ts'
import { summarize, type CallSummary, type Ending } from './call-summary.ts'
import type { LensFile } from './contract.ts'
import { effortAfter, phaseOf } from './estimate.ts'
import { inferredAfter } from './inferred-steps.ts'
import { plannedAfterCall } from './planned-steps.ts'
import type { RunningCall, FinishedCall, Turn } from './turn.ts'

const CALLS_KEPT = 100
export const FILES_KEPT = 100
const JOBS_KEPT = 20

/** The words of a request can mislead. Tests, or an edit of code that was there before, show what it is. */
function corrected(turn: Turn, { verb, work, paths }: CallSummary): Turn {
  const isOld = (path: string): boolean =>
    !turn.files.some((file) => file.path === path && file.change === 'written')
  const editsCode = verb === 'edit' && paths.some((path) => isCode(areaOf(path)) && isOld(path))
  const hasOutline = turn.planned?.isPlan === false
  return hasOutline && (editsCode || work === 'test') ? { ...turn, kind: 'coding', planned: undefined } : turn
}

export function startCall(before: Turn, event: AgentEvent & { type: 'tool-called' }): Turn {
  const summary = summarize(event.action)
  const turn = corrected(before, summary)
  const known = turn.proposal ?? turn.planned
  const planned = known && plannedAfterCall(known, summary)
  const inferred = inferredAfter(
    summary.prelude ? inferredAfter(turn.inferred, summary.prelude, turn.kind) : turn.inferred,
    summary,
    turn.kind,
  )
  const call: RunningCall = {
    id: event.callId,
    fingerprint: event.fingerprint,
    summary,
    nested: event.parentCallId !== undefined,
    asksAbout: event.action.kind === 'builtin' ? event.action.job : undefined,
    under: {
      inferred: inferred.steps.at(-1)?.id,
      step: planned?.steps[planned.index]?.title.en,
      todo: turn.todos.find(({ status }) => status === 'active')?.title,
    },
    startedAt: event.at,
  }
  return {
    ...turn,
    planned,
    inferred,
    proposal: undefined,
    running: [...turn.running, call].slice(-CALLS_KEPT),
  }
}

function filesAfter(files: LensFile[], { verb, paths }: CallSummary): LensFile[] {
  const touched = paths.slice(0, FILES_KEPT).map((path): LensFile => {
    const earlier = files.find((file) => file.path === path)?.change ?? 'read'
    if (earlier !== 'read' || verb === 'read') return { path, change: earlier }
    return { path, change: verb === 'write' ? 'written' : 'edited' }
  })
  return [...files.filter(({ path }) => !paths.includes(path)), ...touched].slice(-FILES_KEPT)
}

/** Running a failed test again after an edit is ordinary work, not a repeat. */
function earlierFailures(finished: FinishedCall[], { fingerprint }: RunningCall): number {
  const changesThings = ({ ending, summary }: FinishedCall): boolean =>
    ending === 'done' && ['change', 'write-test', 'arrange', 'install'].includes(summary.work)
  const last = finished.findLast((call) => call.fingerprint === fingerprint || changesThings(call))
  return last?.failures ?? 0
}

function endingOf({ gist }: CallSummary, { failed, fault, exitCode, text, job }: ToolResult): Ending {
  if (job) return 'background'
  if (fault === 'interrupted' || fault === 'refused') return fault
  if (gist?.purpose === 'test' && reportsRedTests(text)) return 'failed'
  return failed && !(gist && isPlainNo(gist, exitCode)) ? 'failed' : 'done'
}

/** Gives a job's call its result. Output that is read later can still show that it failed. */
export function endJob(turn: Turn, job: string, end: JobEnd & { at: number; text?: string }): Turn {
  const before = turn.jobs.find((call) => call.job === job)
  if (!before) return turn
  const isFirst = before.ending === 'background'
  const call: FinishedCall = {
    ...before,
    ...(isFirst && { durationMs: end.at - before.startedAt }),
    ...((isFirst || before.ending === 'done') && { ending: endingOf(before.summary, { text: '', ...end }) }),
  }
  const updated = (calls: FinishedCall[]): FinishedCall[] =>
    calls.map((each) => (each.job === job ? call : each))
  // A job from an earlier turn began before all of this one's calls.
  const finished = turn.finished.some((each) => each.job === job)
    ? updated(turn.finished)
    : [call, ...turn.finished]
  return { ...turn, jobs: updated(turn.jobs), finished }
}

export function finishCall(turn: Turn, event: AgentEvent & { type: 'tool-finished' }): Turn {
  const call = turn.running.find(({ id }) => id === event.callId)
  if (!call) return turn
  const { summary } = call
  const ending = endingOf(summary, event)
  const failed = ending !== 'done'
  const failures = failed && !event.job ? earlierFailures(turn.finished, call) + 1 : 0
  const finished = { ...call, ending, failures, durationMs: event.at - call.startedAt, job: event.job }
  const after = {
    ...turn,
    running: turn.running.filter((each) => each !== call),
    finished: [...turn.finished, finished].slice(-CALLS_KEPT),
    jobs: event.job ? [...turn.jobs, finished].slice(-JOBS_KEPT) : turn.jobs,
    files: [summary.prelude, failed ? undefined : summary]
      .filter((each) => each !== undefined)
      .reduce(filesAfter, turn.files),
    effort:
      summary.work === 'aside'
        ? turn.effort
        : effortAfter(turn.effort, phaseOf(summary.work), { failed, text: event.text }),
    intent: undefined,
  }
  const { jobEnd, at, text } = event
  return call.asksAbout && jobEnd ? endJob(after, call.asksAbout, { ...jobEnd, at, text }) : after
}
