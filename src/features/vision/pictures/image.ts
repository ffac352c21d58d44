import type { Portion, Prepared } from './contract.ts'
import { boxOf } from './geometry.ts'
import { pagesToShow, refuseLargerThan, refuseOver, spread } from './limits.ts'
import { openImage } from './opening.ts'
import { cutEach } from './raster.ts'

const FILE_MAX_MB = 50

/** Which of a file's pictures to show, counted from 0, and what to say of them. */
interface Selection {
  chosen: number[]
  about: string
  unit: string
}

function selectFrames({ frames, limit }: Portion, count: number): Selection {
  const chosen = frames && count > 1 ? spread(Math.min(frames, count), count).map(Math.floor) : [0]
  refuseOver(limit, chosen.length)
  const about = count > 1 ? `, animated; ${chosen.length} of ${count} frames shown (set frames for more)` : ''
  return { chosen, about, unit: 'frame' }
}

function selectPages(portion: Portion, count: number): Selection {
  const { pages, shown } = pagesToShow(portion, count, 'TIFF')
  return { chosen: pages.map((page) => page - 1), about: `, ${count} pages${shown}`, unit: 'page' }
}

export async function prepareImage(portion: Portion, mime: string): Promise<Prepared> {
  await refuseLargerThan(FILE_MAX_MB, portion.path)
  const { size, pages, page: open } = await openImage(portion.path, mime)
  const box = boxOf(portion.region, size)
  const { chosen, about, unit } = (mime === 'image/tiff' && pages > 1 ? selectPages : selectFrames)(
    portion,
    pages,
  )
  const { pictures, remark } = await cutEach(chosen, portion, async (page) => ({
    image: open(page).extract(box),
    size: box,
    ...(pages > 1 && { label: `${unit} ${page + 1} of ${pages}` }),
  }))
  return { pictures, about: `image, ${size.width}×${size.height} px${about}${remark}` }
}
