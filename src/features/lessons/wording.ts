// Every sentence of a lesson is ours. It quotes only the calls that the model made, never what they printed.

import type { Language, Localized } from '../../core/text/language.ts'
import type { Attempt } from './attempts.ts'
import { isPassing } from './causes.ts'
import type { LessonView } from './contract.ts'
import type { Fix } from './remedies.ts'
import { FIXES, GUESS, portInUse, PROBLEMS, RULE_MARK, UNFIXED, variableNotSet } from './phrases.ts'
import { MACHINE, type Lesson } from './store.ts'

const wordsFor = ({ how, loose }: Fix): Localized => (loose && how === 'instead' ? GUESS : FIXES[how])

const DOING: Record<Exclude<Attempt['kind'], 'rule'>, string> = {
  shell: 'running',
  read: 'reading',
  write: 'writing',
  edit: 'editing',
  fetch: 'fetching',
  tool: 'calling',
}

function problemOf({ cause, port, subject }: Lesson): Localized {
  if (cause === 'missing-variable' && subject) return variableNotSet(subject)
  return port ? portInUse(port) : PROBLEMS[cause]
}

/** A lesson as the model reads it. */
export function lineFor(lesson: Lesson, withCount: boolean): string {
  const { failed, fix, count, cause } = lesson
  if (failed.kind === 'rule') return RULE_MARK + failed.target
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
    isMachineWide: lesson.project === MACHINE,
    ...(fix && { fix: { how: wordsFor(fix)[language], text: fix.text } }),
    count,
    shown,
    cameBack,
    pinned,
    briefed,
    lastSeenAt: seenAt,
  }
}
