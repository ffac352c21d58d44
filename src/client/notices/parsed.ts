import type { Localized } from '../../core/text/language.ts'

/** One thing that the model was told: a file's change, a note, a lesson, a picture's description. */
export interface NoticeItem {
  tag?: Localized | undefined
  title?: string | undefined
  aside?: Localized | undefined
  quote?: string | undefined
  text?: Localized | undefined
  diff?: string | undefined
}

export interface SentImage {
  id: string
  name: string
  hasFailed: boolean
}

/** A notice as it is shown to a person. */
export interface ParsedNotice {
  /** For the folded line, such as "2 edits". */
  label: Localized
  items: NoticeItem[]
  images?: SentImage[]
}
