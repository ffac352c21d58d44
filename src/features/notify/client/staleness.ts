import type { PageSessions } from '../../../client/dsh/sessions.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Alert } from '../../../services/alerts/contract.ts'

interface Ending {
  sessionId: string
  /** What the agent itself has said is outdated by nothing, so it stays until it has been seen. */
  isSeen: boolean
}

/**
 * Returns the function that begins an alert. Its signal aborts when its session has a newer alert, or the person
 * looks at it, in any tab of this browser.
 */
export function trackStaleness(scope: Scope, sessions: PageSessions): (alert: Alert) => AbortSignal {
  const standing = new Map<AbortController, Alert>()
  const channel = new BroadcastChannel('tandem-alerts')
  scope.defer(() => channel.close())

  function end({ sessionId, isSeen }: Ending): void {
    for (const [stale, alert] of standing)
      if (alert.sessionId === sessionId && (isSeen || alert.event !== 'message') && standing.delete(stale))
        stale.abort()
  }

  function endEverywhere(ending: Ending): void {
    end(ending)
    channel.postMessage(ending)
  }

  let watched: string | undefined
  function look(): void {
    const now = document.hasFocus() ? sessions.inView() : undefined
    if (now !== undefined && now !== watched) endEverywhere({ sessionId: now, isSeen: true })
    watched = now
  }

  channel.addEventListener(
    'message',
    scope.guard(({ data }) => end(data as Ending)),
  )
  for (const type of ['focus', 'blur']) addEventListener(type, scope.guard(look), { signal: scope.signal })
  sessions.onChange(look)

  return (alert) => {
    if (alert.event !== 'message') endEverywhere({ sessionId: alert.sessionId, isSeen: false })
    const stale = new AbortController()
    standing.set(stale, alert)
    return stale.signal
  }
}
