import type { Words } from '../../core/language.ts'

/** One thing that the model was told: a file's change, a note, a lesson, a picture's description. */
export interface Item {
  tag?: Words | undefined
  title?: string | undefined
  aside?: Words | undefined
  quote?: string | undefined
  text?: Words | undefined
  diff?: string | undefined
}

/** A notice as it is shown to a person. */
export interface Reading {
  /** For the folded line, such as "2 edits". */
  label: Words
  items: Item[]
}
