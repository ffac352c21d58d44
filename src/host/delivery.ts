import type { Database } from '../core/database.ts'
import { createQueue, unlessAborted, within, type Scope } from '../core/scope.ts'
import type { Events } from './events.ts'
import { newMessageId } from './message-ids.ts'
import { buildMessage, type Notice } from './messages.ts'
import { createOutbox } from './outbox.ts'
import { sessionInfoOf } from './session-info.ts'
import { createSessions, historyOf, resumeAgent } from './sessions.ts'
import type { DshContext, DshMessage, DshPreStep, DshSession, DshStepDecision } from './versions/dsh.ts'
import type { AgentEvent, SessionInfo } from './vocabulary.ts'

/** A source that is slower than this misses the step and is asked again at the next. */
const STEP_HOLD_MAX_MS = 420
const PATIENT_HOLD_MAX_MS = 600_000
const SEND_NOW_MAX_MS = 10_000

/** The occasion on which a source is asked. */
export interface Occasion {
  session: SessionInfo
  /** A step with words that a person typed, any other step, or a `SendNow` of either kind. */
  kind: 'prompt' | 'step' | 'append' | 'wake'
  /** The ids of the typed messages. */
  promptIds: string[]
}

/**
 * A feature's side of context delivery. The feature keeps its material in the store until `settle`
 * says it was logged. `take` and `settle` run inside the transaction that records the delivery,
 * so nothing is lost or repeated, wherever a cancel or a crash falls.
 */
export interface ContextSource {
  /**
   * For a source that the person expects their prompt to wait for. It returns the notice to give if the wait
   * comes to nothing, or undefined for no wait. `prepare` then has to bound itself.
   */
  holds?: (occasion: Occasion) => Notice | undefined
  /** Brings the material up to date and says whether there is any for this occasion. `signal` is the turn's. */
  prepare: (occasion: Occasion, signal: AbortSignal) => boolean | Promise<boolean>
  /** Sets the material aside under `messageId` and words it. */
  take: (occasion: Occasion, messageId: string) => Notice | undefined
  /** Drops what was set aside if it was logged, and puts it back if not. */
  settle: (messageId: string, logged: boolean) => void
}

/**
 * Delivers to an idle session without waiting for a step: `append` adds to its log and causes no
 * request, and `wake` starts a turn. A busy session is left alone, since its next step asks anyway,
 * and so is one that has had no step, for `append`.
 */
export type SendNow = (sessionId: string, kind: 'append' | 'wake') => Promise<'sent' | 'later' | 'nothing'>

interface DeliveryOptions {
  ctx: DshContext
  scope: Scope
  events: Events
  database: Database
  feature: string
  source: ContextSource
}

/**
 * dsh calls the model for a step that has messages, and for the empty step that follows tool calls.
 * Any other empty step ends the turn, unless we add to it.
 */
function callsModelAnyway({ step, messages: claimed }: DshPreStep, entering: DshMessage[]): boolean {
  return entering.length > 0 || (step > 1 && claimed.length === 0)
}

const isTyped = ({ source }: DshMessage): boolean => source.kind === 'user'

/** From log format 3 on, a log with a message before its first step's system prompt can be neither opened nor migrated to. */
const takesMessages = ({ surface }: DshSession): boolean => surface?.nodes.length !== 0

/** A logged message counts only once the log is on disk. */
async function reachesDisk(ctx: DshContext, session: DshSession): Promise<boolean> {
  try {
    await ctx.get('sessions')?.flush?.(session)
    return true
  } catch {
    // dsh reports its own failed write. The delivery stays open until the log can be trusted.
    return false
  }
}

/** Adds a source's notices to steps that are happening anyway. */
export function deliverContext({ ctx, scope, events, database, feature, source }: DeliveryOptions): SendNow {
  const outbox = createOutbox(database, feature)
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

  async function compose(
    session: DshSession,
    occasion: Occasion,
    maxMs: number,
    signal = scope.signal,
  ): Promise<DshMessage | undefined> {
    if (occasion.session.subagentOf !== undefined) return undefined
    // Within a turn only this run can have opened a delivery, which spares most steps a query.
    const open = occasion.kind === 'step' && inFlight.size === 0 ? [] : outbox.outstanding(session.header.id)
    const prepared = settleLive(session, open).then(() => source.prepare(occasion, signal))
    if (!(await within(maxMs, unlessAborted(signal, prepared))) || scope.closed) return undefined
    const taken = outbox.open(session.header.id, (messageId) => source.take(occasion, messageId))
    if (!taken) return undefined
    inFlight.set(taken.id, false)
    return buildMessage(session.header, taken.id, feature, taken.notice)
  }

  async function addToStep(step: DshPreStep, entering: DshMessage[]): Promise<DshMessage[]> {
    const isOurWakeUp = entering.some(({ id }) => inFlight.has(id))
    if (scope.closed || isOurWakeUp || !callsModelAnyway(step, entering)) return entering
    const { session } = step.agent
    const promptIds = entering.filter(isTyped).map(({ id }) => id)
    const kind = promptIds.length > 0 ? 'prompt' : 'step'
    const occasion = { session: sessionInfoOf(ctx, session), kind, promptIds } as const
    const standIn = source.holds?.(occasion)
    if (standIn) return (takesMessages(session) ? hold : holdFirst)(step, entering, occasion, standIn)
    const message = await compose(session, occasion, STEP_HOLD_MAX_MS, step.signal)
    return message ? [message, ...entering] : entering
  }

  /** dsh shows and stores a step's messages only as it begins, so a stop or an exit during a long wait would lose them. */
  async function hold(
    { agent: { session }, signal }: DshPreStep,
    entering: DshMessage[],
    occasion: Occasion,
    standIn: Notice,
  ): Promise<DshMessage[]> {
    // A step without any message would end the turn.
    const last = await buildMessage(session.header, newMessageId(feature), feature, standIn)
    const unlogged = [...entering]
    try {
      for (const message of entering) {
        session.append('user/message', message, { surfaceOp: 'append' })
        unlogged.shift()
      }
      await reachesDisk(ctx, session)
      return [(await compose(session, occasion, PATIENT_HOLD_MAX_MS, signal)) ?? last]
    } catch (error) {
      scope.fail(error)
      return [...unlogged, last]
    }
  }

  /** Nothing can be logged yet, so the prompt waits in the inbox, which dsh also stores and shows. */
  async function holdFirst(
    { agent: { session, inbox }, messages: claimed, turn, signal }: DshPreStep,
    entering: DshMessage[],
    occasion: Occasion,
    standIn: Notice,
  ): Promise<DshMessage[]> {
    for (const message of claimed) inbox?.append('next-step', message)
    try {
      await reachesDisk(ctx, session)
      const notice = await compose(session, occasion, PATIENT_HOLD_MAX_MS, signal)
      return [
        ...entering,
        notice ?? (await buildMessage(session.header, newMessageId(feature), feature, standIn)),
      ]
    } finally {
      // Not `remove`: dsh's page takes that for a failed send, and puts the message back in the box.
      const waiting = signal.aborted ? [] : (inbox?.claim('next-step', turn) ?? [])
      for (const message of waiting)
        if (!claimed.some(({ id }) => id === message.id)) inbox?.append('next-step', message)
    }
  }

  async function onStep(step: DshPreStep, next: () => Promise<DshStepDecision>): Promise<DshStepDecision> {
    const decision = await next()
    try {
      return decision.kind === 'enter'
        ? { ...decision, messages: await addToStep(step, decision.messages) }
        : decision
    } catch (error) {
      // A throw from here would fail the turn and lose the person's prompt.
      scope.fail(error)
      return decision
    }
  }
  // A source that holds comes first, so that every other listener has seen the messages which it logs.
  ctx.on('agent/pre-step', onStep, source.holds && { prepend: true })

  events.listen(scope, async ({ id }, event) => {
    const isOurs = event.type === 'context' && inFlight.has(event.messageId)
    if (!isOurs && event.type !== 'turn-ended') return
    if (isOurs) inFlight.set(event.messageId, true)
    // Listed now, because by the time the log is flushed the next step may have a delivery of its own.
    const messageIds = isOurs ? [event.messageId] : outbox.outstanding(id)
    const session = ctx.get('sessions')?.get(id)
    // Steps out of dsh's append, so that its other listeners have queued the event for the disk.
    await Promise.resolve()
    if (session) await settleLive(session, messageIds)
  })

  // What a dead host left open is decided by the stored log, without waking the session.
  void ctx.inject(
    ['sessionQuery'],
    scope.guard(async () => {
      for (const { message, session } of outbox.leftovers()) {
        const history = await createSessions(ctx, database).history(session)
        if (history && !scope.closed) settle(message, () => history)
      }
    }),
  )

  return (sessionId, kind) =>
    inTurn(async () => {
      const agent = await resumeAgent(ctx, database, sessionId)
      const isIdle = (): boolean => agent.status === 'idle'
      if (!isIdle() || (kind === 'append' && !takesMessages(agent.session))) return 'later'
      const message = await compose(
        agent.session,
        { session: sessionInfoOf(ctx, agent.session), kind, promptIds: [] },
        SEND_NOW_MAX_MS,
      )
      if (!message) return 'nothing'
      // A prompt may have come meanwhile. An append now could land between a tool call and its result.
      if (!isIdle() || !inFlight.has(message.id)) {
        settle(message.id, () => [])
        return 'later'
      }
      if (kind === 'wake') agent.followup(message)
      else agent.session.append('user/message', message, { surfaceOp: 'append' })
      return 'sent'
    })
}
