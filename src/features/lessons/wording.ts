// Every sentence of a lesson is ours. It quotes only the calls that the model made, never what they printed.

import type { Language, Localized } from '../../core/text/language.ts'
import type { Attempt } from './attempts.ts'
import { isPassing } from './causes.ts'
import type { LessonView } from './contract.ts'
import type { Fix } from './fix-detection.ts'
import { FIXES, GUESS, portInUse, PROBLEMS, UNFIXED } from './phrases.ts'
import type { Lesson } from './store.ts'

const wordsFor = ({ how, loose }: Fix): Localized => (loose && how === 'instead' ? GUESS : FIXES[how])

const DOING: Record<Attempt['kind'], string> = {
  shell: 'running',
  read: 'reading',
  write: 'writing',
  edit: 'editing',
  fetch: 'fetching',
  tool: 'calling',
}

const problemOf = ({ cause, port }: Lesson): Localized => (port ? portInUse(port) : PROBLEMS[cause])

/** A lesson as the model reads it. */
export function lineFor(lesson: Lesson, withCount: boolean): string {
  const { failed, fix, count, cause } = lesson
  const times = withCount && count > 1 ? ` (${count} times)` : ''
  const unfixed = UNFIXED[isPassing(cause) ? 'passing' : 'lasting'].en
  const outcome = fix ? `${wordsFor(fix).en}${fix.text && ` \`${fix.text}\``}` : unfixed
  return `- ${problemOf(lesson).en} when ${DOING[failed.kind]} \`${failed.target}\`${times}. ${outcome}`
}

export function viewOf(lesson: Lesson, briefed: boolean, language: Language): LessonView {
  const { id, cause, failed, fix, count, shown, cameBack, pinned, seenAt } = lesson
  return {
    id,
    cause,
    problem: problemOf(lesson)[language],
    target: failed.target,
    ...(fix && { fix: { how: wordsFor(fix)[language], text: fix.text } }),
    count,
    shown,
    cameBack,
    pinned,
    briefed,
    lastSeenAt: seenAt,
  }
}
