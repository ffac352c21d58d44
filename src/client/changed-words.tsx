import { diffWordsWithSpace } from 'diff'
import type { ReactNode } from 'react'

const WORD_LIMITS = { maxEditLength: 30 }

/** The removed line that an added one has taken the place of, or the other way round. */
function partnerOf(lines: string[], index: number): string | undefined {
  const signAt = (at: number): string | undefined => lines[at]?.[0]
  let [start, middle] = [index, index]
  while (signAt(middle) === '-') middle++
  while (signAt(middle - 1) === '+' && signAt(index) === '+') middle--
  for (start = middle; signAt(start - 1) === '-';) start--
  const [partner, sign] = index < middle ? [middle + index - start, '+'] : [start + index - middle, '-']
  const [from, to] = index < middle ? [middle, partner] : [partner, partner]
  return lines.slice(from, to + 1).every((line) => line.startsWith(sign)) ? lines[partner] : undefined
}

/** A line of a diff, with the words marked in which it differs from its partner. */
export function withChangedWords(lines: string[], index: number): ReactNode {
  const line = lines[index] ?? ''
  const partner = /^[-+]/.test(line) ? partnerOf(lines, index) : undefined
  const parts = partner && diffWordsWithSpace(partner.slice(1), line.slice(1), WORD_LIMITS)
  // Where nothing is the same, marks would only hide the line.
  if (!parts || !parts.some(({ added, removed, value }) => !added && !removed && value.trim())) return line
  return [
    line[0],
    ...parts.map(({ added, removed, value }, key) =>
      added ? <mark key={key}>{value}</mark> : !removed && value,
    ),
  ]
}
