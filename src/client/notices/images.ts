// Reads what features/vision/context-source.ts writes.

import { countOf, verbatim } from '../../core/text/language.ts'
import type { NoticeItem, ParsedNotice, SentImage } from './parsed.ts'

const IMAGE = /^Image \d+, "([^\n]*)"\. Path: [^\n]*\n(?:image, [^\n]* px[^\n]*\n)?([^]*)$/
const BEFORE_IMAGE = /\n\n(?=Image \d+, "[^\n]*"\. Path: )/
const FAILED = 'It could not be described. Tell the user why: '

const TAGS = {
  described: { en: 'described', zh: '已转述' },
  failed: { en: 'could not be read', zh: '未能识别' },
  withdrawn: { en: 'not sent', zh: '没有发出' },
}

function itemsOf(part: string): NoticeItem[] {
  const [, title, text] = IMAGE.exec(part) ?? []
  // Of images that were withdrawn, the model is given only the names.
  if (text === undefined) return part.split('\n').map((name) => ({ tag: TAGS.withdrawn, title: name }))
  const tag = text.startsWith(FAILED) ? TAGS.failed : TAGS.described
  return [{ tag, title, text: verbatim(text.replace(FAILED, '')) }]
}

function imagesOf(part: string): SentImage[] {
  const [, name = '', text] = IMAGE.exec(part) ?? []
  const id = /([\da-f]{12})\.\w+\n/.exec(part.slice(part.indexOf('". Path: ')))?.[1]
  return text === undefined || !id ? [] : [{ id, name, hasFailed: text.startsWith(FAILED) }]
}

export function readImages(data: string): ParsedNotice {
  const items = data.split(BEFORE_IMAGE).flatMap(itemsOf)
  const unread = items.filter(({ tag }) => tag !== TAGS.described).length
  const label = {
    en: `${countOf(items.length, 'image')}${unread ? ` (${unread} not described)` : ''}`,
    zh: `${items.length} 张图片${unread ? `（${unread} 张未能转述）` : ''}`,
  }
  return { label, items, images: data.split(BEFORE_IMAGE).flatMap(imagesOf) }
}
