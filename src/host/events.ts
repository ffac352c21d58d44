import type { Scope } from '../core/scope.ts'
import { createSignal, type Signal } from '../core/signal.ts'
import { senderOf } from './message-ids.ts'
import { sessionInfoOf } from './session-info.ts'
import type { DshContext } from './versions/dsh.ts'
import { isReadable } from './versions/event-shapes.ts'
import { unloggedStop } from './versions/sessions.ts'
import { translateChunk, translateEvent } from './versions/translate.ts'
import type { AgentEvent, SessionInfo } from './vocabulary.ts'

export type EventListener = (session: SessionInfo, event: AgentEvent) => unknown

/** Calls `listener` for what happens in every session, subagents included, as it happens. */
export function listenToEvents(
  ctx: Pick<DshContext, 'on' | 'get'>,
  scope: Scope,
  listener: EventListener,
  onUnreadable?: (type: string) => void,
): void {
  ctx.on(
    'session/event',
    scope.guard((session, raw) => {
      if (onUnreadable && !isReadable(raw)) onUnreadable(raw.type)
      const info = sessionInfoOf(ctx, session)
      const event = translateEvent(raw, info)
      return event && listener(info, event)
    }),
  )
  ctx.on(
    'agent/status',
    scope.guard(({ agent, status }) => {
      const event = status === 'idle' && unloggedStop(agent)
      return event && listener(sessionInfoOf(ctx, agent.session), event)
    }),
  )
  // From 0.1.3 the model's output no longer passes through the log while it streams.
  ctx.on(
    'agent/assistant-stream',
    scope.guard(({ agent, frame }) => {
      const event = translateChunk(frame.chunk, Date.now())
      return event && listener(sessionInfoOf(ctx, agent.session), event)
    }),
  )
}

export type Events = Signal<Parameters<EventListener>>

/** For all features at once: each listener that dsh has to call adds to the cost of every event. */
export function shareEvents(ctx: DshContext, scope: Scope, onUnreadable: (type: string) => void): Events {
  const events: Events = createSignal()
  listenToEvents(ctx, scope, events.emit, onUnreadable)
  return events
}

/** `from` names our feature, if the words came through one. An edit withdraws the message and sends it again. */
export type PromptListener = (
  sessionId: string,
  prompt: { id: string; from?: string | undefined; isWithdrawn: boolean },
) => unknown

/** Calls `listener` as typed words are sent, which for a busy session is long before they are logged. */
export function listenToPrompts(ctx: DshContext, scope: Scope, listener: PromptListener): void {
  for (const name of ['agent/inbox/inserted', 'agent/inbox/discarded'] as const)
    ctx.on(
      name,
      scope.guard(
        ({ agent, message: { id, source } }) =>
          source.kind === 'user' &&
          listener(agent.session.header.id, {
            id,
            from: senderOf(id),
            isWithdrawn: name === 'agent/inbox/discarded',
          }),
      ),
    )
}

export type ForkListener = (fork: SessionInfo, originalId: string) => unknown

/** dsh announces a stored session that it opens as created too. That one is older than this. */
const NEW_SESSION_MS = 5000

/** Calls `listener` when the person branches a session. */
export function listenToForks(ctx: DshContext, scope: Scope, listener: ForkListener): void {
  ctx.on(
    'session/created',
    scope.guard((session) => {
      const { parentSession, origin, createdAt = 0 } = session.header
      const isNewFork = parentSession && origin !== 'subagent' && Date.now() - createdAt < NEW_SESSION_MS
      return isNewFork && listener(sessionInfoOf(ctx, session), parentSession)
    }),
  )
}
