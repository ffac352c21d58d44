import { readFileSync, type Stats } from 'node:fs'
import { codeOf } from '../../../core/runtime/errors.ts'
import { isPasswordTable, isSecretFile } from '../../../core/secrets/secret-files.ts'
import { decodeText, encodingOf } from '../../../core/text/decode.ts'
import { isPlaceholder } from '../../../desktop/files.ts'
import {
  DOCUMENT_MAX_BYTES,
  formatOf,
  TEXT_MAX_BYTES,
  type DocumentText,
  type Format,
} from '../../documents/formats.ts'
import { isNotebook, readNotebook } from '../../documents/notebook.ts'
import type { Omission } from '../contract.ts'
import { hashOf, readingOfText, readingOfTraits, type Reading, type Version } from '../store/version.ts'

const UNOPENED = 'unopened '

/** The change time is in it because copying tools restore the modification time. */
export const stampOf = (stats: Stats): string => `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`

export const sizeIn = (stamp: string): number => Number(stamp.split(' ')[0])

export const mtimeIn = (stamp: string): number => Number(stamp.split(' ')[1])

export const hasSameSizeAndTime = (stamp: string, stats: Stats): boolean =>
  stamp.startsWith(`${stats.size} ${stats.mtimeMs} `)

/** A version that is known by its size and time alone. */
export const isUnopened = ({ hash }: Version): boolean => hash.startsWith(UNOPENED)

export const unopened = (stats: Stats, omission: Omission): Reading => ({
  hash: `${UNOPENED}${stats.size} ${stats.mtimeMs}`,
  omission,
})

function readingOfNotebook(bytes: Buffer): Reading {
  const notebook = readNotebook(new TextDecoder().decode(bytes))
  if (!notebook) return { hash: hashOf(bytes), omission: 'damaged' }
  return notebook.text.length > TEXT_MAX_BYTES
    ? { hash: hashOf(notebook.text), omission: 'too-large' }
    : readingOfTraits(notebook)
}

/** A change of encoding or of line ends alone gives the same reading. */
export function readingOfBytes(bytes: Buffer, path: string): Reading {
  if (isNotebook(path) && bytes.length > 0) return readingOfNotebook(bytes)
  const encoding = encodingOf(bytes)
  if (encoding === null) return { hash: hashOf(bytes), omission: 'binary' }
  if (bytes.length > TEXT_MAX_BYTES) return { hash: hashOf(bytes), omission: 'too-large' }
  const text = decodeText(bytes, encoding)
  if (isPasswordTable(text)) return { hash: hashOf(text), omission: 'passwords' }
  return readingOfText(text === '' || text.endsWith('\n') ? text : `${text}\n`)
}

export function readingOfDocument(document: DocumentText, stats: Stats): Reading {
  if ('text' in document) return { ...readingOfTraits(document), isMasked: true }
  return document.digest
    ? { hash: document.digest, omission: document.omission }
    : unopened(stats, document.omission)
}

/**
 * A reading, or the format of a document that has yet to be parsed; undefined when the file has just gone.
 * A file too large for a diff is still opened, to tell a touch from a change, if `mayOpenLarge` agrees.
 */
export function readFile(
  path: string,
  stats: Stats,
  mayOpenLarge: (bytes: number) => boolean,
): Reading | Format | undefined {
  if (isSecretFile(path)) return unopened(stats, 'secret')
  if (isPlaceholder(path, stats)) return unopened(stats, 'in-the-cloud')
  if (stats.size > DOCUMENT_MAX_BYTES) return unopened(stats, 'too-large')
  const format = stats.size > 0 && formatOf(path)
  if (format) return format
  if (stats.size > TEXT_MAX_BYTES && !mayOpenLarge(stats.size)) return unopened(stats, 'too-large')
  try {
    return readingOfBytes(readFileSync(path), path)
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? undefined : unopened(stats, 'unreadable')
  }
}
