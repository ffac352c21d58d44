import { useEffect, useState } from 'react'
import { isAmong } from '../core/http/topics.ts'
import { createScope, type Scope } from '../core/runtime/scope.ts'
import { useLanguage } from './language.ts'
import { changes, wishForState } from './push.ts'
import { request, type Reply } from './request.ts'
import { createValue, useValue } from './value.ts'

const RETRY_MS = 2000

/** Reads `path` now, whenever `topic` changes, and when a reply's `staleInMs` is up. */
export function follow<Body>(
  scope: Scope,
  path: string,
  topic: string,
  onReply: (reply: Reply<Body>) => void,
): void {
  type Timed = Reply<Body & { staleInMs?: number }>
  let isReading = false
  let isStale = false
  let pushes = 0
  let cancelRetry: (() => void) | undefined

  function accept(reply: Timed): void {
    const againInMs = reply.ok ? reply.staleInMs : RETRY_MS
    cancelRetry?.()
    if (againInMs !== undefined) cancelRetry = scope.after(againInMs, read)
    scope.run(() => onReply(reply))
  }

  // One request at a time, so that replies cannot overtake each other, and none counts over a push.
  async function read(): Promise<void> {
    isStale = true
    if (isReading) return
    isReading = true
    while (isStale && !scope.closed) {
      isStale = false
      const pushesBefore = pushes
      const reply: Timed = await request(path)
      if (pushes === pushesBefore) accept(reply)
    }
    isReading = false
  }

  changes.listen(scope, async (frame) => {
    const pushed = frame?.states?.[topic] as Timed | undefined
    if (pushed) {
      pushes++
      accept(pushed)
    } else if (!frame || isAmong(topic, frame.topics)) await read()
  })
  scope.run(read)
}

export interface Remote<Body> {
  /** The last good reply, kept while the host is away. */
  data?: Body | undefined
  error?: string
  unreachable?: boolean | undefined
}

/** The live state behind a GET route. With `isUrgent`, pushes bring it along. Without a path, nothing is read. */
export function useRemote<Body>(path: string | undefined, topic: string, isUrgent = false): Remote<Body> {
  // A store, not React's state, whose updates queue up behind dsh's own drawing.
  const [state] = useState(() => createValue<Remote<Body> & { path: string | undefined }>({ path }))
  const language = useLanguage()
  useEffect(() => {
    if (path === undefined) return undefined
    const scope = createScope(console.error)
    if (isUrgent) wishForState(scope, topic)
    follow<Body>(scope, path, topic, (reply) => {
      const last = state.get().path === path ? state.get().data : undefined
      state.set(
        reply.ok
          ? { path, data: reply }
          : { path, data: last, error: reply.error, unreachable: reply.unreachable },
      )
    })
    return () => void scope.close()
  }, [path, topic, isUrgent, language, state])
  const current = useValue(state)
  return current.path === path ? current : {}
}
