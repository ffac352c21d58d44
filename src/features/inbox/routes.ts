import * as z from 'zod'
import { checkedBody, languageFor } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import type { Requests } from '../../services/requests/index.ts'
import { answerRoute, viewOfRequest } from '../../services/requests/routes.ts'
import type { Tasks } from '../../services/tasks/index.ts'
import type { FeatureContext } from '../feature.ts'
import { automationAt } from '../task-report.ts'
import type { Absence } from './absence.ts'
import type { InboxBrief, InboxView } from './contract.ts'
import type { MarkSeen } from './seen.ts'
import type { Finished } from './store.ts'
import { viewOfFinished } from './wording.ts'

/** Steps change too often to be announced. */
const WORKING_STALE_MS = 1000

const Seen = z.object({ session: z.string().optional(), isAssumed: z.boolean().default(false) })

interface RouteOptions extends Pick<FeatureContext, 'host' | 'peer'> {
  requests: Requests
  tasks: Tasks
  absence: Absence
  finished: () => Finished[]
  markSeen: MarkSeen
}

export function defineRoutes(routes: Routes, options: RouteOptions): void {
  const { host, requests, tasks, absence, finished, markSeen, peer } = options

  routes.get('/', async (c) => {
    const [language, waiting] = [languageFor(c), requests.waiting()]
    const running = tasks
      .running()
      .filter(
        ({ sessionId }) => !waiting.some(({ session, isBlocking }) => session === sessionId && isBlocking()),
      )
    const view: InboxView = {
      waiting: await Promise.all(
        waiting.map(async (request) => ({
          ...viewOfRequest(request, language),
          automation: await automationAt(host, tasks, request.session),
        })),
      ),
      finished: finished().map((each) => viewOfFinished(each, language)),
      working: await Promise.all(
        running
          .toSorted((left, right) => left.startedAt - right.startedAt)
          .map(async ({ sessionId: session, startedAt }) => ({
            session,
            automation: await automationAt(host, tasks, session),
            startedAt,
            elapsedMs: Date.now() - startedAt,
            step: (await peer('lens')?.doingOf(session, language)) ?? '',
          })),
      ),
      ...(running.length > 0 && { staleInMs: WORKING_STALE_MS }),
    }
    return c.json({ ok: true, ...view })
  })
  routes.get('/brief', (c) => {
    const unseen = finished().filter(({ seenAt }) => seenAt === undefined)
    const brief: InboxBrief = {
      waiting: requests.waiting().length,
      unseen: Object.fromEntries(unseen.map(({ session, tone }) => [session, tone])),
      whileAway: absence.line()?.[languageFor(c)],
    }
    return c.json({ ok: true, ...brief })
  })
  routes.post('/answer', answerRoute(requests, 'inbox'))
  routes.post('/seen', async (c) => {
    const { session, isAssumed } = await checkedBody(c, Seen)
    await markSeen(session, isAssumed)
    return c.json({ ok: true })
  })
  routes.delete('/away', (c) => {
    absence.dismiss()
    return c.json({ ok: true })
  })
}
