// What is said of a task that has ended, in an alert and in the inbox alike.

import { within } from '../core/runtime/scope.ts'
import { lineOf } from '../core/secrets/excerpt.ts'
import { filesChanged, joinLocalized, type Localized } from '../core/text/language.ts'
import { proseOf } from '../core/text/markdown.ts'
import type { Host } from '../host/index.ts'
import { nameOf, TITLE_MAX_CHARS } from '../services/session-names.ts'
import type { Tasks } from '../services/tasks/index.ts'
import type { EndedTask } from '../services/tasks/tracker.ts'
import type { Exchange, Remark } from './offers.ts'

const COUNT_MAX_MS = 1000
export const SUMMARY_MAX_CHARS = 160

/** Its texts are redacted. */
export interface TaskReport {
  title: string
  /** The names of the automation tasks that began it. */
  automation: string
  changedFiles: number
  /** As in "4 files changed · tests failed". Empty when there is nothing to say. */
  result: Localized
  tone: Remark['weight']
  /** The start of the last reply, or the error. */
  reply: string
}

const automationOf = async ({ sessions }: Host, schedules: string[]): Promise<string> =>
  schedules.length === 0 ? '' : lineOf((await sessions.scheduleTitles(schedules)).join(', '), TITLE_MAX_CHARS)

/** The names of the automation tasks that began what a session is working on. */
export const automationAt = (host: Host, tasks: Tasks, session: string): Promise<string> =>
  automationOf(host, tasks.running().find(({ sessionId }) => sessionId === session)?.schedules ?? [])

export async function reportOn(
  { sessionId, outcome, startedAt, text, schedules }: EndedTask,
  { host, peer }: { host: Host } & Pick<Exchange, 'peer'>,
): Promise<TaskReport> {
  const counting = peer('review')?.countSince(sessionId, startedAt)
  const [remarks = [], changedFiles = 0] = await Promise.all([
    peer('lens')?.resultOf(sessionId),
    counting && within(COUNT_MAX_MS, counting),
  ])
  const { en, zh } = joinLocalized(
    [...(changedFiles > 0 ? [filesChanged(changedFiles)] : []), ...remarks],
    ' · ',
  )
  const has = (weight: Remark['weight']): boolean => remarks.some((remark) => remark.weight === weight)
  return {
    title: await nameOf(host.sessions, sessionId),
    automation: await automationOf(host, schedules),
    changedFiles,
    result: { en: await lineOf(en, SUMMARY_MAX_CHARS), zh: await lineOf(zh, SUMMARY_MAX_CHARS) },
    tone: outcome !== 'done' || has('bad') ? 'bad' : has('doubt') ? 'doubt' : 'good',
    reply: await lineOf(text, SUMMARY_MAX_CHARS, proseOf),
  }
}

/** The pet says only the agent's reply, which need not mention that the tests are red. */
export const isLeftToPet = ({ isSpoken }: EndedTask, { tone }: TaskReport): boolean =>
  isSpoken && tone !== 'bad'
