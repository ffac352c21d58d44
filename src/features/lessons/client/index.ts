import type { ClientFeature } from '../../../client/features.ts'
import styles from './list.css'
import { LessonList } from './list.tsx'
import { Offer } from './offer.tsx'

const BULB = 'M5.4 12.5h3.2M5.3 10.2c0-1.6-2.1-2.3-2.1-4.9a3.8 3.8 0 0 1 7.6 0c0 2.6-2.1 3.3-2.1 4.9z'

export const lessonsClient: ClientFeature = {
  name: 'lessons',
  start({ page }) {
    page.addStyles(styles)
    page.addAboveComposer('rule', 2, Offer)
    page.addPane({ id: 'lessons', label: { en: 'Lessons', zh: '经验' }, icon: BULB, Content: LessonList })
  },
}
