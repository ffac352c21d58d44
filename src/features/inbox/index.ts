import { nameOf } from '../../services/session-names.ts'
import type { Feature } from '../feature.ts'
import { isLeftToPet, reportOn } from '../task-report.ts'
import { followAbsence } from './absence.ts'
import { connectPhone } from './phone/index.ts'
import { definePhoneRoutes } from './phone/routes.ts'
import { defineRoutes } from './routes.ts'
import { trackSeen } from './seen.ts'
import { inboxSettings } from './settings.ts'
import { INBOX_MIGRATIONS, openInboxStore, type Finished } from './store.ts'
import { INTERRUPTED } from './wording.ts'

export const inbox: Feature<typeof inboxSettings> = {
  name: 'inbox',
  title: { en: 'One inbox for all sessions', zh: '所有会话的收件箱' },
  summary: {
    en: 'One list, in the sidebar, of what needs you and what has finished in all sessions. You can answer there, or from your phone.',
    zh: '在侧边栏用一张列表汇总所有会话里等你处理和已经结束的事。可以直接回答，也可以在手机上回答。',
  },
  settings: inboxSettings,
  migrations: INBOX_MIGRATIONS,
  answerRoutes: ['/answer'],

  async start(context) {
    const { scope, host, services, serve } = context
    const announce = (): void => context.announce()
    const store = openInboxStore(context.store)
    const markSeen = trackSeen(scope, store, services.presence, announce)
    const [tasks, requests] = await Promise.all([services.useTasks(context), services.useRequests(context)])

    /** A session that is at work again stands under that heading alone. */
    function finished(): Finished[] {
      const running = new Set(tasks.running().map(({ sessionId }) => sessionId))
      const archived = host.sessions.archived()
      return store.finished().filter(({ session }) => !running.has(session) && !archived.has(session))
    }

    for (const { session, started: endedAt } of store.takeInterrupted()) {
      const title = await nameOf(host.sessions, session)
      const unknown = { automation: '', changedFiles: 0, reply: '', durationMs: 0 }
      store.add({
        ...unknown,
        session,
        title,
        endedAt,
        outcome: 'cut-short',
        tone: 'bad',
        result: INTERRUPTED,
      })
    }

    tasks.changed.listen(scope, (session) => {
      store.setRunning(session, tasks.running().find(({ sessionId }) => sessionId === session)?.startedAt)
      announce()
    })
    tasks.ended.listen(scope, async (task) => {
      const { sessionId: session, outcome, startedAt, durationMs } = task
      // Until the new result is worded, the last one must not stand in for it.
      store.remove(session)
      const report = await reportOn(task, context)
      if (scope.closed) return
      store.add({ ...report, session, outcome, durationMs, endedAt: startedAt + durationMs })
      announce()
      if (isLeftToPet(task, report) && context.hasListeners()) await markSeen(session, true)
    })
    requests.changed.listen(scope, announce)

    const absence = followAbsence({
      scope,
      presence: services.presence,
      waiting: requests.waiting,
      finished,
      onChange: announce,
    })
    await connectPhone(context, requests, tasks)
    serve((routes) => {
      defineRoutes(routes, { ...context, requests, tasks, absence, finished, markSeen })
      definePhoneRoutes(routes, context)
    })
  },

  standBy: (context) => context.serve((routes) => definePhoneRoutes(routes, context)),
}
