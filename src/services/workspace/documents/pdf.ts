import type { PDFDocumentProxy } from 'pdfjs-dist'
import { TEXT_MAX_BYTES, Unreadable } from './contract.ts'
import { isWholePdf, needsPassword, withPdf } from './open-pdf.ts'
import { section } from './paragraphs.ts'

async function linesOf(pdf: PDFDocumentProxy): Promise<string[]> {
  const pages: string[][] = []
  let size = 0
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent()
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
    if ((size += text.length) > TEXT_MAX_BYTES) throw new Unreadable('too-large')
    pages.push(
      section(
        `Page ${number}`,
        text.split('\n').filter((line) => line.trim()),
      ),
    )
  }
  return pages.flat()
}

export async function pdfLines(bytes: Buffer): Promise<string[]> {
  if (!isWholePdf(bytes)) throw new Unreadable('damaged')
  try {
    return await withPdf(bytes, linesOf)
  } catch (error) {
    throw needsPassword(error) ? new Unreadable('encrypted') : error
  }
}
