// Reads what `lineFor` in features/lessons/wording.ts writes.

import { countOf, verbatim, localize, type Localized } from '../../core/text/language.ts'
import { FIXES, GUESS, portInUse, PROBLEMS, UNFIXED } from '../../features/lessons/phrases.ts'
import type { NoticeItem, ParsedNotice } from './parsed.ts'

const LESSON =
  /^- (?<problem>.+?) when \w+ `(?<target>.*?)`(?: \((?<times>\d+) times\))?\. (?<outcome>[^`]*?)(?: `(?<fix>.*)`)?$/s
const PHRASES = [...Object.values(PROBLEMS), ...Object.values(FIXES), ...Object.values(UNFIXED), GUESS]

function translated(phrase: string): Localized {
  const port = /^Port (\d+)/.exec(phrase)?.[1]
  return port ? portInUse(Number(port)) : (PHRASES.find(({ en }) => en === phrase) ?? verbatim(phrase))
}

function itemOf(line: string): NoticeItem {
  const { problem, target, times, outcome = '', fix } = LESSON.exec(line)?.groups ?? {}
  if (!problem) return { text: verbatim(line) }
  return {
    tag: translated(problem),
    title: target,
    aside: times ? { en: `${times} times`, zh: `${times} 次` } : undefined,
    text: localize((language) => [translated(outcome)[language], fix].filter(Boolean).join(' ')),
  }
}

export function readLessons(data: string): ParsedNotice {
  const items = data.split(/\n(?=- )/).map(itemOf)
  return { label: { en: countOf(items.length, 'lesson'), zh: `${items.length} 条经验` }, items }
}
