import type { ToolResult } from '../../host/index.ts'
import type { Attempt } from './attempts.ts'
import { isPassing, diagnose } from './causes.ts'
import { detectFix, type DetectedFix } from './fix-detection.ts'
import type { LessonStore, Lesson } from './store.ts'

/** For this many calls that work, a failure is remembered with what was done after it. */
const FOLLOWED_CALLS = 30

/** A session's recent failures, by lesson. */
export type RecentFailures = Map<number, { failed: Attempt; since: Attempt[] }>

export interface LearnResult {
  hasChanged: boolean
  /** The lesson that this call's failure belongs to. */
  failedAs?: number
}

/** A firm fix is kept against a loose one, and of two loose ones the first, which came nearer to the failure. */
function apply(
  lessonStore: LessonStore,
  { id, cause, fix, pinned }: Lesson,
  failed: Attempt,
  detected: NonNullable<DetectedFix>,
): void {
  if (detected !== 'went-away') {
    if (!fix || !detected.loose) lessonStore.fix(id, failed, detected)
    return
  }
  // A way round an outage is no lesson once the outage is over.
  const isVoid = !fix || fix.loose || (isPassing(cause) && fix.how === 'instead')
  if (isVoid && !pinned) lessonStore.remove(id)
}

function learnFromSuccess(
  lessonStore: LessonStore,
  project: string,
  recentFailures: RecentFailures,
  worked: Attempt,
): boolean {
  let hasChanged = false
  for (const lesson of lessonStore.of(project)) {
    const recent = recentFailures.get(lesson.id)
    const failed = recent?.failed ?? lesson.failed
    const detected = detectFix({ cause: lesson.cause, failed, since: recent?.since }, worked)
    // Without a fresh failure, a lesson that has its fix can only turn out to be an outage.
    const isSettled = !recent && lesson.fix && !(detected === 'went-away' && isPassing(lesson.cause))
    if (!detected || isSettled) continue
    apply(lessonStore, lesson, failed, detected)
    if (detected === 'went-away' || !detected.loose) recentFailures.delete(lesson.id)
    hasChanged = true
  }
  for (const [id, { since }] of recentFailures)
    if (since.push(worked) > FOLLOWED_CALLS) recentFailures.delete(id)
  return hasChanged
}

/** Enters one finished call in a project's lessons and in its session's `recentFailures`. */
export function learn(
  lessonStore: LessonStore,
  project: string,
  recentFailures: RecentFailures,
  attempt: Attempt,
  result: ToolResult,
): LearnResult {
  const diagnosis = diagnose(attempt, result)
  if (diagnosis === 'nothing') return { hasChanged: false }
  if (diagnosis === 'worked')
    return { hasChanged: learnFromSuccess(lessonStore, project, recentFailures, attempt) }
  const id = lessonStore.record(project, diagnosis, attempt)
  recentFailures.set(id, { failed: attempt, since: [] })
  return { hasChanged: true, failedAs: id }
}
