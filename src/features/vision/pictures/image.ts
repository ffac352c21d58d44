import type { Portion, Prepared } from './contract.ts'
import { boxOf } from './geometry.ts'
import { refuseLargerThan, refuseOver, spread } from './limits.ts'
import { openImage } from './opening.ts'
import { cutEach } from './raster.ts'

const FILE_MAX_MB = 50

export async function prepareImage(portion: Portion, mime: string): Promise<Prepared> {
  const { path, region, frames, limit } = portion
  await refuseLargerThan(FILE_MAX_MB, path)
  const { size, pages, page: open } = await openImage(path, mime)
  const dimensions = `${size.width}×${size.height}`

  const box = boxOf(region, size)
  const chosen = frames && pages > 1 ? spread(Math.min(frames, pages), pages).map(Math.floor) : [0]
  refuseOver(limit, chosen.length)
  const { pictures, remark } = await cutEach(chosen, portion, async (page) => ({
    image: open(page).extract(box),
    size: box,
    ...(pages > 1 && { label: `frame ${page + 1} of ${pages}` }),
  }))
  const animated =
    pages > 1 ? `, animated; ${chosen.length} of ${pages} frames shown (set frames for more)` : ''
  return { pictures, about: `image, ${dimensions} px${animated}${remark}` }
}
