// Opens an image of any kind that we take. sharp reads neither HEIC nor BMP.

import { readFile } from 'node:fs/promises'
import sharp, { type Sharp } from 'sharp'
import { Refusal } from '../../../core/runtime/errors.ts'
import type { Size } from './geometry.ts'

const MEGAPIXELS_MAX = 100

export interface OpenImage {
  /** As it is shown, which is after any rotation. */
  size: Size
  pages: number
  page: (number: number) => Sharp
}

function refuseHuge({ width, height }: Size): void {
  if (Math.abs(width * height) <= MEGAPIXELS_MAX * 1e6) return
  throw new Refusal({
    en: `The picture is ${width}×${height} px, which is over ${MEGAPIXELS_MAX} megapixels.`,
    zh: `图片为 ${width}×${height} 像素，超过了 ${MEGAPIXELS_MAX * 100} 万像素的上限。`,
  })
}

const ofPixels = ({ width, height }: Size, rgba: Uint8Array | Uint8ClampedArray): OpenImage => ({
  size: { width, height },
  pages: 1,
  page: () => sharp(rgba, { raw: { width, height, channels: 4 } }),
})

async function openHeic(buffer: Buffer): Promise<OpenImage> {
  const images = await (await import('heic-decode')).default.all({ buffer })
  try {
    const [first] = images
    refuseHuge(first)
    return ofPixels(first, (await first.decode()).data)
  } finally {
    images.dispose()
  }
}

async function openBmp(bytes: Buffer): Promise<OpenImage> {
  refuseHuge({ width: bytes.readInt32LE(18), height: bytes.readInt32LE(22) })
  const { data, width, height } = (await import('bmp-ts')).decode(bytes, { toRGBA: true })
  // Most bitmaps leave their fourth byte at zero, and do not mean to be invisible.
  if (data.every((value, at) => at % 4 !== 3 || value === 0))
    for (let at = 3; at < data.length; at += 4) data[at] = 255
  return ofPixels({ width, height }, data)
}

/** `source` is a path or the file's bytes. */
export async function openImage(source: string | Buffer, mime: string): Promise<OpenImage> {
  const bytes = (): Promise<Buffer> =>
    typeof source === 'string' ? readFile(source) : Promise.resolve(source)
  if (mime.startsWith('image/hei')) return openHeic(await bytes())
  if (mime === 'image/bmp') return openBmp(await bytes())
  const { autoOrient: size, pages = 1 } = await sharp(source, { limitInputPixels: false }).metadata()
  refuseHuge(size)
  // Cameras and editors write many a harmless oddity, which sharp would refuse by default.
  return { size, pages, page: (page) => sharp(source, { page, autoOrient: true, failOn: 'error' }) }
}
