import type { ClientFeature } from '../../../client/features.ts'
import { serveAlerts } from './serve-alerts.ts'
import styles from './settings.css'
import { Trial } from './trial.tsx'
import { WebhookList } from './webhook-list.tsx'

export const notifyClient: ClientFeature = {
  name: 'notify',
  start({ scope, page }) {
    page.addStyles(styles)
    page.addToSettings({ feature: 'notify', Content: Trial })
    page.addToSettings({ feature: 'notify', key: 'webhooks', Content: WebhookList })
    page.withSessions((sessions) => serveAlerts(scope, sessions))
  },
}
