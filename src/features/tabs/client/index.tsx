import type { ClientFeature } from '../../../client/features.ts'
import { followAddress } from './address.ts'
import { NewTab } from './new-tab.tsx'
import { claimOwnSession } from './own-session.ts'
import { stayOutOfPageCache } from './page-cache.ts'
import { Problem, problem } from './problem.tsx'
import { Share } from './share.tsx'
import styles from './tabs.css'

export const tabsClient: ClientFeature = {
  name: 'tabs',
  start({ scope, page }) {
    // The desktop app has neither tabs nor an address.
    if (!location.protocol.startsWith('http')) return
    stayOutOfPageCache(scope)
    page.addStyles(styles)
    page.addBesideTitle('tabs', Share)
    page.withSessions((sessions) => {
      followAddress(scope, sessions, claimOwnSession(scope, sessions), problem.set)
      page.addToSidebar('tabs', ({ wide }) => (
        <>
          <NewTab wide={wide} workspaces={sessions.workspaces} />
          <Problem />
        </>
      ))
    })
  },
}
