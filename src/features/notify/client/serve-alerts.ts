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
  const begin = trackStaleness(scope, sessions)
  const carriedOut = new Set<string>()
  let handled = new Set<string>()

  const standing = (sessionId: string): Answer => ({
    tab,
    showsSession: sessions.inView() === sessionId,
    focused: document.hasFocus() && document.visibilityState === 'visible',
    permitted: permission() === 'granted',
    canSound: navigator.userActivation?.hasBeenActive ?? true,
  })

  async function carryOut({ id, alert, ...action }: TabWork['duties'][number]): Promise<void> {
    const { sessionId } = alert
    const open = scope.guard(() => sessions.knows(sessionId) && sessions.reveal(sessionId))
    // The host hands an alert out again if this tab was too busy to report in time.
    if (carriedOut.has(action.alertId))
      return void (await request('/notify/report', 'POST', { id, shown: true }))
    carriedOut.add(action.alertId)
    if (action.chime) chime(scope, alert.tone === 'bad' ? 'cut-short' : alert.event)
    const stale = action.flash ? begin(alert) : scope.signal
    if (action.flash) flash(alert.title, () => sessions.inView() === sessionId, stale)
    const shown = action.notification
      ? await showNotification(alert, action.notification.silent, open, stale)
      : false
    await request('/notify/report', 'POST', { id, shown })
  }

  follow<TabWork>(scope, `/notify?tab=${tab}`, 'notify', (reply) => {
    if (!reply.ok) return
    const { calls, duties } = reply
    for (const { id, sessionId } of calls)
      if (!handled.has(id)) scope.run(() => request('/notify/answer', 'POST', { id, ...standing(sessionId) }))
    for (const action of duties) if (!handled.has(action.id)) scope.run(() => carryOut(action))
    handled = new Set([...calls, ...duties].map(({ id }) => id))
  })
}
