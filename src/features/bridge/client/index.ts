import type { ClientFeature } from '../../../client/features.ts'
import styles from './bridge.css'
import { Corner } from './corner.tsx'
import { SessionPicker } from './picker.tsx'

const PICKER = { feature: 'bridge', key: 'session', Content: SessionPicker }

export const bridgeClient: ClientFeature = {
  name: 'bridge',
  start({ page }) {
    page.addStyles(styles)
    page.addToCorner('bridge', 2, Corner)
    page.addToSettings(PICKER)
  },
  standBy: ({ page }) => page.addToSettings(PICKER),
}
