import { onlyLooks } from '../../core/shell/gist.ts'
import { isDestructive } from '../../core/shell/harm.ts'
import type { Purpose } from '../../core/shell/programs.ts'
import { isPassing } from './causes.ts'
import type { Cause } from './contract.ts'
import { isLasting } from './remedies.ts'
import type { Lesson } from './store.ts'
import { lineFor } from './wording.ts'

export interface Budget {
  maxEntries: number
  maxChars: number
}

/** Even with no fix, to know of these spares a call. */
const TELLING: Cause[] = ['missing-command', 'missing-dependency', 'missing-variable']
/** A name was wrong, so another name that worked right afterwards is a fair guess. */
const WRONG_NAME: Cause[] = ['missing-script', 'bad-call']
/** They fail by how the files stand at that moment. */
const PASSING_WORK: Purpose[] = ['files', 'write', 'git', 'stop']

export const isRule = ({ cause }: Lesson): boolean => cause === 'rule'

/** A look for a file or a program, or a slip with a file tool, whose answer was all that the agent wanted. */
function isProbe({ failed, cause, fix }: Lesson): boolean {
  if (failed.kind === 'tool' || failed.kind === 'fetch') return !fix
  if (failed.kind !== 'shell') return cause !== 'sandbox' && cause !== 'permission'
  const { purpose } = failed.gist
  if (cause === 'missing-command') return purpose === 'inspect' && !fix
  if (purpose === 'history' && fix?.loose === false) return false
  return (
    (onlyLooks(purpose) || PASSING_WORK.includes(purpose)) &&
    !(fix && (cause === 'bad-call' || cause === 'sandbox'))
  )
}

/** Whether a session that meets the failure again is told the fix. */
export function isWorthAHint(lesson: Lesson): boolean {
  const { failed, fix, cause, pinned } = lesson
  // Any fix for a destructive command would be advice to run it.
  if (failed.kind === 'shell' && (failed.isDestructive ?? isDestructive(failed.target, 'bash'))) return false
  return pinned || (!isProbe(lesson) && (!fix?.loose || WRONG_NAME.includes(cause)))
}

function isWorthABrief(lesson: Lesson): boolean {
  const { pinned, fix, count, cause } = lesson
  if (pinned || !isWorthAHint(lesson)) return isWorthAHint(lesson)
  if (fix) return fix.how !== 'first' || !isLasting(fix.text)
  // An outage, or a failure that we cannot name, says nothing about the next time.
  return TELLING.includes(cause) || (count > 1 && !isPassing(cause) && cause !== 'other')
}

/** The best lessons whose lines fit the budget whole. `lessons` has the best first. Rules are not among them. */
export function bestOf(
  lessons: Lesson[],
  { maxEntries, maxChars }: Budget,
  isWorth = isWorthABrief,
): Lesson[] {
  const chosen: Lesson[] = []
  let chars = 0
  for (const lesson of lessons.filter((each) => !isRule(each) && isWorth(each))) {
    const { length } = lineFor(lesson, true)
    const isRepeat =
      !lesson.pinned &&
      chosen.some(({ fix }) => fix?.text && fix.how === lesson.fix?.how && fix.text === lesson.fix.text)
    if (isRepeat || chosen.length === maxEntries || chars + length > maxChars) continue
    chosen.push(lesson)
    chars += length + 1
  }
  return chosen
}
