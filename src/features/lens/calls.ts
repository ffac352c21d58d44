import { onlyLooks } from '../../core/shell/gist.ts'
import { edgesOf } from '../../core/shell/output.ts'
import { verdictOf } from '../../core/shell/verdict.ts'
import type { AgentEvent, JobEnd, ToolResult } from '../../host/index.ts'
import { areaOf, isCode } from './areas.ts'
import { summarize, type CallSummary, type Ending } from './call-summary.ts'
import { changesCode, endRun, outdated, runOf, withRun } from './checks.ts'
import type { LensFile } from './contract.ts'
import { effortAfter, phaseOf } from './estimate.ts'
import { inferredAfter, inferredWithEnding } from './inferred-steps.ts'
import { doesStep, plannedAfterCall, plannedWithEnding } from './planned-steps.ts'
import type { RunningCall, FinishedCall, Turn } from './turn.ts'

const CALLS_KEPT = 100
export const FILES_KEPT = 100
const JOBS_KEPT = 20
export const STOPPED: JobEnd = { failed: true, fault: 'interrupted' }

/** The words of a request can mislead. Tests, or an edit of code that was there before, show what it is. */
function corrected(turn: Turn, { verb, work, paths }: CallSummary): Turn {
  const isOld = (path: string): boolean =>
    !turn.finished.some(({ summary }) =>
      [summary, summary.prelude].some((part) => part?.verb === 'write' && part.paths.includes(path)),
    )
  const editsCode = verb === 'edit' && paths.some((path) => isCode(areaOf(path)) && isOld(path))
  const hasOutline = turn.planned?.isPlan === false
  return hasOutline && (editsCode || work === 'test') ? { ...turn, kind: 'coding', planned: undefined } : turn
}

export function startCall(before: Turn, event: AgentEvent & { type: 'tool-called' }): Turn {
  const summary = summarize(event.action)
  const turn = corrected(before, summary)
  const known = turn.proposal ?? turn.planned
  const planned = known && plannedAfterCall(known, summary)
  let inferred = turn.inferred
  const does = [summary.prelude ?? [], summary].flat().flatMap((part) => {
    const after = inferredAfter(inferred, part, turn.kind)
    inferred = after.inferred
    return after.step ?? []
  })
  const run = runOf(event.callId, summary, event.at)
  const checks = summary.prelude && changesCode(summary.prelude) ? outdated(turn.checks) : turn.checks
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
    does,
    doesStep: planned !== undefined && doesStep(planned, summary),
    startedAt: event.at,
  }
  return {
    ...turn,
    planned,
    inferred,
    checks: run ? withRun(checks, run) : checks,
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

function endingOf({ gist }: CallSummary, result: ToolResult): Ending {
  const { failed, fault, job } = result
  if (job) return 'background'
  if (fault === 'interrupted' || fault === 'refused') return fault
  const verdict = gist && !fault ? verdictOf(gist, result) : failed ? 'failed' : 'passed'
  return verdict === 'passed' ? 'done' : verdict
}

/** Enters a call's ending in the steps and the checks. */
function withEnding(turn: Turn, call: FinishedCall, output: string, at: number): Turn {
  const { id, ending, summary, does, under } = call
  const hasChanged = ending === 'done' && changesCode(summary)
  return {
    ...turn,
    inferred: inferredWithEnding(turn.inferred, does, ending),
    planned:
      call.doesStep && turn.planned ? plannedWithEnding(turn.planned, under.step, ending) : turn.planned,
    checks: endRun(hasChanged ? outdated(turn.checks) : turn.checks, id, ending, edgesOf(output)),
    changedAt: hasChanged ? at : turn.changedAt,
  }
}

/** Gives a job's call its result, if it has ended. Output that is read later can still change that. */
export function hearJob(turn: Turn, job: string, end: JobEnd | undefined, at: number, text = ''): Turn {
  const before = turn.jobs.find((call) => call.job === job)
  if (!before) return turn
  const output = edgesOf(`${before.output ?? ''}${text}\n`)
  const isFirst = before.ending === 'background'
  const call: FinishedCall = {
    ...before,
    output,
    ...(end && { ending: endingOf(before.summary, { ...end, text: output }) }),
    ...(end && isFirst && { durationMs: at - before.startedAt }),
  }
  const updated = (calls: FinishedCall[]): FinishedCall[] =>
    calls.map((each) => (each.job === job ? call : each))
  // A job from an earlier task began before all of this one's calls, and is in none of its steps.
  const isOwn = turn.finished.some((each) => each.job === job)
  const after = {
    ...turn,
    jobs: updated(turn.jobs),
    finished: isOwn ? updated(turn.finished) : [call, ...turn.finished],
  }
  return withEnding(after, isOwn ? call : { ...call, does: [], doesStep: false }, output, at)
}

export function finishCall(turn: Turn, event: ToolResult & { callId: string; at: number }): Turn {
  const call = turn.running.find(({ id }) => id === event.callId)
  if (!call) return turn
  const [{ summary }, { job, jobEnd, at, text }] = [call, event]
  const { gist, work, verb } = summary
  const ending = endingOf(summary, event)
  const failed = ending !== 'done'
  const failures = ending === 'failed' ? earlierFailures(turn.finished, call) + 1 : 0
  const finished = { ...call, ending, failures, durationMs: at - call.startedAt, job }
  const after = {
    ...withEnding(turn, finished, text, at),
    running: turn.running.filter((each) => each !== call),
    finished: [...turn.finished, finished].slice(-CALLS_KEPT),
    jobs: job ? [...turn.jobs, { ...finished, output: edgesOf(text) }].slice(-JOBS_KEPT) : turn.jobs,
    // What a command's words suggest is not what it changed.
    files: failed || gist ? turn.files : filesAfter(turn.files, summary),
    hasRunCommand:
      turn.hasRunCommand || (gist ? !onlyLooks(gist.purpose) : work === 'delegate' || verb === 'program'),
    effort: work === 'aside' ? turn.effort : effortAfter(turn.effort, phaseOf(work), { failed, text }),
    intent: undefined,
  }
  const isStopping =
    verb === 'stop-job' &&
    turn.jobs.some((each) => each.job === call.asksAbout && each.ending === 'background')
  return call.asksAbout ? hearJob(after, call.asksAbout, isStopping ? STOPPED : jobEnd, at, text) : after
}

/** The calls that were running when a turn ended have no result to come. */
export const stopCalls = (turn: Turn, at: number): Turn =>
  turn.running.reduce((each, { id }) => finishCall(each, { ...STOPPED, callId: id, text: '', at }), turn)
