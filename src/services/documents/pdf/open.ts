import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { PDFDocumentProxy } from 'pdfjs-dist'
import { loadLibrary } from '../../../core/runtime/libraries.ts'

/** pdf.js would mend a file that is cut off or still being written, and pass over what is missing. */
export const isWholePdf = (bytes: Buffer): boolean => bytes.subarray(-4096).includes('%%EOF')

export const needsPassword = (error: unknown): boolean =>
  error instanceof Error && error.name === 'PasswordException'

export async function withPdf<Result>(
  bytes: Buffer,
  work: (pdf: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  const { getDocument } = await loadLibrary(() => import('pdfjs-dist/legacy/build/pdf.mjs'))
  const home = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))
  const folder = (name: string): string => `${join(home, name)}/`
  const task = getDocument({
    data: new Uint8Array(bytes),
    // The character maps are what turns the codes of a Chinese font that is not embedded into text.
    cMapUrl: folder('cmaps'),
    standardFontDataUrl: folder('standard_fonts'),
    // The decoders for scans.
    wasmUrl: folder('wasm'),
    verbosity: 0,
  })
  try {
    return await work(await task.promise)
  } finally {
    await task.destroy()
  }
}
