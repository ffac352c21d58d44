import { createHash } from 'node:crypto'
import { isLibraryFailure } from '../../core/runtime/libraries.ts'
import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { TEXT_MAX_BYTES, Unreadable, type DocumentText, type Format } from './formats.ts'
import { readExcel } from './office/excel.ts'
import { readOdt } from './office/odt.ts'
import { readSlides } from './office/slides.ts'
import { readWord } from './office/word.ts'
import { readPdf } from './pdf/index.ts'
import { withMaskedTables } from './tables/secret-cells.ts'
import { digestOf } from './traits.ts'

const READERS = { word: readWord, odt: readOdt, excel: readExcel, slides: readSlides, pdf: readPdf }

export async function extractText(format: Format, bytes: Buffer): Promise<DocumentText> {
  try {
    const { lines, traits } = await READERS[format](bytes)
    const text = lines.map((line) => `${line}\n`).join('')
    if (format !== 'excel' && text.length > TEXT_MAX_BYTES) throw new Unreadable('too-large')
    return {
      text: maskSecrets(format === 'excel' ? text : withMaskedTables(text)),
      traits: { ...traits, content: traits.content ?? digestOf(text) },
    }
  } catch (error) {
    if (isLibraryFailure(error)) throw error
    const omission = error instanceof Unreadable ? error.omission : 'damaged'
    return { omission, digest: createHash('sha1').update(bytes).digest('base64url') }
  }
}
