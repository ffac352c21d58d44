// The last task of each session. It is written as tasks begin and end, so that the inbox never reads a session's log.

import type { Store } from '../../core/storage/store.ts'
import type { TaskReport } from '../task-report.ts'
import type { FinishedView } from './contract.ts'

const FINISHED_KEPT = 500
const SEEN_KEPT_MS = 7 * 24 * 3_600_000

export const INBOX_MIGRATIONS = [
  `CREATE TABLE inbox_running (session TEXT PRIMARY KEY, instance TEXT NOT NULL, started INTEGER NOT NULL) STRICT;
   CREATE TABLE inbox_finished (session TEXT PRIMARY KEY, ended INTEGER NOT NULL, seen INTEGER, report TEXT NOT NULL) STRICT;
   CREATE TABLE inbox_offers (id TEXT PRIMARY KEY, instance TEXT NOT NULL, made INTEGER NOT NULL, state TEXT NOT NULL) STRICT;`,
]

export interface Finished
  extends TaskReport, Pick<FinishedView, 'session' | 'outcome' | 'endedAt' | 'durationMs'> {
  seenAt?: number | undefined
}

export interface InboxStore {
  /** With undefined, the session has no task. */
  setRunning: (session: string, startedAt: number | undefined) => void
  /** The tasks of hosts that have gone. They are given once. */
  takeInterrupted: () => { session: string; started: number }[]
  add: (finished: Finished) => void
  remove: (session: string) => void
  /** The newest first. */
  finished: () => Finished[]
  /** One session's result, or all. Says whether that changed anything. */
  markSeen: (session: string | undefined) => boolean
  markUnseen: (session: string) => void
}

export function openInboxStore(store: Store): InboxStore {
  const { own, stateOf } = store.instances
  // Of a run of the inbox that was switched off, whose ends were not heard.
  store.run('DELETE FROM inbox_running WHERE instance = ?', own)
  return {
    setRunning(session, startedAt) {
      if (startedAt === undefined) store.run('DELETE FROM inbox_running WHERE session = ?', session)
      else store.run('INSERT OR REPLACE INTO inbox_running VALUES (?, ?, ?)', session, own, startedAt)
    },
    takeInterrupted: () =>
      store
        .all<{ session: string; instance: string; started: number }>('SELECT * FROM inbox_running')
        .filter(
          ({ session, instance }) =>
            stateOf(instance) === 'gone' && store.run('DELETE FROM inbox_running WHERE session = ?', session),
        ),
    add({ session, endedAt, ...report }) {
      store.transaction(() => {
        store.run(
          'INSERT OR REPLACE INTO inbox_finished VALUES (?, ?, NULL, ?)',
          session,
          endedAt,
          JSON.stringify(report),
        )
        store.run(
          `DELETE FROM inbox_finished WHERE seen < ? OR session IN
             (SELECT session FROM inbox_finished ORDER BY seen IS NULL DESC, ended DESC LIMIT -1 OFFSET ?)`,
          Date.now() - SEEN_KEPT_MS,
          FINISHED_KEPT,
        )
      })
    },
    remove: (session) => void store.run('DELETE FROM inbox_finished WHERE session = ?', session),
    finished: () =>
      store
        .all<{ session: string; ended: number; seen: number | null; report: string }>(
          'SELECT * FROM inbox_finished WHERE seen IS NULL OR seen >= ? ORDER BY ended DESC',
          Date.now() - SEEN_KEPT_MS,
        )
        .map(({ session, ended, seen, report }) => ({
          ...(JSON.parse(report) as Finished),
          session,
          endedAt: ended,
          seenAt: seen ?? undefined,
        })),
    markUnseen: (session) =>
      void store.run('UPDATE inbox_finished SET seen = NULL WHERE session = ?', session),
    markSeen: (session) =>
      store.run(
        'UPDATE inbox_finished SET seen = ? WHERE seen IS NULL AND session = coalesce(?, session)',
        Date.now(),
        session ?? null,
      ) > 0,
  }
}
