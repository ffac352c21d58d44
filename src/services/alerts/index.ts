// Sends an alert to the browser, the desktop and the phone.

import { sharedService, type ServiceUser } from '../shared.ts'
import { createDispatcher, type Dispatcher, type DispatcherOptions } from './dispatcher.ts'
import { connectTabs, type Tabs } from './tabs.ts'

export interface Alerts {
  dispatcher: Dispatcher
  tabs: Tabs
}

interface AlertOptions extends Pick<DispatcherOptions, 'dataDir' | 'settings' | 'presence'> {
  /** Tells open pages that there is work for them. */
  announce: () => void
  hasListeners: () => boolean
}

export const createAlerts = ({
  announce,
  hasListeners,
  ...options
}: AlertOptions): ((user: ServiceUser) => Alerts) =>
  sharedService((self) => {
    const tabs = connectTabs(self.scope, announce, hasListeners)
    return { tabs, dispatcher: createDispatcher({ ...self, ...options, tabs }) }
  })
