// One source's way into sessions: each notice is recorded as it is made, and settled by the session's log.

import { createQueue, unlessAborted, within, type Scope } from '../../core/runtime/scope.ts'
import type { Connection } from '../connection.ts'
import type { AgentEvent } from '../events/vocabulary.ts'
import { historyOf, resumeAgent, type Sessions } from '../sessions/index.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import type { DshMessage, DshSession } from '../versions/dsh.ts'
import type { ContextSource, Occasion, SendNow } from './context-source.ts'
import { newMessageId } from './message-ids.ts'
import { buildMessage, type Notice } from './messages.ts'
import { createOutbox } from './outbox.ts'
import { reachesDisk, takesMessages } from './session-log.ts'

const SEND_NOW_MAX_MS = 10_000

/** A failure in any method fails the source's feature, and gives nothing. */
export interface Channel {
  scope: Scope
  holds: ContextSource['holds']
  isInFlight: (messageId: string) => boolean
  /** Whether the source has something for the occasion within `maxMs`. A plain `false` when it knows at once that it has not. */
  prepare: (
    session: DshSession,
    occasion: Occasion,
    maxMs: number,
    signal: AbortSignal,
  ) => false | Promise<boolean>
  /** The message for what was prepared. */
  take: (session: DshSession, occasion: Occasion) => Promise<DshMessage | undefined>
  /** A message that stands for none of the source's material, so it is not recorded. */
  messageFor: (session: DshSession, notice: Notice) => Promise<DshMessage | undefined>
  sendNow: SendNow
}

export function openChannel(
  { ctx, scope, events, store, name }: Connection,
  sessions: Sessions,
  source: ContextSource,
): Channel {
  const outbox = createOutbox(store, name)
  const inTurn = createQueue()
  /** Our open messages, and whether each was seen entering its log: some hosts' logs cannot be read back. */
  const inFlight = new Map<string, boolean>()

  function settle(messageId: string, history: () => AgentEvent[] | undefined): void {
    const isOurs = (event: AgentEvent): boolean => event.type === 'context' && event.messageId === messageId
    outbox.close(messageId, () =>
      source.settle(messageId, inFlight.get(messageId) || (history() ?? []).some(isOurs)),
    )
    inFlight.delete(messageId)
  }

  async function settleLive(session: DshSession, messageIds: string[]): Promise<void> {
    if (messageIds.length === 0 || !(await reachesDisk(ctx, session)) || scope.closed) return
    for (const id of messageIds) settle(id, () => historyOf(session))
  }

  function failed(error: unknown): undefined {
    scope.fail(error)
    return undefined
  }

  const prepare: Channel['prepare'] = (session, occasion, maxMs, signal) => {
    try {
      if (scope.closed || occasion.session.subagentOf !== undefined) return false
      // Within a turn only this run can have opened a delivery, which spares most steps a query.
      const open =
        occasion.kind === 'step' && inFlight.size === 0 ? [] : outbox.outstanding(session.header.id)
      const prepared =
        open.length > 0
          ? settleLive(session, open).then(() => source.prepare(occasion, signal))
          : source.prepare(occasion, signal)
      return (
        prepared &&
        within(maxMs, unlessAborted(signal, Promise.resolve(prepared)))
          .catch(failed)
          .then(Boolean)
      )
    } catch (error) {
      return failed(error) ?? false
    }
  }

  async function take(session: DshSession, occasion: Occasion): Promise<DshMessage | undefined> {
    const taken =
      !scope.closed && outbox.open(session.header.id, (messageId) => source.take(occasion, messageId))
    if (!taken) return undefined
    inFlight.set(taken.id, false)
    return buildMessage(session.header, taken.id, name, taken.notice)
  }

  const sendNow: SendNow = (sessionId, kind) =>
    inTurn(async () => {
      const agent = await resumeAgent(ctx, store, sessionId)
      const { session } = agent
      const isIdle = (): boolean => agent.status === 'idle'
      if (!isIdle() || (kind === 'append' && !takesMessages(session))) return 'later'
      const occasion = { session: sessionInfoOf(ctx, session), kind, promptIds: [] }
      const message =
        (await prepare(session, occasion, SEND_NOW_MAX_MS, scope.signal)) && (await take(session, occasion))
      if (!message) return 'nothing'
      // A prompt may have come meanwhile. An append now could land between a tool call and its result.
      if (!isIdle() || !inFlight.has(message.id)) {
        settle(message.id, () => [])
        return 'later'
      }
      if (kind === 'wake') agent.followup(message)
      else session.append('user/message', message, { surfaceOp: 'append' })
      return 'sent'
    })

  events.listen(scope, ({ id }, event) => {
    const isOurs = event.type === 'context' && inFlight.has(event.messageId)
    if (!isOurs && event.type !== 'turn-ended') return undefined
    if (isOurs) inFlight.set(event.messageId, true)
    // Listed now, because by the time the log is flushed the next step may have a delivery of its own.
    const messageIds = isOurs ? [event.messageId] : outbox.outstanding(id)
    const session = ctx.get('sessions')?.get(id)
    // Steps out of dsh's append, so that its other listeners have queued the event for the disk.
    return session && Promise.resolve().then(() => settleLive(session, messageIds))
  })

  // What a dead host left open is decided by the stored log, without waking the session.
  void ctx.inject(
    ['sessionQuery'],
    scope.guard(async () => {
      for (const { message, session } of outbox.leftovers()) {
        const history = await sessions.history(session)
        if (history && !scope.closed) settle(message, () => history)
      }
    }),
  )

  return {
    scope,
    holds: source.holds,
    isInFlight: (messageId) => inFlight.has(messageId),
    prepare,
    take: (session, occasion) => take(session, occasion).catch(failed),
    messageFor: (session, notice) =>
      buildMessage(session.header, newMessageId(name), name, notice).catch(failed),
    sendNow,
  }
}
