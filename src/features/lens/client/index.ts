import type { ClientFeature } from '../../../client/features.ts'
import { hasPanel } from '../../../client/panes.tsx'
import backgroundStyles from './backgrounds.css'
import barStyles from './bar.css'
import { PanelMount, StandIn } from './panel-mount.tsx'
import panelStyles from './panel.css'
import paneStyles from './panes.css'
import { startsCollapsed } from './placement.ts'
import rowStyles from './rows.css'

export const lensClient: ClientFeature = {
  name: 'lens',
  start({ scope, page }) {
    page.addStyles([panelStyles, backgroundStyles, barStyles, rowStyles, paneStyles].join(''))
    page.ifHostSumsUpTurns(() => startsCollapsed.set(true))
    hasPanel.set(true)
    scope.defer(() => hasPanel.set(false))
    page.addAboveComposer('lens', 5, PanelMount)
    page.addBesideTitle('lens', StandIn)
  },
}
