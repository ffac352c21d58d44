import type { PageSessions } from '../../../client/dsh/sessions.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Alert } from '../../../services/alerts/contract.ts'

interface Ending {
  sessionId: string
  /** What the agent itself has said is outdated by nothing, so it stays until it has been seen. */
  isSeen: boolean
}

interface Staleness {
  /** The signal aborts when the alert's session has a newer one, or the person looks at it, in any tab of this browser. */
  begin: (id: string, alert: Alert) => AbortSignal
  /** Ends the alerts of all requests but these. */
  endAnswered: (waiting: string[]) => void
}

export function trackStaleness(scope: Scope, sessions: PageSessions): Staleness {
  const standing = new Map<AbortController, Alert & { id: string }>()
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

  return {
    begin(id, alert) {
      if (alert.event !== 'message') endEverywhere({ sessionId: alert.sessionId, isSeen: false })
      const stale = new AbortController()
      standing.set(stale, { ...alert, id })
      return stale.signal
    },
    endAnswered(waiting) {
      for (const [stale, { id, event }] of standing)
        if (event === 'needs-you' && !waiting.includes(id) && standing.delete(stale)) stale.abort()
    },
  }
}
