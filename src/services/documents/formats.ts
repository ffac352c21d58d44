import { extname } from 'node:path'
import type { Omission } from '../workspace/contract.ts'
import type { Traits } from './traits.ts'

export const DOCUMENT_MAX_BYTES = 30 * 1024 * 1024
/** Of the parts that hold text. */
export const UNPACKED_MAX_BYTES = 50 * 1024 * 1024
export const TEXT_MAX_BYTES = 2 * 1024 * 1024
export const WORKBOOK_TEXT_MAX_BYTES = 16 * 1024 * 1024
/** How many documents are read at once, each in a process of its own. */
export const READERS_MAX = 3

const FORMATS = {
  docx: 'word',
  docm: 'word',
  dotx: 'word',
  xlsx: 'excel',
  xlsm: 'excel',
  pptx: 'slides',
  odt: 'odt',
  pdf: 'pdf',
} as const

export type Format = (typeof FORMATS)[keyof typeof FORMATS]

export function formatOf(path: string): Format | undefined {
  const extension = extname(path).slice(1).toLowerCase()
  return Object.hasOwn(FORMATS, extension) ? FORMATS[extension as keyof typeof FORMATS] : undefined
}

/** What a format's reader finds. */
export interface Extract {
  lines: string[]
  /** Without `content`, the lines are the content. */
  traits: Partial<Traits>
}

/** The text a person sees in a document, with secrets masked, or why there is none. `digest` then tells one state from another. */
export type DocumentText = { text: string; traits: Traits } | { omission: Omission; digest?: string }

/** Thrown by a format's reader when it knows the reason. Any other throw means a damaged file. */
export class Unreadable extends Error {
  readonly omission: Omission

  constructor(omission: Omission) {
    super(omission)
    this.omission = omission
  }
}
