import type { ClientFeature } from '../../../client/features.ts'
import { ReviewDialog } from './dialog.tsx'
import styles from './review.css'
import { PaneAction, ResultButtons, TurnRow } from './turn-row.tsx'

export const reviewClient: ClientFeature = {
  name: 'review',
  start({ page }) {
    page.addStyles(styles)
    page.addAtTurnEnd('review', TurnRow)
    page.addAfterResult('review', ResultButtons)
    page.addReviewAction('review', PaneAction)
    page.addOverlay('review', ReviewDialog)
  },
}
