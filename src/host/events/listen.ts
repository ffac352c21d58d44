import type { Scope } from '../../core/runtime/scope.ts'
import { createSignal, type Signal } from '../../core/runtime/signal.ts'
import { senderOf } from '../delivery/message-ids.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import type { DshContext, DshSession } from '../versions/dsh.ts'
import { folderMovedTo, folderOf, positionAfter, positionOf, unloggedStop } from '../versions/sessions.ts'
import { translateChunk, translateEvent } from '../versions/translate.ts'
import type { AgentEvent, EventPosition, SessionInfo } from './vocabulary.ts'

export type EventListener = (session: SessionInfo, event: AgentEvent) => unknown

export type MoveListener = (session: SessionInfo, folder: string) => unknown

export interface Events extends Signal<Parameters<EventListener>> {
  /** A session has changed the folder that it works in. */
  moved: Signal<Parameters<MoveListener>>
}

/** Kept up from a session's events, since asking dsh at each of them is slow. */
interface Followed {
  info: SessionInfo
  position: EventPosition
  folder: string | undefined
}

/** What happens in every session, subagents included, as it happens. Each listener that dsh has to call adds to the cost of every event, so all features share these. */
export function shareEvents(ctx: DshContext, scope: Scope, onUnreadable: (type: string) => void): Events {
  const events: Events = { ...createSignal(), moved: createSignal() }
  const followed = new WeakMap<DshSession, Followed>()

  function follow(session: DshSession): Followed {
    const state = followed.get(session) ?? {
      info: sessionInfoOf(ctx, session),
      position: positionOf(session),
      folder: folderOf(ctx, session),
    }
    followed.set(session, state)
    return state
  }

  ctx.on(
    'session/event',
    scope.guard((session, raw) => {
      const state = follow(session)
      state.position = positionAfter(state.position, raw)
      const folder = folderMovedTo(raw)
      if (folder) events.moved.emit(state.info, (state.folder = folder))
      const body = translateEvent(raw, state.folder, onUnreadable)
      if (body) events.emit(state.info, { ...body, ...state.position })
    }),
  )
  ctx.on(
    'agent/status',
    scope.guard(({ agent, status }) => {
      const event = status === 'idle' && unloggedStop(agent)
      if (event) events.emit(follow(agent.session).info, event)
    }),
  )
  // From 0.1.3 the model's output no longer passes through the log while it streams.
  ctx.on(
    'agent/assistant-stream',
    scope.guard(({ agent, frame }) => {
      const [body, { info, position }] = [translateChunk(frame.chunk), follow(agent.session)]
      if (body) events.emit(info, { ...body, ...position, at: Date.now() })
    }),
  )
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

/** `originalId` is given for a branch. */
export type NewSessionListener = (session: SessionInfo, originalId: string | undefined) => unknown

/** dsh announces a stored session that it opens as created too. That one is older than this. */
const NEW_SESSION_MS = 5000

/** Calls `listener` when the person starts or branches a session. */
export function listenToNewSessions(ctx: DshContext, scope: Scope, listener: NewSessionListener): void {
  ctx.on(
    'session/created',
    scope.guard((session) => {
      const { parentSession, origin, createdAt = 0 } = session.header
      const isNew = origin !== 'subagent' && Date.now() - createdAt < NEW_SESSION_MS
      return isNew && listener(sessionInfoOf(ctx, session), parentSession)
    }),
  )
}
