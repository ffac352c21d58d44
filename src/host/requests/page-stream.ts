// On rc.8, requests reach the page in a stream, and are answered as the page does it. That stream also draws every
// event of every session, so it is open only while a request may be waiting.

import { randomUUID } from 'node:crypto'
import type { Connection } from '../connection.ts'
import { factsIn } from '../sessions/info.ts'
import { string } from '../versions/coerce.ts'
import type { DshServices } from '../versions/dsh.ts'
import { approvalIn, endOf, outcomeOf, questionsIn, type RequestListener } from './reading.ts'

/** A stream begins with the requests that are open. */
const REPLAY_MS = 1000

export function followPageStream({ ctx, scope, events }: Connection, listener: RequestListener): void {
  /** By the id that their end names. */
  const open = new Map<unknown, AbortController>()
  /** The session of each approval, and of each call that may ask something. */
  const mayAsk = new Map<string, string>()
  let stream: AbortController | undefined

  function hear(proxy: DshServices['apiProxy'], rpcId: string, frame: Record<string, unknown>): void {
    const { type, sessionId, approvalId, questionRpcId = rpcId } = frame
    const id = approvalId ?? questionRpcId
    if (type === 'approval/resolved' || type === 'question/resolved') {
      open.get(id)?.abort(endOf(frame.outcome))
      open.delete(id)
      return reconsider()
    }
    const isRequest = type === 'approval/requested' || type === 'question/requested'
    const session = isRequest && ctx.get('sessions')?.get(string(sessionId))
    if (!session) return
    const over = new AbortController()
    open.set(id, over)
    scope.run(() =>
      listener({
        session: factsIn(session.header),
        ask: approvalId ? approvalIn(session, frame) : questionsIn(frame),
        over: over.signal,
        async answer(answer) {
          const value = {
            sessionId,
            ...(approvalId ? { approvalId, outcome: outcomeOf(answer) } : { answer }),
          }
          return (await proxy.respond({ type: 'client-response', rpcId, result: { ok: true, value } }))
            .accepted
        },
      }),
    )
  }

  function reconsider(): void {
    const proxy = ctx.get('apiProxy')
    if (mayAsk.size + open.size === 0) {
      stream?.abort()
      stream = undefined
    } else if (proxy && !stream) {
      const signal = AbortSignal.any([(stream = new AbortController()).signal, scope.signal])
      scope.run(async () => {
        for await (const { rpcId, payload } of proxy.events.mux({ rpcId: randomUUID(), payload: {} }, signal))
          if (!signal.aborted) hear(proxy, rpcId, payload)
      })
    }
  }

  events.listen(scope, ({ id }, event) => {
    if (event.type === 'approval-asked') mayAsk.set(event.approvalId, id)
    else if (event.type === 'approval-decided') mayAsk.delete(event.approvalId)
    else if (event.type === 'tool-called' && ['ask', 'other'].includes(event.action.kind))
      mayAsk.set(`${id} ${event.callId}`, id)
    else if (event.type === 'tool-finished' && mayAsk.size > 0) mayAsk.delete(`${id} ${event.callId}`)
    else if (event.type === 'turn-ended')
      mayAsk.forEach((session, key) => session === id && mayAsk.delete(key))
    else return
    reconsider()
  })

  mayAsk.set('replay', '')
  reconsider()
  scope.after(REPLAY_MS, () => mayAsk.delete('replay') && reconsider())
}
