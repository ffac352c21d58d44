// Reads what `lineFor` in features/lessons/wording.ts writes.

import { verbatim, localize, type Localized } from '../../core/text/language.ts'
import {
  countsOf,
  FIXES,
  GUESS,
  portInUse,
  PROBLEMS,
  RULE_MARK,
  UNFIXED,
  variableNotSet,
} from '../../features/lessons/phrases.ts'
import type { NoticeItem, ParsedNotice } from './parsed.ts'

const LESSON =
  /^- (?<problem>.+?) when \w+ `(?<target>.*?)`(?: \((?<times>\d+) times\))?\. (?<outcome>[^`]*?)(?: `(?<fix>.*)`)?$/s
const PHRASES = [...Object.values(PROBLEMS), ...Object.values(FIXES), ...Object.values(UNFIXED), GUESS]

function translated(phrase: string): Localized {
  const port = /^Port (\d+)/.exec(phrase)?.[1]
  const variable = /^Environment variable (\w+) not set/.exec(phrase)?.[1]
  if (variable) return variableNotSet(variable)
  return port ? portInUse(Number(port)) : (PHRASES.find(({ en }) => en === phrase) ?? verbatim(phrase))
}

function itemOf(line: string): NoticeItem {
  if (line.startsWith(RULE_MARK)) return { tag: PROBLEMS.rule, title: line.slice(RULE_MARK.length) }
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
  const rules = items.filter(({ tag }) => tag === PROBLEMS.rule).length
  return { label: countsOf(rules, items.length - rules), items }
}
