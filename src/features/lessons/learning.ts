import { keepRecent } from '../../core/runtime/lru.ts'
import type { ToolResult } from '../../host/index.ts'
import type { Attempt } from './attempts.ts'
import { diagnose, type Certainty, type Failure } from './causes.ts'
import { detectFix } from './fix-detection.ts'
import { machineFactOf } from './programs.ts'
import type { Fix } from './remedies.ts'
import { MACHINE, type Lesson, type LessonStore } from './store.ts'

/** For this many calls that work, a failure is remembered with what was done after it. */
const FOLLOWED_CALLS = 30

interface RecentFailure {
  failure: Failure
  certainty: Certainty
  failed: Attempt
  since: Attempt[]
}

/** What is known of one session. */
export interface Learner {
  project: string
  /** By their key. */
  recentFailures: Map<string, RecentFailure>
  /** A red test may then be the agent's own doing. */
  hasEdited: boolean
}

export interface LearnResult {
  hasChanged: boolean
  /** The key of this call's failure. */
  failedAs?: string
}

function noteMachineFact(store: LessonStore, failure: Failure, failed: Attempt, worked: Attempt): void {
  if (failed.kind !== 'shell' || worked.kind !== 'shell') return
  const fact = machineFactOf(failure, failed, worked)
  if (!fact) return
  const [target, text] = fact
  const [program = ''] = target.split(' ')
  const gist = { ...failed.gist, program, args: [], folder: '' }
  const bare = { ...failed, target, gist, programs: [program], operands: [], variables: [], workdir: '.' }
  store.fix(store.record(MACHINE, failure, bare), bare, { how: 'instead', text, loose: false })
}

/** A call that works as it is needs its fix no longer. A remedy may be needed again. */
const isOver = ({ fix, pinned }: Lesson): boolean => !pinned && fix?.how !== 'first'

/** A firm fix is kept against a loose one, and of two loose ones the first, which came nearer to the failure. */
const isBetter = (found: Fix, lesson: Lesson | undefined, isFresh: boolean): boolean =>
  !lesson?.fix || (isFresh && !found.loose)

function learnFromSuccess(
  store: LessonStore,
  { project, recentFailures }: Learner,
  worked: Attempt,
  isRed: boolean,
): boolean {
  const lessons = new Map(store.of(project).map((lesson) => [lesson.key, lesson]))
  const installs = worked.kind === 'shell' && worked.gist.purpose === 'install'
  let hasChanged = false
  for (const key of new Set([...lessons.keys(), ...recentFailures.keys()])) {
    const [lesson, recent] = [lessons.get(key), recentFailures.get(key)]
    const [failure, failed] = [recent?.failure ?? lesson, recent?.failed ?? lesson?.failed]
    // A red test shows no more than that what it needs is there.
    if (
      !failure ||
      !failed ||
      (isRed && (!failure.cause.startsWith('missing-') || recent?.certainty === 'red'))
    )
      continue
    const found = detectFix(
      { ...failure, failed, certainty: recent?.certainty ?? 'sure', since: recent?.since },
      worked,
    )
    const isSupplied = installs && !found && failure.cause === 'missing-dependency' && !lesson?.fix
    if (found === 'went-away' || isSupplied) {
      if (lesson && isOver(lesson)) store.remove(lesson.id)
    } else if (found && isBetter(found, lesson, recent !== undefined)) {
      store.fix(lesson?.id ?? store.record(project, failure, failed), failed, found)
      noteMachineFact(store, failure, failed, worked)
    } else continue
    if (found === 'went-away' || (found && !found.loose)) recentFailures.delete(key)
    hasChanged = true
  }
  for (const [key, { since }] of recentFailures)
    if (since.push(worked) > FOLLOWED_CALLS) recentFailures.delete(key)
  return hasChanged
}

/** Enters one finished call in a project's lessons and in its session's recent failures. */
export function learn(
  store: LessonStore,
  learner: Learner,
  attempt: Attempt,
  result: ToolResult,
): LearnResult {
  const diagnosis = diagnose(attempt, result)
  if (diagnosis === 'nothing') return { hasChanged: false }
  if (diagnosis === 'worked') return { hasChanged: learnFromSuccess(store, learner, attempt, false) }
  const { failure, certainty } = diagnosis
  const hasLearned = certainty === 'red' && learnFromSuccess(store, learner, attempt, true)
  const isOwnDoing = certainty === 'red' && failure.cause === 'other' && learner.hasEdited
  if (!isOwnDoing)
    keepRecent(
      learner.recentFailures,
      failure.key,
      { failure, certainty, failed: attempt, since: [] },
      FOLLOWED_CALLS,
    )
  const isKnown = store.of(learner.project).some(({ key }) => key === failure.key)
  if (certainty !== 'sure' && !isKnown) return { hasChanged: hasLearned }
  store.record(learner.project, failure, attempt)
  return { hasChanged: true, failedAs: failure.key }
}
