import type { ClientFeature } from '../../../client/features.ts'
import { serveAlerts } from './serve-alerts.ts'
import styles from './settings.css'
import { Trial } from './trial.tsx'
import { WebhookList } from './webhook-list.tsx'

const WEBHOOKS = { feature: 'notify', key: 'webhooks', Content: WebhookList }

export const notifyClient: ClientFeature = {
  name: 'notify',
  start({ scope, page }) {
    page.addStyles(styles)
    page.addToSettings({ feature: 'notify', Content: Trial })
    page.addToSettings(WEBHOOKS)
    page.withSessions((sessions) => serveAlerts(scope, sessions))
  },
  standBy({ page }) {
    page.addStyles(styles)
    page.addToSettings(WEBHOOKS)
  },
}
