import { stat } from 'node:fs/promises'
import { Refusal } from '../../../core/runtime/errors.ts'
import { countOf } from '../../../core/text/language.ts'
import { PICTURES_MAX, type Portion } from './contract.ts'

export const damaged = (): Refusal =>
  new Refusal({ en: 'The file is damaged or incomplete.', zh: '文件已损坏或不完整。' })

const tooMany = (): Refusal =>
  new Refusal({
    en: `One call takes at most ${PICTURES_MAX} pictures, pages and frames together. Ask for fewer.`,
    zh: `一次调用最多处理 ${PICTURES_MAX} 张图片（含页面和视频帧），请减少数量。`,
  })

export function refuseOver(limit: number, count: number): void {
  if (count > limit) throw tooMany()
}

export async function refuseLargerThan(megabytes: number, path: string): Promise<void> {
  if ((await stat(path)).size > megabytes * 2 ** 20)
    throw new Refusal({ en: `The file is larger than ${megabytes} MB.`, zh: `文件超过 ${megabytes} MB。` })
}

/** The middles of `count` equal stretches of `length`. */
export const spread = (count: number, length: number): number[] =>
  Array.from({ length: count }, (_each, index) => ((index + 0.5) * length) / count)

/** The pages that were asked for, or else as many of the first as there is room for. */
export function pagesToShow(
  { pages, share, limit }: Portion,
  count: number,
  format: string,
): { pages: number[]; shown: string } {
  pages ??= Array.from({ length: Math.min(count, share) }, (_page, index) => index + 1)
  const absent = pages.find((page) => page > count)
  if (absent)
    throw new Refusal({
      en: `There is no page ${absent}: the ${format} has ${countOf(count, 'page')}.`,
      zh: `没有第 ${absent} 页：这份 ${format} 共 ${count} 页。`,
    })
  refuseOver(limit, pages.length)
  return { pages, shown: pages.length < count ? `; shown: ${pages.join(', ')} (set pages for others)` : '' }
}
