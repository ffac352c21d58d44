// Which tasks are under way, and when each ends. A task is a session's turns up to the one that leaves nothing running.

import { keepRecent } from '../../core/runtime/lru.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { gistOf } from '../../core/shell/gist.ts'
import { patienceFor } from '../../core/shell/jobs.ts'
import {
  causeAfter,
  WAKE_MS,
  type Action,
  type AgentEvent,
  type Outcome,
  type SessionInfo,
} from '../../host/index.ts'

const SESSIONS_KEPT = 500
/** A turn that carries the task on, as for a goal, starts within this time. */
const SETTLE_MS = 400

export interface EndedTask {
  sessionId: string
  outcome: Outcome
  startedAt: number
  durationMs: number
  /** The last reply, or the error. It has yet to be redacted. */
  text: string
  /** The ids of the automation tasks that began it. */
  schedules: string[]
  /** The bridge has asked for it and got it done, and says the reply itself. */
  isSpoken: boolean
}

export interface RunningTask {
  sessionId: string
  startedAt: number
  schedules: string[]
}

interface Task {
  startedAt: number
  reply: string
  schedules: string[]
  /** Undefined for a turn that dsh began by itself. */
  askedBy: 'person' | 'feature' | undefined
  /** The turn is a look at the screen, which leaves the task as it was. */
  isLook?: boolean
}

interface SessionTasks {
  task: Task | undefined
  /** An end that waits to see whether the task goes on. */
  held: { ended: EndedTask; task: Task; cancel: (() => void) | undefined } | undefined
  turnStartedAt: number | undefined
  subagents: Set<string>
  /** The calls that are running, and how long each background job of the task is waited for. */
  calls: Map<string, Action>
  jobs: Map<string, number>
  /** When a subagent or a job last ended. */
  workEndedAt: number
  /** When the last task began, which a late report still belongs to. */
  lastStartedAt: number | undefined
}

interface TaskOptions {
  after: Scope['after']
  topOf: (session: SessionInfo) => string
  onEnd: (task: EndedTask) => unknown
  /** A session has begun or ceased to have a task. */
  onChange: (sessionId: string) => void
}

export interface TaskTracker {
  hear: (session: SessionInfo, event: AgentEvent) => unknown
  running: () => RunningTask[]
}

export function trackTasks({ after, topOf, onEnd, onChange }: TaskOptions): TaskTracker {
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
    }
    keepRecent(states, id, state, SESSIONS_KEPT)
    return state
  }

  function release(state: SessionTasks): unknown {
    const { held } = state
    state.held = undefined
    state.jobs.clear()
    if (held) onChange(held.ended.sessionId)
    return held && onEnd({ ...held.ended, isSpoken: held.task.askedBy === 'feature' })
  }

  function reconsider(state: SessionTasks, now: number): void {
    if (!state.held) return
    state.held.cancel?.()
    const isOver = state.turnStartedAt === undefined && state.subagents.size === 0
    const waitMs = Math.max(SETTLE_MS, state.workEndedAt + WAKE_MS - now, ...state.jobs.values())
    state.held.cancel = isOver ? after(waitMs, () => release(state)) : undefined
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
    const schedules = (event.type === 'context' && event.schedules) || []
    const askedBy = event.from === 'bridge' ? 'feature' : event.type === 'prompt' ? 'person' : undefined
    if (!askedBy && schedules.length === 0) return undefined
    task.isLook = false
    // A new request is a task of its own, unless the last one is still waiting for its subagents.
    if (state.held && state.subagents.size === 0) {
      state.task = { startedAt: state.turnStartedAt ?? task.startedAt, reply: '', askedBy, schedules }
      // Whoever writes while a job runs has seen the reply, and the job's result will come as an alert of its own.
      if (askedBy && [...state.jobs.values()].some((waitMs) => waitMs > 0)) state.held = undefined
      return release(state)
    }
    if (task.askedBy !== 'person') Object.assign(task, { askedBy, schedules })
    return undefined
  }

  function endTurn(
    state: SessionTasks,
    sessionId: string,
    { outcome, error = '', at }: AgentEvent & { type: 'turn-ended' },
  ): unknown {
    const task = state.task ?? { startedAt: at, reply: '', askedBy: undefined, schedules: [] }
    state.calls.clear()
    state.task = state.turnStartedAt = undefined
    if (task.isLook) return reconsider(state, at)
    state.held = undefined
    state.lastStartedAt = task.startedAt
    if (outcome !== 'done') state.jobs.clear()
    const text = outcome === 'done' ? task.reply : error
    const { startedAt, schedules } = task
    const ended = {
      sessionId,
      outcome,
      startedAt,
      durationMs: at - startedAt,
      text,
      schedules,
      isSpoken: false,
    }
    if (outcome !== 'done') return onEnd(ended)
    state.held = { ended, task, cancel: undefined }
    return reconsider(state, at)
  }

  const hear: TaskTracker['hear'] = (session, event) => {
    if (event.type === 'output' || event.type === 'drafting') return undefined
    const sessionId = topOf(session)
    const state = stateOf(sessionId)

    if (session.subagentOf !== undefined) {
      if (event.type === 'turn-started') state.subagents.add(session.id)
      else if (event.type === 'turn-ended') {
        state.subagents.delete(session.id)
        state.workEndedAt = event.at
      } else return undefined
      return reconsider(state, event.at)
    }
    hearJobs(state, event)
    // A step without a task is one of a turn that began before this tracker did.
    if (event.type === 'turn-started' || (event.type === 'step-started' && !state.task)) {
      state.turnStartedAt = event.at
      state.task = { startedAt: event.at, askedBy: undefined, schedules: [], ...state.held?.task, reply: '' }
      onChange(sessionId)
      return reconsider(state, event.at)
    }
    if (event.type === 'turn-ended') {
      endTurn(state, sessionId, event)
      return onChange(sessionId)
    }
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

  return {
    hear,
    running: () =>
      [...states].flatMap(([sessionId, state]) => {
        const task = state.task && !state.task.isLook ? state.task : state.held?.task
        return task ? { sessionId, startedAt: task.startedAt, schedules: task.schedules } : []
      }),
  }
}
