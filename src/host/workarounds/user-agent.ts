// dsh has no setting for it. Each model call is marked as it runs, and Node's HTTP client says when a marked one makes its request.

import { AsyncLocalStorage } from 'node:async_hooks'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { Adapter } from '../connection.ts'
import { record } from '../versions/coerce.ts'

const CHANNEL = 'undici:request:create'
/** What a request carries whose maker has named no client. dsh names itself in every model request. */
const UNNAMED = /^(?:node|undici)$/

export type UserAgent = string | ((own: string) => string)

export interface UserAgentOverride {
  /** A function makes the value from dsh's own. */
  valueFor: (provider: string) => UserAgent | undefined
  /** Called when a model has answered a call that had a value. */
  onAnswer: (provider: string, wasApplied: boolean) => void
}

interface Marked {
  value: UserAgent
  wasApplied: boolean
  isOver: boolean
}

/** Sets the header in undici's flat list of names and values. */
function rewrite(request: unknown, marked: Marked): void {
  const { method, headers } = record(request)
  if (marked.isOver || method !== 'POST' || !Array.isArray(headers)) return
  const at = headers.findIndex(
    (name, index) => index % 2 === 0 && String(name).toLowerCase() === 'user-agent',
  )
  if (at < 0 || UNNAMED.test(String(headers[at + 1]))) return
  headers[at + 1] = typeof marked.value === 'string' ? marked.value : marked.value(String(headers[at + 1]))
  marked.wasApplied = true
}

export const userAgentOverride =
  ({ valueFor, onAnswer }: UserAgentOverride): Adapter =>
  ({ ctx, scope, relyOn }) => {
    relyOn('llm/stream')
    const calls = new AsyncLocalStorage<Marked>()
    const onRequest = scope.guard((message: unknown) => {
      const marked = calls.getStore()
      if (marked) rewrite(record(message).request, marked)
    })
    subscribe(CHANNEL, onRequest)
    scope.defer(() => {
      unsubscribe(CHANNEL, onRequest)
      calls.disable()
    })

    async function* marking(
      provider: string,
      marked: Marked,
      next: () => AsyncIterable<unknown>,
    ): AsyncGenerator {
      const chunks = calls.run(marked, () => next()[Symbol.asyncIterator]())
      try {
        // Step by step, because an adapter makes its request only when it is first read.
        for (let step; !(step = await calls.run(marked, () => chunks.next())).done;) {
          const { type, reason } = record(step.value)
          if (type === 'finish' && !record(reason).failure)
            scope.run(() => onAnswer(provider, marked.wasApplied))
          yield step.value
        }
      } finally {
        marked.isOver = true
        await chunks.return?.()
      }
    }

    ctx.on('llm/stream', ({ provider }, next) => {
      let value: UserAgent | undefined
      scope.run(() => (value = valueFor(provider)))
      return value ? marking(provider, { value, wasApplied: false, isOver: false }, next) : next()
    })
  }
