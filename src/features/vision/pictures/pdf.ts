import { readFile } from 'node:fs/promises'
import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist'
import sharp, { type Sharp } from 'sharp'
import { Refusal } from '../../../core/runtime/errors.ts'
import { countOf } from '../../../core/text/language.ts'
import { isWholePdf, needsPassword, withPdf } from '../../../services/documents/pdf/open.ts'
import type { Portion, Prepared } from './contract.ts'
import { boxOf, isElongated, type Size } from './geometry.ts'
import { damaged, pagesToShow, refuseLargerThan } from './limits.ts'
import { cutEach } from './raster.ts'

const FILE_MAX_MB = 100
/** In sides of a picture: more than the tiles of one call can show. */
const LENGTH_MAX = 13

interface CanvasFactory {
  create: (width: number, height: number) => { canvas: HTMLCanvasElement; context: CanvasRenderingContext2D }
}

/** The factor at which a page, or a part of one, fills a picture, or tiles if it is long. */
function zoomFor({ width, height }: Size, maxSide: number): number {
  const [long, short] = [Math.max(width, height), Math.min(width, height)]
  return isElongated({ width, height })
    ? Math.min(maxSide / short, (LENGTH_MAX * maxSide) / long)
    : maxSide / long
}

const times = ({ width, height }: Size, factor: number): Size => ({
  width: Math.max(1, Math.round(width * factor)),
  height: Math.max(1, Math.round(height * factor)),
})

/** A region's pixels are those of the whole page as it is sent. It is drawn anew, so it gains detail. */
async function draw(
  pdf: PDFDocumentProxy,
  page: PDFPageProxy,
  { region, maxSide }: Portion,
): Promise<{ image: Sharp; size: Size; whole: Size }> {
  const points = page.getViewport({ scale: 1 })
  const whole = times(points, zoomFor(points, maxSide))
  const box = boxOf(region, whole)
  // A strip is one line of text, which needs no tiles.
  const closer = region ? Math.max(1, maxSide / Math.max(box.width, box.height)) : 1
  const size = times(box, closer)
  const scale = zoomFor(points, maxSide) * closer
  const viewport = page.getViewport({ scale, offsetX: -box.left * closer, offsetY: -box.top * closer })
  const { canvas, context } = (pdf.canvasFactory as CanvasFactory).create(size.width, size.height)
  await page.render({ canvas, viewport }).promise
  const { data } = context.getImageData(0, 0, size.width, size.height)
  return { image: sharp(data, { raw: { ...size, channels: 4 } }).removeAlpha(), size, whole }
}

async function preparePages(pdf: PDFDocumentProxy, portion: Portion): Promise<Prepared> {
  const { numPages: count } = pdf
  const { pages, shown } = pagesToShow(portion, count, 'PDF')
  const sizes = new Set<string>()
  const { pictures, remark } = await cutEach(pages, portion, async (number) => {
    const { image, size, whole } = await draw(pdf, await pdf.getPage(number), portion)
    sizes.add(`${whole.width}×${whole.height}`)
    return { image, size, label: `page ${number}` }
  })
  return {
    pictures,
    about: `PDF, ${countOf(count, 'page')} of ${[...sizes].join(' or ')} px${shown}${remark}`,
  }
}

export async function preparePdf(portion: Portion): Promise<Prepared> {
  await refuseLargerThan(FILE_MAX_MB, portion.path)
  const bytes = await readFile(portion.path)
  if (!isWholePdf(bytes)) throw damaged()
  try {
    return await withPdf(bytes, (pdf) => preparePages(pdf, portion))
  } catch (error) {
    if (!needsPassword(error)) throw error
    throw new Refusal({
      en: 'The PDF is encrypted. Save a copy without its password.',
      zh: '这份 PDF 已加密，请另存一份不带密码的副本。',
    })
  }
}
