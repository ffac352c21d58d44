import type { Page } from '../../../client/dsh/page.tsx'
import type { ClientFeature } from '../../../client/features.ts'
import { isGlance, readGlance } from '../answer.ts'
import { Indicator } from './indicator.tsx'
import { LookReply } from './look-reply.tsx'
import { DisplayPicker, Overview } from './overview.tsx'
import styles from './screen.css'

function addLasting({ page }: { page: Page }): void {
  page.addStyles(styles)
  page.addToSettings({ feature: 'screen', Content: Overview })
  page.addToSettings({ feature: 'screen', key: 'display', Content: DisplayPicker })
  page.addUnderReplies('look', (text) => (isGlance(text) ? readGlance(text) : undefined), LookReply)
}

export const screenClient: ClientFeature = {
  name: 'screen',
  start({ page }) {
    addLasting({ page })
    page.addToCorner('screen', 1, Indicator)
  },
  standBy: addLasting,
}
