import { createHash } from 'node:crypto'
import type { Traits } from '../../documents/traits.ts'
import type { Omission } from '../contract.ts'

/** What a path held at one moment. Its text, if kept, is stored under `hash`. */
export interface Version {
  /** Of the text a person sees, or else of whatever can be known without it. */
  hash: string
  /** The file system's name for the file or folder, which survives a rename. */
  id?: string
  /** Set when there is no text. */
  omission?: Omission
  /** For a file that cannot be read just now: the hash of its last text, which the next one is compared with. */
  basis?: string
  /** For a document: those of its text, or of `basis`. Format 1 has none. */
  traits?: Traits | undefined
  folder?: true
}

/** A version just read, with its text in hand. */
export interface Reading extends Version {
  text?: string
  /** The secrets in the text are masked already. */
  isMasked?: true
}

export const hashOf = (content: string | Uint8Array): string =>
  createHash('sha1').update(content).digest('base64url')

export const readingOfText = (text: string): Reading => ({ hash: hashOf(text), text })

export const readingOfTraits = ({ text, traits }: { text: string; traits: Traits }): Reading => ({
  hash: hashOf(JSON.stringify(traits)),
  text,
  traits,
})

export const EMPTY_HASH = hashOf('')

export const FOLDER: Version = { hash: 'folder', folder: true }

/** Stands for a file that changed before its baseline was taken. */
export const UNSEEN: Version = { hash: 'unseen', omission: 'no-earlier-text' }
