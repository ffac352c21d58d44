import type { ClientFeature } from '../../../client/features.ts'
import backgroundStyles from './backgrounds.css'
import barStyles from './bar.css'
import { PanelMount, StandIn } from './panel-mount.tsx'
import panelStyles from './panel.css'
import paneStyles from './panes.css'
import rowStyles from './rows.css'

export const lensClient: ClientFeature = {
  name: 'lens',
  start({ page }) {
    page.addStyles([panelStyles, backgroundStyles, barStyles, rowStyles, paneStyles].join(''))
    page.addAboveComposer('lens', 5, PanelMount)
    page.addBesideTitle('lens', StandIn)
  },
}
