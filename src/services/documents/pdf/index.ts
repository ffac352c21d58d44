import type { PDFDocumentProxy } from 'pdfjs-dist'
import { TEXT_MAX_BYTES, Unreadable, type Extract } from '../formats.ts'
import { section } from '../markup.ts'
import { digestOf, digestOfSet } from '../traits.ts'
import { annotationLines, type Annotation } from './annotations.ts'
import { linesOfPage } from './lines.ts'
import { isWholePdf, needsPassword, withPdf } from './open.ts'

const DICTIONARY_MAX_BYTES = 4000
/** Dates, tables of objects and fonts, which a save writes anew. */
const REWRITTEN = /\/(?:Metadata|XRef|ObjStm|Length1|Type1C|CIDFontType0C)\b/

/** Digests of the pictures and of all that is drawn, as they are stored. Decoding them would take far longer than the text. */
function streamsIn(bytes: Buffer): { pictures: string[]; drawn: string[] } {
  const [pictures, drawn] = [[] as string[], [] as string[]]
  for (let from = 0; ;) {
    const start = bytes.indexOf('stream', from)
    const end = start < 0 ? -1 : bytes.indexOf('endstream', start)
    if (end < 0) return { pictures, drawn }
    const lead = bytes.toString('latin1', Math.max(from, start - DICTIONARY_MAX_BYTES), start)
    const dictionary = lead.slice(lead.lastIndexOf(' obj') + 1)
    const digest = digestOf(bytes.toString('latin1', start + 'stream'.length, end).trim())
    if (/\/Subtype\s*\/Image\b/.test(dictionary)) pictures.push(digest)
    else if (!REWRITTEN.test(dictionary)) drawn.push(digest)
    from = end + 'endstream'.length
  }
}

async function extractOf(pdf: PDFDocumentProxy, bytes: Buffer): Promise<Extract> {
  const [pages, layouts] = [[] as string[][], [] as string[]]
  let size = 0
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number)
    const lines = linesOfPage((await page.getTextContent()).items.filter((item) => 'str' in item))
    const annotations = (await page.getAnnotations()) as Annotation[]
    const texts = [
      ...lines.map(({ text }) => text),
      ...annotations.flatMap((each) => annotationLines(each, lines)),
    ]
    if ((size += texts.join().length) > TEXT_MAX_BYTES) throw new Unreadable('too-large')
    pages.push(section(`Page ${number}`, texts))
    const marks = annotations.filter(({ subtype }) => subtype !== 'Popup')
    layouts.push(
      JSON.stringify([page.rotate, page.view, marks.map(({ rect, color, url }) => [rect, color, url])]),
    )
    page.cleanup()
  }
  // A scan has no text, yet one scan is not another.
  if (size === 0) throw new Unreadable('no-text')
  const bookmarks = ((await pdf.getOutline()) ?? []).map(({ title, items }) => title + items.length)
  const { pictures, drawn } = streamsIn(bytes)
  const { Producer: producer = '' } = (await pdf.getMetadata()).info as { Producer?: string }
  return {
    lines: pages.flat(),
    traits: {
      pictures: digestOfSet(pictures),
      details: digestOfSet([...drawn, layouts.join(), ...bookmarks]),
      program: digestOf(producer),
    },
  }
}

export async function readPdf(bytes: Buffer): Promise<Extract> {
  if (!isWholePdf(bytes)) throw new Unreadable('damaged')
  try {
    return await withPdf(bytes, (pdf) => extractOf(pdf, bytes))
  } catch (error) {
    throw needsPassword(error) ? new Unreadable('encrypted') : error
  }
}
