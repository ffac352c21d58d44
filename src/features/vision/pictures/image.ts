import sharp from 'sharp'
import { Refusal } from '../../../core/runtime/errors.ts'
import type { Portion, Prepared } from './contract.ts'
import { boxOf } from './geometry.ts'
import { refuseLargerThan, refuseOver, spread } from './limits.ts'
import { cutEach } from './raster.ts'

const FILE_MAX_MB = 50
const MEGAPIXELS_MAX = 100

export async function prepareImage(portion: Portion): Promise<Prepared> {
  const { path, region, frames, limit } = portion
  await refuseLargerThan(FILE_MAX_MB, path)
  const { autoOrient: size, pages = 1 } = await sharp(path, { limitInputPixels: false }).metadata()
  const dimensions = `${size.width}×${size.height}`
  if (size.width * size.height > MEGAPIXELS_MAX * 1e6)
    throw new Refusal({
      en: `The picture is ${dimensions} px, which is over ${MEGAPIXELS_MAX} megapixels.`,
      zh: `图片为 ${dimensions} 像素，超过了 ${MEGAPIXELS_MAX * 100} 万像素的上限。`,
    })

  const box = boxOf(region, size)
  const chosen = frames && pages > 1 ? spread(Math.min(frames, pages), pages).map(Math.floor) : [0]
  refuseOver(limit, chosen.length)
  const { pictures, remark } = await cutEach(chosen, portion, async (page) => ({
    // Cameras and editors write many a harmless oddity, which sharp would refuse by default.
    image: sharp(path, { page, autoOrient: true, failOn: 'error' }).extract(box),
    size: box,
    ...(pages > 1 && { label: `frame ${page + 1} of ${pages}` }),
  }))
  const animated =
    pages > 1 ? `, animated; ${chosen.length} of ${pages} frames shown (set frames for more)` : ''
  return { pictures, about: `image, ${dimensions} px${animated}${remark}` }
}
