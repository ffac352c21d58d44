// A wait that the person expects, as for the description of a pasted image. dsh shows a step's messages only as it begins.

import type { DshContext, DshMessage, DshPreStep } from '../versions/dsh.ts'
import type { Channel } from './channel.ts'
import type { Occasion } from './context-source.ts'
import { requeue } from './requeue.ts'
import { reachesDisk, takesMessages } from './session-log.ts'

const HOLD_MAX_MS = 600_000

/** Holds the step if the channel's source wants that. Returns the messages that then enter it. */
export async function holdStep(
  ctx: DshContext,
  channel: Channel,
  step: DshPreStep,
  occasion: Occasion,
  entering: DshMessage[],
): Promise<DshMessage[]> {
  const {
    agent: { session },
    signal,
  } = step
  const unlogged = [...entering]
  let standIn: DshMessage | undefined
  let takeBack: (() => void) | undefined
  try {
    const notice = !channel.scope.closed && channel.holds?.(occasion)
    // A step without any message would end the turn.
    standIn = notice ? await channel.messageFor(session, notice) : undefined
    if (!standIn) return entering
    // Before the first step nothing can be logged, so the prompt waits in the queue, which dsh also stores and shows.
    if (!takesMessages(session)) takeBack = requeue(step, false)
    for (const message of takeBack ? [] : entering) {
      session.append('user/message', message, { surfaceOp: 'append' })
      unlogged.shift()
    }
    await reachesDisk(ctx, session)
    const message =
      (await channel.prepare(session, occasion, HOLD_MAX_MS, signal)) &&
      (await channel.take(session, occasion))
    return [...unlogged, message || standIn]
  } catch (error) {
    channel.scope.fail(error)
    return standIn ? [...unlogged, standIn] : entering
  } finally {
    // After a stop the prompt stays in the queue.
    if (takeBack && !signal.aborted) takeBack()
  }
}
