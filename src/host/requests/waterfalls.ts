// From 0.2, a request passes down a list of listeners, the last of which shows dsh's card. We stand first, and race it.

import { codeOf } from '../../core/runtime/errors.ts'
import { createSignal } from '../../core/runtime/signal.ts'
import { createScope } from '../../core/runtime/scope.ts'
import type { Connection } from '../connection.ts'
import type { Ask } from '../events/vocabulary.ts'
import { factsIn } from '../sessions/info.ts'
import type { DshAgent, DshAsk } from '../versions/dsh.ts'
import {
  approvalIn,
  endOf,
  outcomeOf,
  questionsIn,
  type HostRequest,
  type RequestListener,
} from './reading.ts'

const isTimeout = (error: unknown): boolean => codeOf(error) === 'ASK_TIMED_OUT'

/** dsh passes a request down the list once. These still wait, for a listener that is switched off and on meanwhile. */
const blocking = new Set<HostRequest>()

export function joinWaterfalls({ ctx, scope }: Connection, listener: RequestListener): void {
  const received = createSignal<[agent: DshAgent, source: { kind: string; callId?: string | undefined }]>()
  ctx.on(
    'agent/inbox/inserted',
    scope.guard(({ agent, message }) => received.emit(agent, message.source)),
  )
  for (const request of blocking) scope.run(() => listener(request))

  /** A timed question that has run out can still be answered. A new message from the person shows that they have moved on. */
  function awaitLateAnswer(agent: DshAgent, callId: string, over: AbortController): HostRequest['answer'] {
    const waiting = createScope(scope.fail)
    waiting.defer(() => over.abort(endOf('answered')))
    received.listen(waiting, (to, source) => {
      if (to !== agent) return undefined
      if (source.kind === 'user') over.abort(endOf(undefined))
      const isAnswer = source.kind === 'user-question-reply' && source.callId === callId
      return (isAnswer || over.signal.aborted) && waiting.close()
    })
    return async (answer) => {
      try {
        return ctx.get('userQuestions')?.answer?.(agent, callId, answer) ?? false
      } catch {
        // It has a reply already, or its agent is gone.
        return false
      } finally {
        void waiting.close()
      }
    }
  }

  async function race(
    request: DshAsk,
    next: () => Promise<unknown>,
    read: (agent: DshAgent) => Ask,
  ): Promise<unknown> {
    const { agent, signal, wait } = request
    // rc.8 has these listeners too, but its card has no way to be withdrawn through them.
    if (!agent || ctx.get('apiProxy') || signal?.aborted) return next()
    const [withdrawal, over] = [new AbortController(), new AbortController()]
    const ours = Promise.withResolvers<unknown>()
    let isOpen = true
    let outcome: unknown
    let answerLate: HostRequest['answer'] | undefined
    let shown: HostRequest | undefined

    const answer: HostRequest['answer'] = async (given) => {
      if (answerLate) return answerLate(given)
      if (!isOpen || signal?.aborted) return false
      isOpen = false
      ours.resolve(outcomeOf(given))
      return true
    }

    request.signal = signal ? AbortSignal.any([signal, withdrawal.signal]) : withdrawal.signal
    try {
      const theirs = next().finally(() => (isOpen = false))
      scope.run(() => {
        const [session, isLate] = [factsIn(agent.session.header), (): boolean => answerLate !== undefined]
        blocking.add((shown = { session, ask: read(agent), over: over.signal, answer, isLate }))
        return listener(shown)
      })
      return (outcome = await Promise.race([ours.promise, theirs]))
    } catch (error) {
      if (wait?.timed && !scope.closed && [error, signal?.reason].some(isTimeout))
        answerLate = awaitLateAnswer(agent, wait.callId, over)
      throw error
    } finally {
      if (shown) blocking.delete(shown)
      withdrawal.abort()
      request.signal = signal
      if (!answerLate) over.abort(endOf(outcome))
    }
  }

  ctx.on(
    'approval/request',
    (request, next) => race(request, next, ({ session }) => approvalIn(session, request)),
    { prepend: true },
  )
  ctx.on('user-questions/request', (request, next) => race(request, next, () => questionsIn(request)), {
    prepend: true,
  })
}
