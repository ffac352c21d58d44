// `pages`, `at` and `region`, as people and models write them.

import { Refusal } from '../../core/runtime/errors.ts'
import { clip } from '../../core/text/format.ts'
import { PICTURES_MAX, type Region } from './pictures/contract.ts'

const itemsOf = (typed: string): string[] =>
  typed
    .normalize('NFKC')
    .replace(/\s*[-–—~至到]\s*/g, '-')
    .split(/[\s,;、]+/)
    .filter(Boolean)

function malformed(name: string, typed: string, example: string): Refusal {
  const shown = clip(typed, 60)
  return new Refusal({
    en: `${name} "${shown}" is not understood. Write it like ${example}.`,
    zh: `无法理解 ${name} 的值“${shown}”，写法示例：${example}。`,
  })
}

export function pagesOf(typed: string): number[] {
  const pages = itemsOf(typed).flatMap((item) => {
    const [, first, last = first] = /^(\d{1,6})(?:-(\d{1,6}))?$/.exec(item) ?? []
    const [from, count] = [Number(first), Number(last) - Number(first) + 1]
    if (!(from >= 1 && count >= 1)) throw malformed('pages', typed, '"1-3,7"')
    // One too many is enough for the refusal, which can then name the file's last page instead.
    return Array.from({ length: Math.min(count, PICTURES_MAX + 1) }, (_page, index) => from + index)
  })
  if (pages.length === 0) throw malformed('pages', typed, '"1-3,7"')
  return [...new Set(pages)]
}

export function timesOf(typed: string): number[] {
  const items = itemsOf(typed)
  if (items.length === 0 || !items.every((item) => /^(?:\d{1,3}:){0,2}\d{1,6}(?:\.\d+)?s?$/.test(item)))
    throw malformed('at', typed, '"12.5" or "0:30,1:05"')
  return items.map((item) => item.split(':').reduce((seconds, part) => seconds * 60 + parseFloat(part), 0))
}

export function regionOf(typed: string): Region {
  const [left, top, width, height, ...more] = itemsOf(typed.replace(/[[\]()]/g, '')).map(Number)
  const region = [left ?? NaN, top ?? NaN, width ?? NaN, height ?? NaN] as const
  if (more.length === 0 && region.every((value) => value >= 0 && value < Infinity)) return region
  throw malformed('region', typed, '"x,y,width,height", in pixels or as fractions from 0 to 1')
}
