import iconv from 'iconv-lite'
import { detect } from 'jschardet'

const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16le', 'utf-16be', 'gb18030', 'windows-1252']

/** Null for bytes that are no text. */
export const encodingOf = (bytes: Buffer): string | null =>
  detect(bytes, { detectEncodings: ENCODINGS }).encoding

export const decodeText = (bytes: Buffer, encoding = encodingOf(bytes)): string =>
  iconv.decode(bytes, encoding?.replace(/-sig$/i, '') ?? 'utf-8').replace(/\r\n?/g, '\n')
