import { isPlainNo } from '../../core/shell/gist.ts'
import { reportsRedTests } from '../../core/shell/output.ts'
import type { AgentEvent, JobEnd, ToolResult } from '../../host/index.ts'
import { areaOf, isCode } from './areas.ts'
import type { LensFile } from './contract.ts'
import { deedOf, type Deed, type Ending } from './deeds.ts'
import { effortAfter, phaseOf } from './estimate.ts'
import { routeAfterCall } from './route.ts'
import { traceAfter } from './trace.ts'
import type { Call, FinishedCall, Turn } from './turn.ts'

const CALLS_KEPT = 100
const FILES_KEPT = 100
const JOBS_KEPT = 20

/** The words of a request can mislead. Tests, or an edit of code that was there before, show what it is. */
function corrected(turn: Turn, { verb, work, paths }: Deed): Turn {
  const isOld = (path: string): boolean =>
    !turn.files.some((file) => file.path === path && file.change === 'written')
  const editsCode = verb === 'edit' && paths.some((path) => isCode(areaOf(path)) && isOld(path))
  const hasOutline = turn.route?.isPlan === false
  return hasOutline && (editsCode || work === 'test') ? { ...turn, kind: 'coding', route: undefined } : turn
}

export function startCall(before: Turn, event: AgentEvent & { type: 'tool-called' }): Turn {
  const deed = deedOf(event.action)
  const turn = corrected(before, deed)
  const known = turn.proposal ?? turn.route
  const route = known && routeAfterCall(known, deed)
  const trace = traceAfter(
    deed.prelude ? traceAfter(turn.trace, deed.prelude, turn.kind) : turn.trace,
    deed,
    turn.kind,
  )
  const call: Call = {
    id: event.callId,
    fingerprint: event.fingerprint,
    deed,
    nested: event.parentCallId !== undefined,
    asksAbout: event.action.kind === 'chore' ? event.action.job : undefined,
    under: {
      trace: trace.steps.at(-1)?.id,
      stop: route?.stops[route.index]?.title.en,
      todo: turn.todos.find(({ status }) => status === 'active')?.title,
    },
    startedAt: event.at,
  }
  return { ...turn, route, trace, proposal: undefined, running: [...turn.running, call].slice(-CALLS_KEPT) }
}

function filesAfter(files: LensFile[], { verb, paths }: Deed): LensFile[] {
  const touched = paths.slice(0, FILES_KEPT).map((path): LensFile => {
    const earlier = files.find((file) => file.path === path)?.change ?? 'read'
    if (earlier !== 'read' || verb === 'read') return { path, change: earlier }
    return { path, change: verb === 'write' ? 'written' : 'edited' }
  })
  return [...files.filter(({ path }) => !paths.includes(path)), ...touched].slice(-FILES_KEPT)
}

/** Running a failed test again after an edit is ordinary work, not a repeat. */
function earlierFailures(finished: FinishedCall[], { fingerprint }: Call): number {
  const changesThings = ({ ending, deed }: FinishedCall): boolean =>
    ending === 'done' && ['change', 'write-test', 'arrange', 'install'].includes(deed.work)
  const last = finished.findLast((call) => call.fingerprint === fingerprint || changesThings(call))
  return last?.failures ?? 0
}

function endingOf({ gist }: Deed, { failed, fault, exitCode, text, job }: ToolResult): Ending {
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
    ...((isFirst || before.ending === 'done') && { ending: endingOf(before.deed, { text: '', ...end }) }),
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
  const { deed } = call
  const ending = endingOf(deed, event)
  const failed = ending !== 'done'
  const failures = failed && !event.job ? earlierFailures(turn.finished, call) + 1 : 0
  const finished = { ...call, ending, failures, durationMs: event.at - call.startedAt, job: event.job }
  const after = {
    ...turn,
    running: turn.running.filter((each) => each !== call),
    finished: [...turn.finished, finished].slice(-CALLS_KEPT),
    jobs: event.job ? [...turn.jobs, finished].slice(-JOBS_KEPT) : turn.jobs,
    files: [deed.prelude, failed ? undefined : deed]
      .filter((each) => each !== undefined)
      .reduce(filesAfter, turn.files),
    effort:
      deed.work === 'aside'
        ? turn.effort
        : effortAfter(turn.effort, phaseOf(deed.work), { failed, text: event.text }),
    intent: undefined,
  }
  const { jobEnd, at, text } = event
  return call.asksAbout && jobEnd ? endJob(after, call.asksAbout, { ...jobEnd, at, text }) : after
}
