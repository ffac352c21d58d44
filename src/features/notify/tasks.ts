// Which events deserve an alert. A task is a session's turns up to the one that leaves nothing running.

import { keepRecent } from '../../core/runtime/lru.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { gistOf } from '../../core/shell/gist.ts'
import { patienceFor } from '../../core/shell/jobs.ts'
import { causeAfter, WAKE_MS, type Action, type AgentEvent, type SessionInfo } from '../../host/index.ts'
import type { AlertEvent } from '../../services/alerts/contract.ts'

const SESSIONS_KEPT = 500
/** A turn that carries the task on, as for a goal, starts within this time. */
const SETTLE_MS = 400
/** An approval that a policy answers is over by then. */
const UNANSWERED_MS = 1000

/** What an alert is to be about. Its text has yet to be redacted. */
export interface Occurrence {
  event: Exclude<AlertEvent, 'message'>
  sessionId: string
  durationMs: number
  /** Set for a task that has ended. */
  startedAt?: number
  /** The last reply, the error or the question. */
  text: string
  /** The tool that waits for an approval. */
  tool?: string
}

interface Task {
  startedAt: number
  reply: string
  /** Undefined for a turn that dsh began by itself. */
  askedBy: 'person' | 'feature' | undefined
  /** The turn is a look at the screen, which leaves the task as it was. */
  isLook?: boolean
}

interface SessionTasks {
  task: Task | undefined
  /** A done alert that waits to see whether the task goes on. */
  held: { occurrence: Occurrence; task: Task; cancel: (() => void) | undefined } | undefined
  turnStartedAt: number | undefined
  subagents: Set<string>
  /** The calls that are running, and how long each background job of the task is waited for. */
  calls: Map<string, Action>
  jobs: Map<string, number>
  /** When a subagent or a job last ended. */
  workEndedAt: number
  /** When the last task began, which a late report still belongs to. */
  lastStartedAt: number | undefined
  /** How to call off the alert for each approval or question. */
  waits: Map<string, () => void>
}

interface TaskOptions {
  after: Scope['after']
  topOf: (session: SessionInfo) => string
  onAlert: (occurrence: Occurrence) => unknown
}

export function trackTasks({
  after,
  topOf,
  onAlert,
}: TaskOptions): (session: SessionInfo, event: AgentEvent) => unknown {
  const states = new Map<string, SessionTasks>()

  function stateOf(id: string): SessionTasks {
    const state = states.get(id) ?? {
      task: undefined,
      held: undefined,
      turnStartedAt: undefined,
      subagents: new Set(),
      calls: new Map(),
      jobs: new Map(),
      workEndedAt: -Infinity,
      lastStartedAt: undefined,
      waits: new Map(),
    }
    keepRecent(states, id, state, SESSIONS_KEPT)
    return state
  }

  function release(state: SessionTasks): unknown {
    const { held } = state
    state.held = undefined
    state.jobs.clear()
    return held && held.task.askedBy !== 'feature' && onAlert(held.occurrence)
  }

  function reconsider(state: SessionTasks, now: number): void {
    if (!state.held) return
    state.held.cancel?.()
    const isOver = state.turnStartedAt === undefined && state.subagents.size === 0
    const waitMs = Math.max(SETTLE_MS, state.workEndedAt + WAKE_MS - now, ...state.jobs.values())
    state.held.cancel = isOver ? after(waitMs, () => release(state)) : undefined
  }

  function endWait({ waits }: SessionTasks, id: string): void {
    waits.get(id)?.()
    waits.delete(id)
  }

  function hearWait(state: SessionTasks, sessionId: string, event: AgentEvent): void {
    function wait(id: string, about: Pick<Occurrence, 'text' | 'tool'>): void {
      const durationMs = event.at - (state.task?.startedAt ?? event.at)
      state.waits.set(
        id,
        after(UNANSWERED_MS, () => onAlert({ event: 'needs-you', sessionId, durationMs, ...about })),
      )
    }
    if (event.type === 'approval-asked') wait(event.approvalId, { text: '', tool: event.tool })
    if (event.type === 'approval-decided') endWait(state, event.approvalId)
    if (event.type === 'tool-called' && event.action.kind === 'ask')
      wait(event.callId, { text: event.action.question })
    if (event.type === 'tool-finished') endWait(state, event.callId)
  }

  function hearJobs(state: SessionTasks, event: AgentEvent): void {
    function end(job: string | undefined): void {
      if (job === undefined || !state.jobs.delete(job)) return
      state.workEndedAt = event.at
      reconsider(state, event.at)
    }
    if (event.type === 'job-ended') end(event.job)
    if (event.type === 'tool-called') state.calls.set(event.callId, event.action)
    if (event.type !== 'tool-finished') return
    const action = state.calls.get(event.callId)
    state.calls.delete(event.callId)
    if (action?.kind === 'shell' && event.job)
      state.jobs.set(event.job, patienceFor(action.command, gistOf(action.command, action.dialect)))
    if (action?.kind === 'builtin' && (event.jobEnd || action.builtin === 'stop-job')) end(action.job)
  }

  function hearInput(
    state: SessionTasks,
    task: Task,
    event: AgentEvent & { type: 'prompt' | 'context' },
  ): unknown {
    if (event.type === 'context' && event.from === 'screen') task.isLook = true
    // The bridge voices its turns' replies itself.
    const askedBy = event.from === 'bridge' ? 'feature' : event.type === 'prompt' ? 'person' : undefined
    if (!askedBy) return undefined
    task.isLook = false
    // A new request is a task of its own, unless the last one is still waiting for its subagents.
    if (state.held && state.subagents.size === 0) {
      state.task = { startedAt: state.turnStartedAt ?? task.startedAt, reply: '', askedBy }
      return release(state)
    }
    if (task.askedBy !== 'person') task.askedBy = askedBy
    return undefined
  }

  function endTurn(
    state: SessionTasks,
    sessionId: string,
    { outcome, error = '', at }: AgentEvent & { type: 'turn-ended' },
  ): unknown {
    const task = state.task ?? { startedAt: at, reply: '', askedBy: undefined }
    for (const id of state.waits.keys()) endWait(state, id)
    state.calls.clear()
    state.task = state.turnStartedAt = undefined
    if (task.isLook) return reconsider(state, at)
    state.held = undefined
    state.lastStartedAt = task.startedAt
    if (outcome !== 'done') state.jobs.clear()
    if (outcome === 'stopped') return undefined
    const text = outcome === 'done' ? task.reply : error
    const occurrence = {
      event: outcome,
      sessionId,
      durationMs: at - task.startedAt,
      startedAt: task.startedAt,
      text,
    }
    if (outcome !== 'done') return onAlert(occurrence)
    state.held = { occurrence, task, cancel: undefined }
    return reconsider(state, at)
  }

  return (session, event) => {
    if (event.type === 'output' || event.type === 'drafting') return undefined
    const sessionId = topOf(session)
    const state = stateOf(sessionId)
    hearWait(state, sessionId, event)

    if (session.subagentOf !== undefined) {
      if (event.type === 'turn-started') state.subagents.add(session.id)
      else if (event.type === 'turn-ended') {
        state.subagents.delete(session.id)
        state.workEndedAt = event.at
      } else return undefined
      return reconsider(state, event.at)
    }
    hearJobs(state, event)
    if (event.type === 'turn-started') {
      state.turnStartedAt = event.at
      state.task = { startedAt: event.at, askedBy: undefined, ...state.held?.task, reply: '' }
      return reconsider(state, event.at)
    }
    if (event.type === 'turn-ended') return endTurn(state, sessionId, event)
    if (!state.task) return undefined
    if (!state.task.askedBy && causeAfter(undefined, event) === 'report')
      state.task.startedAt = state.lastStartedAt ?? state.task.startedAt
    if (event.type === 'reply' && !state.task.isLook) {
      // The task has gone on, so the last turn's end was not its end.
      state.held = undefined
      state.task.reply = event.text.trim() || state.task.reply
    }
    return (event.type === 'prompt' || event.type === 'context') && hearInput(state, state.task, event)
  }
}
