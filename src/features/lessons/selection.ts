import { isPassing } from './causes.ts'
import type { Lesson } from './store.ts'
import { lineFor } from './wording.ts'

export interface Budget {
  maxEntries: number
  maxChars: number
}

/** One outage, or one failure that we cannot name, says nothing about the next time. */
const isWorthTelling = ({ pinned, fix, count, cause }: Lesson): boolean =>
  pinned || fix !== undefined || count > 1 || !(isPassing(cause) || cause === 'other')

/** The best lessons whose lines fit the budget whole. `lessons` has the best first. */
export function bestOf(lessons: Lesson[], { maxEntries, maxChars }: Budget): Lesson[] {
  const chosen: Lesson[] = []
  let chars = 0
  for (const lesson of lessons.filter(isWorthTelling)) {
    const { length } = lineFor(lesson, true)
    if (chosen.length === maxEntries || chars + length > maxChars) continue
    chosen.push(lesson)
    chars += length + 1
  }
  return chosen
}
