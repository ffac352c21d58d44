// Which events deserve an alert. A task is a session's turns up to the one that leaves nothing running.

import { keepRecent } from '../../core/runtime/lru.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import type { AgentEvent, SessionInfo } from '../../host/index.ts'
import type { AlertEvent } from '../../services/alerts/contract.ts'

const SESSIONS_KEPT = 500
/** A turn that carries the task on, as for a goal, starts within this time. */
const SETTLE_MS = 400
/** A subagent's end wakes its parent within this time. */
const WAKE_MS = 2000
/** An approval that a policy answers is over by then. */
const UNANSWERED_MS = 1000
/** These features voice their turns' replies themselves. */
const SPEAK_FOR_THEMSELVES = new Set(['bridge', 'screen'])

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
}

interface SessionTasks {
  task: Task | undefined
  /** A done alert that waits to see whether the task goes on. */
  held: { occurrence: Occurrence; task: Task; cancel: (() => void) | undefined } | undefined
  turnStartedAt: number | undefined
  subagents: Set<string>
  subagentEndedAt: number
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
      subagentEndedAt: -Infinity,
      waits: new Map(),
    }
    keepRecent(states, id, state, SESSIONS_KEPT)
    return state
  }

  function release(state: SessionTasks): unknown {
    const { held } = state
    state.held = undefined
    return held && held.task.askedBy !== 'feature' && onAlert(held.occurrence)
  }

  function reconsider(state: SessionTasks, now: number): void {
    if (!state.held) return
    state.held.cancel?.()
    const isOver = state.turnStartedAt === undefined && state.subagents.size === 0
    const waitMs = Math.max(SETTLE_MS, state.subagentEndedAt + WAKE_MS - now)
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

  function hearInput(
    state: SessionTasks,
    task: Task,
    { type, from = '' }: AgentEvent & { type: 'prompt' | 'context' },
  ): unknown {
    const askedBy = SPEAK_FOR_THEMSELVES.has(from) ? 'feature' : type === 'prompt' ? 'person' : undefined
    if (!askedBy) return undefined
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
    state.task = state.turnStartedAt = state.held = undefined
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
        state.subagentEndedAt = event.at
      } else return undefined
      return reconsider(state, event.at)
    }
    if (event.type === 'turn-started') {
      state.turnStartedAt = event.at
      state.task = { startedAt: event.at, askedBy: undefined, ...state.held?.task, reply: '' }
      return reconsider(state, event.at)
    }
    if (event.type === 'turn-ended') return endTurn(state, sessionId, event)
    if (!state.task) return undefined
    if (event.type === 'reply') {
      // The task has gone on, so the last turn's end was not its end.
      state.held = undefined
      state.task.reply = event.text.trim() || state.task.reply
    }
    return (event.type === 'prompt' || event.type === 'context') && hearInput(state, state.task, event)
  }
}
