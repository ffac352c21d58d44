import { createHash } from 'node:crypto'
import { isLibraryFailure } from '../../../core/runtime/libraries.ts'
import { TEXT_MAX_BYTES, Unreadable, type DocumentText, type Format } from './contract.ts'
import { excelLines } from './excel.ts'
import { pdfLines } from './pdf.ts'
import { slideLines } from './slides.ts'
import { odtLines, wordLines } from './word.ts'

const READERS = { word: wordLines, odt: odtLines, excel: excelLines, slides: slideLines, pdf: pdfLines }

export async function extractText(format: Format, bytes: Buffer): Promise<DocumentText> {
  try {
    const lines = await READERS[format](bytes)
    // A scan has no text, yet one scan is not another.
    if (lines.length === 0 && format === 'pdf') throw new Unreadable('no-text')
    const text = lines.map((line) => `${line}\n`).join('')
    if (text.length > TEXT_MAX_BYTES) throw new Unreadable('too-large')
    return { text }
  } catch (error) {
    if (isLibraryFailure(error)) throw error
    const omission = error instanceof Unreadable ? error.omission : 'damaged'
    return { omission, digest: createHash('sha1').update(bytes).digest('base64url') }
  }
}
