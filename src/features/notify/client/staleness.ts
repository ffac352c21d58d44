import type { PageSessions } from '../../../client/dsh/sessions.ts'
import type { Scope } from '../../../core/runtime/scope.ts'

/**
 * Returns the function that begins an alert for a session. Its signal aborts when that session has a
 * newer alert, or the person looks at it, in any tab of this browser.
 */
export function trackStaleness(scope: Scope, sessions: PageSessions): (sessionId: string) => AbortSignal {
  const standing = new Map<string, AbortController>()
  const channel = new BroadcastChannel('tandem-alerts')
  scope.defer(() => channel.close())

  function end(sessionId: string): void {
    standing.get(sessionId)?.abort()
    standing.delete(sessionId)
  }

  function endEverywhere(sessionId: string): void {
    end(sessionId)
    channel.postMessage(sessionId)
  }

  let watched: string | undefined
  function look(): void {
    const now = document.hasFocus() ? sessions.inView() : undefined
    if (now !== undefined && now !== watched) endEverywhere(now)
    watched = now
  }

  channel.addEventListener(
    'message',
    scope.guard(({ data }) => end(String(data))),
  )
  for (const type of ['focus', 'blur']) addEventListener(type, scope.guard(look), { signal: scope.signal })
  sessions.onChange(look)

  return (sessionId) => {
    endEverywhere(sessionId)
    const alert = new AbortController()
    standing.set(sessionId, alert)
    return alert.signal
  }
}
