// Shared with the browser.

import type { Localized } from '../../core/text/language.ts'

export interface ShownQuestion {
  id: string
  question: string
  detail: string
  options: { label: string; description: string }[]
  multiSelect: boolean
  /** The label of the option that grants something, as a plan's review has one. */
  grantedBy?: string | undefined
}

/** What is being asked. Its texts are redacted and bounded. `command` is a shell command, or a tool's arguments. */
export type ShownAsk<Reason = Localized> = {
  /** False if anything had to be cut, masked or escaped, or if what would run is not known. */
  isWhole: boolean
} & (
  | { kind: 'approval'; tool: string; reason: Reason; command: string }
  | { kind: 'question'; questions: ShownQuestion[] }
)

/** A request as a page gets it. */
export type RequestView = ShownAsk<string> & {
  id: string
  session: string
  since: number
}

export const CUSTOM_MAX_CHARS = 4000
