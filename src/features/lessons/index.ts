import { dirname } from 'node:path'
import { Refusal } from '../../core/runtime/errors.ts'
import type { Feature } from '../feature.ts'
import { createBlockFiles } from './block-files.ts'
import { rememberCommand } from './command.ts'
import { createLessonSource } from './context-source.ts'
import { openDeliveries } from './deliveries.ts'
import { createObserver, projectOf } from './observer.ts'
import { hasGone } from './retirement.ts'
import { defineRoutes } from './routes.ts'
import { createRules } from './rules.ts'
import { bestOf } from './selection.ts'
import { cleanFileName, lessonsSettings } from './settings.ts'
import { MACHINE, MIGRATIONS, openLessonStore, type Lesson } from './store.ts'
import { lineFor } from './wording.ts'

/** Lessons expire while nothing happens, too. */
const TIDY_MS = 3_600_000

export const lessons: Feature<typeof lessonsSettings> = {
  name: 'lessons',
  title: { en: 'Remember rules and fixes', zh: '记住规则和经验' },
  summary: {
    en: 'Your rules, and failed calls with what fixed them, are remembered per project, and told to the agent next time.',
    zh: '按项目记住你的规则、出错的操作和解决办法，下次提前告诉智能体。',
  },
  settings: lessonsSettings,
  migrations: MIGRATIONS,

  async start({
    scope,
    host,
    store,
    dataDir,
    language,
    settings,
    onSettings,
    serve,
    announce,
    degrade,
    offerUndo,
  }) {
    const { sessions } = host
    const lessonStore = openLessonStore(store, () => settings().keepDays)
    const deliveries = openDeliveries(store)
    /** Those whose cause has gone stay out of sight until they expire, or it comes back. */
    const lessonsFor = (project: string): Lesson[] =>
      lessonStore.servingIn(project).filter((lesson) => !hasGone(lesson))
    const blocks = createBlockFiles({
      database: store,
      degrade,
      file: () => cleanFileName(settings().file),
      // Without counts and in a fixed order, so that a mere repeat does not rewrite the file.
      linesFor: (project) =>
        bestOf(
          lessonStore.of(project).filter((lesson) => !hasGone(lesson)),
          settings(),
        )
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
        lessonsFor,
        deliveries,
        host,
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
      if (project !== MACHINE) blocks.sync(project)
      announce()
    }
    function needStorage(): void {
      if (!store.file && store.problem) throw new Refusal(store.problem, 503)
    }
    const rules = createRules({ lessonStore, host, needStorage, announce })
    serve((routes) =>
      defineRoutes(routes, {
        lessonStore,
        lessonsFor,
        rules,
        sessions,
        caughtUp,
        offerUndo,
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
    await host.addCommand(rememberCommand(rules))
  },

  /** Switched off, it leaves no block behind to go stale. */
  standBy({ store, settings, degrade }) {
    if (settings().enabled) return
    const blocks = createBlockFiles({ database: store, degrade, file: () => '', linesFor: () => [] })
    blocks.projects().forEach(blocks.sync)
  },
}
