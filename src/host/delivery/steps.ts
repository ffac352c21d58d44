// Adds the sources' notices to steps that are happening anyway.

import type { Scope } from '../../core/runtime/scope.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import type { DshContext, DshMessage, DshPreStep, DshStepDecision } from '../versions/dsh.ts'
import type { Channel } from './channel.ts'
import type { Occasion } from './context-source.ts'
import { holdStep } from './hold.ts'
import { requeue } from './requeue.ts'

/** A source that is slower than this misses the step and is asked again at the next. */
const PREPARE_MAX_MS = 420
/** dsh itself can hold a step for longer, as when it compacts. What was prepared is then out of date. */
const FRESH_MS = 1500

/** The sources at work on one step. Meanwhile its prompt is back in dsh's queue. */
interface Preparation {
  notices: () => Promise<DshMessage[]>
  isOver: () => boolean
  end: () => void
}

/**
 * dsh calls the model for a step that has messages, and for the empty step that follows tool calls.
 * Any other empty step ends the turn, unless we add to it.
 */
function callsModelAnyway({ step, messages: claimed }: DshPreStep, entering: DshMessage[]): boolean {
  return entering.length > 0 || (step > 1 && claimed.length === 0)
}

function occasionOf(ctx: DshContext, { agent, messages }: DshPreStep): Occasion {
  const promptIds = messages.filter(({ source }) => source.kind === 'user').map(({ id }) => id)
  return {
    session: sessionInfoOf(ctx, agent.session),
    kind: promptIds.length > 0 ? 'prompt' : 'step',
    promptIds,
  }
}

/** Returns the function that adds a channel to all steps, until that channel's scope closes. */
export function joinSteps(ctx: DshContext, scope: Scope): (channel: Channel) => void {
  const channels = new Set<Channel>()
  let stopListening: (() => unknown) | undefined

  function startPreparing(step: DshPreStep): Preparation | undefined {
    const occasion = occasionOf(ctx, step)
    const {
      agent: { session },
      messages,
      signal,
    } = step
    const working = [...channels].flatMap((channel) => {
      const isSkipped = channel.holds || messages.some(({ id }) => channel.isInFlight(id))
      const prepared = !isSkipped && channel.prepare(session, occasion, PREPARE_MAX_MS, signal)
      return prepared ? { channel, prepared } : []
    })
    if (working.length === 0) return undefined

    let takeBack: (() => void) | undefined
    let isOver = false
    if (occasion.kind === 'prompt') scope.run(() => (takeBack = requeue(step, step.step === 1)))
    const cancelExpiry = scope.after(FRESH_MS, end)
    function end(): void {
      cancelExpiry()
      try {
        if (!isOver) takeBack?.()
      } catch (error) {
        scope.fail(error)
      }
      isOver = true
    }

    async function notices(): Promise<DshMessage[]> {
      const taking = working.map(async ({ channel, prepared }) =>
        (await prepared) && !signal.aborted ? channel.take(session, occasion) : undefined,
      )
      return (await Promise.all(taking)).filter((message) => message !== undefined)
    }
    return { notices, end, isOver: () => isOver }
  }

  async function onStep(step: DshPreStep, next: () => Promise<DshStepDecision>): Promise<DshStepDecision> {
    let preparation: Preparation | undefined
    // The sources work while dsh does its own part, which includes a write to the disk.
    scope.run(() => (preparation = startPreparing(step)))

    async function withNotices(entering: DshMessage[]): Promise<DshMessage[]> {
      if (!callsModelAnyway(step, entering)) return entering
      if (preparation?.isOver()) preparation = startPreparing(step)
      let messages = [...((await preparation?.notices()) ?? []), ...entering]
      preparation?.end()
      const occasion = occasionOf(ctx, step)
      for (const channel of channels)
        if (channel.holds && occasion.session.subagentOf === undefined)
          messages = await holdStep(ctx, channel, step, occasion, messages)
      return messages
    }

    try {
      const decision = await next()
      if (decision.kind !== 'enter') return decision
      // A throw from here would fail the turn and lose the person's prompt.
      const messages = await withNotices(decision.messages).catch(scope.fail)
      return messages ? { ...decision, messages } : decision
    } finally {
      preparation?.end()
    }
  }

  return (channel) => {
    channels.add(channel)
    channel.scope.defer(() => channels.delete(channel))
    // First in line again: every other listener must have seen the messages that a hold logs.
    stopListening?.()
    stopListening = ctx.on('agent/pre-step', onStep, { prepend: true })
  }
}
