import { onTestFinished } from 'vitest'
import { IN_MEMORY, openDatabase } from '../../../src/core/storage/database.ts'
import { openDeliveries } from '../../../src/features/lessons/deliveries.ts'
import { createObserver } from '../../../src/features/lessons/observer.ts'
import { MIGRATIONS, openLessonStore } from '../../../src/features/lessons/store.ts'
import { lineFor } from '../../../src/features/lessons/wording.ts'

export const WORKSPACE = '/srv/shop'

/** An empty store with an observer, and a clock that the test sets. */
export function openProject() {
  const database = openDatabase(IN_MEMORY)
  onTestFinished(database.close)
  database.migrate('lessons', MIGRATIONS)
  const clock = { now: 0 }
  const lessonStore = openLessonStore(
    database,
    () => 30,
    () => clock.now,
  )
  const deliveries = openDeliveries(database)
  const observer = createObserver({
    lessonStore,
    deliveries,
    dshHome: '/opt/dsh-home',
    isClosed: () => false,
    onChange() {},
  })
  const lessons = () => lessonStore.of(WORKSPACE)

  return {
    database,
    clock,
    lessonStore,
    deliveries,
    lessons,
    lines: () => lessons().map((lesson) => lineFor(lesson, true)),
    play: async (calls, id = 'session') => {
      for (const event of calls.flat())
        await observer.onEvent({ id, workspace: WORKSPACE }, { at: 0, ...event })
    },
  }
}

/** The lessons of one session's calls, as the model would read them. */
export async function learnedFrom(...calls) {
  const project = openProject()
  await project.play(calls)
  return project.lines()
}
