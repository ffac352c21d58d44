import { existsSync } from 'node:fs'
import { Refusal } from '../../core/runtime/errors.ts'
import { hostChanges as followHostChanges } from '../../host/index.ts'
import type { Feature } from '../feature.ts'
import { createActions, noteLaterTurn, noteTurn } from './actions.ts'
import { reviewCommand } from './command.ts'
import { connectReview } from './connection.ts'
import { createNoticeSource } from './notices.ts'
import { defineRoutes } from './routes.ts'
import { reviewSettings } from './settings.ts'
import { reviewDirIn } from './store/tables.ts'
import { createSummaries } from './summaries.ts'
import { followTurns } from './turns.ts'

/** Enough to know, without starting the thread, whether it has anything to say or to finish. */
const MIGRATIONS = [
  `CREATE TABLE review_turns (session TEXT NOT NULL, turn INTEGER NOT NULL, partial INTEGER NOT NULL, used INTEGER NOT NULL, PRIMARY KEY (session, turn)) STRICT;
   CREATE TABLE review_operations (id INTEGER PRIMARY KEY, instance TEXT NOT NULL) STRICT;
   CREATE TABLE review_notices (id TEXT PRIMARY KEY, session TEXT NOT NULL, text TEXT NOT NULL, message TEXT) STRICT;`,
  'CREATE TABLE review_later_turns (session TEXT NOT NULL, later INTEGER NOT NULL, turn INTEGER NOT NULL, PRIMARY KEY (session, later)) STRICT;',
]

export const review: Feature<typeof reviewSettings> = {
  name: 'review',
  title: { en: 'Review and undo', zh: '审阅与撤销' },
  summary: {
    en: "See all that a turn changed, and undo it without losing your own work. It keeps exact copies of your workspace's files on this computer.",
    zh: '查看每一轮改动了什么，并可撤销而不丢失你自己的工作。它会在本机保存工作区文件的原样副本。',
  },
  settings: reviewSettings,
  migrations: MIGRATIONS,

  async start(context) {
    const { scope, host, store, dataDir, language, settings, announce } = context
    if (!store.file && store.problem) throw new Refusal(store.problem)
    const connection = connectReview(context, () => turns.isAnyRunning())
    const turns = followTurns(
      context,
      connection,
      (key, isPartial) => {
        summaries.forget(key.session)
        noteTurn(context, key, isPartial)
        announce(key.session)
      },
      (key, later) => noteLaterTurn(context, key, later),
    )
    const hostChanges = host.use(followHostChanges)
    const actions = createActions(context, connection, turns, hostChanges)
    const summaries = createSummaries(actions, turns, hostChanges)
    // The failure of either shows in health.
    if (store.get('SELECT 1 FROM review_operations')) scope.run(() => actions.collect().catch(() => {}))
    context.onSettings(
      () =>
        existsSync(reviewDirIn(dataDir)) && connection.call('configure', settings(), true).catch(() => {}),
    )

    host.onEvent((session, { type }) => type === 'turn-ended' && announce(session.id))
    host.addContext(createNoticeSource(store, language))
    context.offer('review', summaries)
    await host.addCommand(reviewCommand(actions))
    context.serve((routes) => defineRoutes(routes, actions, connection, hostChanges))
  },
}
