import { bridge } from './bridge/index.ts'
import { documents } from './documents/index.ts'
import type { Feature } from './feature.ts'
import { inbox } from './inbox/index.ts'
import { lens } from './lens/index.ts'
import { lessons } from './lessons/index.ts'
import { media } from './media/index.ts'
import { notes } from './notes/index.ts'
import { notify } from './notify/index.ts'
import { persona } from './persona/index.ts'
import { relay } from './relay/index.ts'
import { review } from './review/index.ts'
import { screen } from './screen/index.ts'
import { tabs } from './tabs/index.ts'
import { trail } from './trail/index.ts'
import { vision } from './vision/index.ts'

/** In the order of the settings page. */
export const FEATURES: readonly Feature[] = [
  trail,
  documents,
  lens,
  review,
  lessons,
  inbox,
  notify,
  vision,
  notes,
  tabs,
  media,
  relay,
  persona,
  bridge,
  screen,
]
