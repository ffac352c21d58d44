// Reads what features/screen/context-source.ts and ask-model.ts write.

import { countOf, verbatim, localize } from '../../core/text/language.ts'
import type { NoticeItem, ParsedNotice } from './parsed.ts'

const GLANCE = /^(?<time>\d\d:\d\d) (?<seen>.*?)(?: \(You said: (?<remark>.*)\))?$/s
const LOOK_LEAD = /^(?:A vision model's account of the screen:\n|The picture follows\.$)/
const REMARKED = { en: 'Remark: ', zh: '当时的评论：' }

function glanceOf(line: string): NoticeItem {
  const { time, seen = line, remark } = GLANCE.exec(line)?.groups ?? {}
  return {
    title: time,
    text: localize((language) => (remark ? `${seen}\n${REMARKED[language]}${remark}` : seen)),
  }
}

export function readScreen(data: string): ParsedNotice {
  if (LOOK_LEAD.test(data)) {
    const account = data.replace(LOOK_LEAD, '')
    const label = { en: 'a look at your screen', zh: '你此刻的屏幕' }
    return { label, items: account ? [{ text: verbatim(account) }] : [] }
  }
  const items = data.split(/\n(?=\d\d:\d\d )/).map(glanceOf)
  const label = { en: `${countOf(items.length, 'glance')} at your screen`, zh: `${items.length} 次看屏记录` }
  return { label, items }
}
