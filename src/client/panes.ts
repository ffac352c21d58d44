import type { ComponentType } from 'react'
import type { Localized } from '../core/text/language.ts'
import { createValue } from './value.ts'

/** A view that the progress panel opens in place of its rows. */
export interface Pane {
  id: string
  label: Localized
  /** An outline on a 14 by 14 grid, as SVG path data. */
  icon: string
  Content: ComponentType<{ sessionId: string }>
}

/** What other features have added to the panel. */
export const addedPanes = createValue<readonly Pane[]>([])
