import type { PageSessions } from '../../../client/dsh/sessions.ts'
import { follow } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Answer, TabWork } from '../../../services/alerts/contract.ts'
import { chime } from './chime.ts'
import { createFlasher } from './flash.ts'
import { permission, showNotification } from './notification.ts'
import { trackStaleness } from './staleness.ts'

/** Answers the host's polls, and does this tab's part in each alert. */
export function serveAlerts(scope: Scope, sessions: PageSessions): void {
  const tab = crypto.getRandomValues(new Uint32Array(2)).join('-')
  const flash = createFlasher(scope)
  const { begin, endAnswered } = trackStaleness(scope, sessions)
  const carriedOut = new Set<string>()
  let handled = new Set<string>()

  const standing = (sessionId: string): Answer => ({
    tab,
    showsSession: sessions.inView() === sessionId,
    focused: document.hasFocus() && document.visibilityState === 'visible',
    permitted: permission() === 'granted',
    canSound: navigator.userActivation?.hasBeenActive ?? true,
  })

  /** Says whether a notification was shown. */
  async function carryOut({ alertId, alert, ...action }: TabWork['duties'][number]): Promise<boolean> {
    const { sessionId } = alert
    const open = scope.guard(() => sessions.knows(sessionId) && sessions.reveal(sessionId))
    // The host hands an alert out again if this tab was too busy to report in time.
    if (carriedOut.has(alertId)) return true
    carriedOut.add(alertId)
    if (action.chime) chime(scope, alert.tone === 'bad' ? 'cut-short' : alert.event)
    const stale = action.flash ? begin(alertId, alert) : scope.signal
    if (action.flash) flash(alert.title, () => sessions.inView() === sessionId, stale)
    return action.notification ? showNotification(alert, action.notification.silent, open, stale) : false
  }

  follow<TabWork>(scope, `/notify?tab=${tab}`, 'notify', (reply) => {
    if (!reply.ok) return
    const { calls, duties, waiting } = reply
    for (const { id, sessionId } of calls)
      if (!handled.has(id)) scope.run(() => request('/notify/answer', 'POST', { id, ...standing(sessionId) }))
    for (const action of duties)
      if (!handled.has(action.id))
        scope.run(async () =>
          request('/notify/report', 'POST', { id: action.id, shown: await carryOut(action) }),
        )
    endAnswered(waiting)
    handled = new Set([...calls, ...duties].map(({ id }) => id))
  })
}
