// Reads what `lineFor` in features/lessons/wording.ts writes.

import { countOf, verbatim, words, type Words } from '../../core/language.ts'
import { FIXES, GUESS, portInUse, PROBLEMS, UNFIXED } from '../../features/lessons/phrases.ts'
import type { Item, Reading } from './reading.ts'

const LESSON =
  /^- (?<problem>.+?) when \w+ `(?<target>.*?)`(?: \((?<times>\d+) times\))?\. (?<outcome>[^`]*?)(?: `(?<fix>.*)`)?$/s
const PHRASES = [...Object.values(PROBLEMS), ...Object.values(FIXES), ...Object.values(UNFIXED), GUESS]

function translated(phrase: string): Words {
  const port = /^Port (\d+)/.exec(phrase)?.[1]
  return port ? portInUse(Number(port)) : (PHRASES.find(({ en }) => en === phrase) ?? verbatim(phrase))
}

function itemOf(line: string): Item {
  const { problem, target, times, outcome = '', fix } = LESSON.exec(line)?.groups ?? {}
  if (!problem) return { text: verbatim(line) }
  return {
    tag: translated(problem),
    title: target,
    aside: times ? { en: `${times} times`, zh: `${times} 次` } : undefined,
    text: words((language) => [translated(outcome)[language], fix].filter(Boolean).join(' ')),
  }
}

export function readLessons(data: string): Reading {
  const items = data.split(/\n(?=- )/).map(itemOf)
  return { label: { en: countOf(items.length, 'lesson'), zh: `${items.length} 条经验` }, items }
}
