import type { ComponentType } from 'react'
import { createValue } from '../value.ts'

export interface PartProps {
  values: Record<string, unknown>
  /** For the control of one setting: the id that its label points to, and that label. */
  field: { id: string; label: string }
}

/** Something that a running feature draws in its own card on the settings page. */
export interface SettingsPart {
  feature: string
  /** The setting whose control it replaces. Without one, it stands above the options. */
  key?: string
  Content: ComponentType<PartProps>
}

export const settingsParts = createValue<readonly SettingsPart[]>([])
