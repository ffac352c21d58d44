// Shortens a diff's long lines, such as paragraphs and one-line JSON, to the changed words and some context.

import { diffWordsWithSpace } from 'diff'
import { clip } from '../../../core/text/format.ts'

const LONG_LINE_CHARS = 160
const CONTEXT_CHARS = 40
/** Longer than a secret and its name, so that no cut hides a secret near a change from redaction. */
const REDACTION_CONTEXT_CHARS = 4000
const WORD_EDITS_MAX = 100
/** What a diff may spend on comparing words. After that, a line is shown from its first difference. */
const COMPARED_MAX_CHARS = 600_000
const PAIRS_MAX = 40

interface Part {
  value: string
  added?: boolean
  removed?: boolean
}

const headOf = (text: string, chars: number): string =>
  text.slice(0, chars).replace(/(?<=\S) \S{0,12}$|[\ud800-\udbff]$/, '')
const tailOf = (text: string, chars: number): string =>
  text.slice(-chars).replace(/^\S{0,12} (?=\S)|^[\udc00-\udfff]/, '')

/** How long the two lines' common start and common end are. Neither ends inside a word or a character. */
function sharedEnds(before: string, after: string): [number, number] {
  const shorter = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shorter && before[head] === after[head]) head++
  head -= /[\w\ud800-\udbff]*$/.exec(before.slice(Math.max(head - 20, 0), head))?.[0].length ?? 0
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  tail -= /^[\w\udc00-\udfff]{0,20}/.exec(before.slice(before.length - tail))?.[0].length ?? 0
  return [head, tail]
}

/** Both forms of a changed line, with long unchanged stretches left out. */
function changedWords(
  before: string,
  after: string,
  chars: number,
  mayCompare: (size: number) => boolean,
): string[] {
  const [head, tail] = sharedEnds(before, after)
  const [old, fresh] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)]
  const words = mayCompare(old.length) && diffWordsWithSpace(old, fresh, { maxEditLength: WORD_EDITS_MAX })
  const middle: Part[] = words || [
    { value: old, removed: true },
    { value: fresh, added: true },
  ]
  const parts = [{ value: before.slice(0, head) }, ...middle, { value: before.slice(before.length - tail) }]
  const shown = parts.map((part, index) => {
    if (part.added || part.removed || part.value.length <= chars * 2.5) return part
    const [start, end] = [
      index > 0 ? headOf(part.value, chars) : '',
      index < parts.length - 1 ? tailOf(part.value, chars) : '',
    ]
    return { value: `${start}…${end}` }
  })
  return (['added', 'removed'] as const).map((hidden) =>
    shown.map((part) => (part[hidden] ? '' : part.value)).join(''),
  )
}

function narrowTo(diff: string, chars: number): string {
  const lines = diff.split('\n')
  let [pairsLeft, charsLeft] = [PAIRS_MAX, COMPARED_MAX_CHARS]
  const mayCompare = (size: number): boolean => pairsLeft-- > 0 && (charsLeft -= size) > 0
  const endOfRun = (from: number, sign: string): number => {
    let end = from
    while (lines[end]?.startsWith(sign)) end++
    return end
  }
  for (let index = 0; index < lines.length;) {
    const added = endOfRun(index, '-')
    const end = endOfRun(added, '+')
    for (let offset = 0; offset < Math.min(added - index, end - added); offset++) {
      const [before = '', after = ''] = [lines[index + offset], lines[added + offset]]
      if (
        Math.max(before.length, after.length) <= Math.max(LONG_LINE_CHARS, chars * 2) ||
        before.slice(1) === after.slice(1)
      )
        continue
      const [old, fresh] = changedWords(before.slice(1), after.slice(1), chars, mayCompare)
      lines[index + offset] = `-${old}`
      lines[added + offset] = `+${fresh}`
    }
    index = Math.max(end, index + 1)
  }
  return lines.map((line) => (line.startsWith(' ') ? clip(line, chars * 2) : line)).join('\n')
}

/** Leaves out only what is so far from any change that it need not be redacted. */
export const narrowForRedaction = (diff: string): string => narrowTo(diff, REDACTION_CONTEXT_CHARS)

/** Redact first. */
export const narrow = (diff: string): string => narrowTo(diff, CONTEXT_CHARS)
