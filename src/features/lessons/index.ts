import { dirname } from 'node:path'
import type { Feature } from '../feature.ts'
import { createBlockFiles } from './block-files.ts'
import { createLessonSource } from './context-source.ts'
import { openDeliveries } from './deliveries.ts'
import { createObserver, projectOf } from './observer.ts'
import { defineRoutes } from './routes.ts'
import { bestOf } from './selection.ts'
import { cleanFileName, lessonsSettings } from './settings.ts'
import { MIGRATIONS, openLessonStore } from './store.ts'
import { lineFor } from './wording.ts'

/** Lessons expire while nothing happens, too. */
const TIDY_MS = 3_600_000

export const lessons: Feature<typeof lessonsSettings> = {
  name: 'lessons',
  title: { en: 'Lessons', zh: '经验' },
  summary: {
    en: 'Failed calls and what fixed them are remembered per project, and told to the agent next time.',
    zh: '按项目记住出错的操作和解决办法，下次提前告诉智能体。',
  },
  settings: lessonsSettings,
  migrations: MIGRATIONS,

  start({ scope, host, store, dataDir, language, settings, onSettings, serve, announce, degrade }) {
    const { sessions } = host
    const lessonStore = openLessonStore(store, () => settings().keepDays)
    const deliveries = openDeliveries(store)
    const blocks = createBlockFiles({
      database: store,
      degrade,
      file: () => cleanFileName(settings().file),
      // Without counts and in a fixed order, so that a mere repeat does not rewrite the file.
      linesFor: (project) =>
        bestOf(lessonStore.of(project), settings())
          .sort((left, right) => left.id - right.id)
          .map((lesson) => lineFor(lesson, false)),
    })
    const observer = createObserver({
      lessonStore,
      deliveries,
      dshHome: dirname(dataDir),
      isClosed: () => scope.closed,
      onChange: announce,
    })

    const { caughtUp } = observer

    host.onEvent(observer.onEvent)
    host.addContext(
      createLessonSource({
        lessonStore,
        deliveries,
        sessions,
        settings,
        language,
        observer,
        onShown: announce,
      }),
    )
    // Once a turn is over: every rewrite costs running sessions a copy, and the agent may be editing the file.
    host.onEvent(async (session, { type }) => {
      const project = type === 'turn-ended' && session.subagentOf === undefined && projectOf(session)
      if (!project) return
      await caughtUp()
      if (!scope.closed) blocks.sync(project)
    })

    function onEdit(project: string): void {
      blocks.sync(project)
      announce()
    }
    serve((routes) =>
      defineRoutes(routes, {
        lessonStore,
        sessions,
        caughtUp,
        onEdit,
        briefOf: (all) => (settings().withFirstPrompt ? bestOf(all, settings()) : []),
      }),
    )

    function tidy(): void {
      for (const project of new Set([...lessonStore.projects(), ...blocks.projects()])) blocks.sync(project)
      lessonStore.prune()
      announce()
    }
    onSettings(tidy)
    scope.every(TIDY_MS, tidy)
    tidy()
  },

  /** Switched off, it leaves no block behind to go stale. */
  standBy({ store, settings, degrade }) {
    if (settings().enabled) return
    const blocks = createBlockFiles({ database: store, degrade, file: () => '', linesFor: () => [] })
    blocks.projects().forEach(blocks.sync)
  },
}
