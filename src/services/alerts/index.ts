// Sends an alert to the browser, the desktop and the phone.

import type { Presence } from '../presence/index.ts'
import { sharedService, type ServiceUser } from '../shared.ts'
import { watchAttention, type Attention } from './attention.ts'
import { createDispatcher, type Dispatcher, type DispatcherOptions } from './dispatcher.ts'
import { connectTabs, type Tabs } from './tabs.ts'

export interface Alerts {
  dispatcher: Dispatcher
  attention: Attention
  tabs: Tabs
}

interface AlertOptions extends Pick<DispatcherOptions, 'dataDir' | 'settings' | 'language'> {
  presence: Presence
  /** Tells open pages that there is work for them. */
  announce: () => void
  hasListeners: () => boolean
}

export const createAlerts = (options: AlertOptions): ((user: ServiceUser) => Alerts) =>
  sharedService((self) => {
    const tabs = connectTabs(self.scope, options.announce, options.hasListeners)
    const attention = watchAttention({ ...self, ...options, tabs })
    return { tabs, attention, dispatcher: createDispatcher({ ...self, ...options, tabs, attention }) }
  })
