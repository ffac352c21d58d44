// Digests of what a document holds, by which a change is noticed and named even where the text does not show it.

import { createHash } from 'node:crypto'
import type { UnseenChange } from '../workspace/contract.ts'

export interface Traits {
  /** The text, before secrets are masked and without the values that formulas gave. */
  content: string
  pictures?: string
  /** Macros, and files inside the document. */
  embedded?: string
  /** Of a notebook's cells. */
  outputs?: string
  /** The formatting that every program saves alike. */
  formatting?: string
  /** Other formatting and settings, as `program` writes them. */
  details?: string
  /** Of places and sizes, in about millimetres. It is no digest, since a save rounds them anew. */
  lengths?: number
  program?: string
}

const DIGEST_CHARS = 16
const LENGTHS_DRIFT_MAX = 1

export function createDigest(): { add: (part: string | Uint8Array) => void; finish: () => string } {
  const hash = createHash('sha1')
  return {
    add: (part) => void hash.update(part),
    finish: () => hash.digest('base64url').slice(0, DIGEST_CHARS),
  }
}

export function digestOf(content: string | Uint8Array): string {
  const digest = createDigest()
  digest.add(content)
  return digest.finish()
}

/** Of how a text is formatted, wherever a program has split it into runs. */
export function createLookDigest(): { add: (text: string, look: string) => void; finish: () => string } {
  const digest = createDigest()
  let lastLook = ''
  return {
    finish: digest.finish,
    add(text, look) {
      const visible = text.replace(/\s+/g, '')
      if (!visible) return
      digest.add(look === lastLook ? visible : look + visible)
      lastLook = look
    },
  }
}

/** Of things whose order and number of copies a save may change. */
export const digestOfSet = (digests: Iterable<string>): string =>
  digestOf([...new Set(digests)].sort().join())

/** How two versions differ apart from their text, the most telling first. */
export function unseenChanges(before: Traits, after: Traits): UnseenChange[] {
  const differs = (trait: keyof Traits): boolean => before[trait] !== after[trait]
  const isOneProgram = !differs('program')
  const changes: Record<UnseenChange, boolean> = {
    pictures: differs('pictures'),
    outputs: differs('outputs'),
    embedded: isOneProgram && differs('embedded'),
    formatting: differs('formatting'),
    layout:
      isOneProgram &&
      (differs('details') || Math.abs((before.lengths ?? 0) - (after.lengths ?? 0)) > LENGTHS_DRIFT_MAX),
    'other-program': !isOneProgram && after.formatting === undefined,
  }
  return (Object.keys(changes) as UnseenChange[]).filter((change) => changes[change])
}

/** True also for a file that another program has saved in its own way. */
export const isSameDocument = (before: Traits, after: Traits): boolean =>
  before.content === after.content && unseenChanges(before, after).length === 0
