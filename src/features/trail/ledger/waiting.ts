import { randomUUID } from 'node:crypto'
import type { Database } from '../../../core/database.ts'
import { combine, unlessUndone, type NetChange } from './net-change.ts'

/** An offer that came too late for its step may still be made after the one that was taken. */
const OFFERS_KEPT = 3

/** The net changes that each session has yet to hear of. */
export interface Waiting {
  get: (session: string, path: string) => NetChange | undefined
  all: (session: string) => NetChange[]
  count: (session: string) => number
  /** Undefined removes the path's change. */
  put: (session: string, path: string, change: NetChange | undefined) => void
  add: (session: string, change: NetChange) => void
  /** Notes what is about to be said. Nothing stops waiting until `heard` is called with the returned id. */
  offer: (session: string, changes: NetChange[]) => string
  /** Makes an offer what the session knows. Calling it again does nothing. */
  heard: (offerId: string) => void
  /** When the newest of the waiting deletions happened; 0 if there is none. */
  lastDeletionAt: (session: string) => number
  /** The files that a session's agent has read or written. */
  markSeen: (session: string, paths: string[]) => void
  hasSeen: (session: string, path: string) => boolean
  copy: (from: string, to: string) => void
  keepOnly: (sessions: string[]) => void
}

export function createWaiting(database: Database): Waiting {
  const parse = (row: { change: string }): NetChange => JSON.parse(row.change) as NetChange

  const waiting: Waiting = {
    get(session, path) {
      const row = database.get<{ change: string }>(
        'SELECT change FROM waiting WHERE session = ? AND path = ?',
        session,
        path,
      )
      return row && parse(row)
    },
    all: (session) =>
      database.all<{ change: string }>('SELECT change FROM waiting WHERE session = ?', session).map(parse),
    count: (session) =>
      database.get<{ count: number }>('SELECT count(*) AS count FROM waiting WHERE session = ?', session)
        ?.count ?? 0,
    put(session, path, change) {
      if (change)
        database.run('INSERT OR REPLACE INTO waiting VALUES (?, ?, ?)', session, path, JSON.stringify(change))
      else database.run('DELETE FROM waiting WHERE session = ? AND path = ?', session, path)
    },
    add: (session, change) =>
      waiting.put(session, change.path, combine(waiting.get(session, change.path), change)),
    offer(session, changes) {
      const id = randomUUID()
      database.run('INSERT INTO offers VALUES (?, ?, ?)', id, session, JSON.stringify(changes))
      const stale = 'SELECT id FROM offers WHERE session = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?'
      database.run(`DELETE FROM offers WHERE id IN (${stale})`, session, OFFERS_KEPT)
      return id
    },
    heard: (offerId) =>
      database.transaction(() => {
        const offer = database.get<{ session: string; changes: string }>(
          'DELETE FROM offers WHERE id = ? RETURNING session, changes',
          offerId,
        )
        if (!offer) return
        for (const told of JSON.parse(offer.changes) as NetChange[]) {
          // No change waiting means that the edit was undone after it was offered, which is now news.
          const latest = waiting.get(offer.session, told.path) ?? {
            ...told,
            current: told.known,
            author: 'unknown',
          }
          waiting.put(offer.session, told.path, unlessUndone({ ...latest, known: told.current }))
        }
      }),
    lastDeletionAt: (session) =>
      database.get<{ at: number | null }>(
        "SELECT max(change ->> 'at') AS at FROM waiting WHERE session = ? AND change ->> 'current' IS NULL",
        session,
      )?.at ?? 0,
    markSeen(session, paths) {
      for (const path of paths) database.run('INSERT OR IGNORE INTO seen VALUES (?, ?)', session, path)
    },
    hasSeen: (session, path) =>
      database.get('SELECT 1 FROM seen WHERE session = ? AND path = ?', session, path) !== undefined,
    copy: (from, to) =>
      void database.run(
        'INSERT OR REPLACE INTO waiting SELECT ?, path, change FROM waiting WHERE session = ?',
        to,
        from,
      ),
    keepOnly(sessions) {
      for (const table of ['waiting', 'offers', 'seen']) {
        database.run(
          `DELETE FROM ${table} WHERE session NOT IN (SELECT value FROM json_each(?))`,
          JSON.stringify(sessions),
        )
      }
    },
  }
  return waiting
}
