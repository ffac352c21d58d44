import { randomUUID } from 'node:crypto'
import type { Database } from '../../../core/storage/database.ts'
import { saveRows } from '../../../core/storage/saved-rows.ts'
import type { Burst } from '../contract.ts'
import type { Change, StoredChange } from './changes.ts'

/** An offer that came too late for its step may still be made after the one that was taken. */
const OFFERS_KEPT = 3
/** By then an offer has been heard, or never will be. */
const OFFER_OPEN_MS = 3000
const IN_LIST = 'IN (SELECT value FROM json_each(?))'

/** A burst that is stored in place of its changes. */
export interface Summary {
  row: number
  burst: Burst
}

export interface Waiting {
  /** Oldest first. */
  changes: StoredChange[]
  summaries: Summary[]
}

/** What each session has yet to hear of. */
export interface PendingStore {
  at: (session: string, path: string) => StoredChange[]
  all: (session: string) => Waiting
  count: (session: string) => number
  add: (session: string, change: Change | Burst) => number
  /** Makes one row of those that `change` stands for. */
  replace: (change: StoredChange) => void
  remove: (rows: number[]) => void
  /** Returns the function that puts these rows back as they are now. */
  save: (rows: number[]) => () => void
  /** Stores `burst` in place of the changes and of the earlier summaries. */
  summarise: (session: string, burst: Burst, changes: StoredChange[], summaries: Summary[]) => void
  /** The changes that a summary stands for: the last of each path. */
  summarisedIn: (summary: Summary, limit?: number) => StoredChange[]
  /** Notes what is about to be said. Nothing stops waiting until `heard` is called with the returned id. */
  offer: (session: string, rows: number[]) => string
  /** Makes an offer what the session knows. Calling it again does nothing. */
  heard: (offerId: string) => void
  /** Meanwhile its rows must stay as they are. */
  hasOpenOffer: (session: string) => boolean
  /** When the newest of the waiting deletions happened; 0 if there is none. */
  lastDeletionAt: (session: string) => number
  /** The files that a session's agent has read or written. */
  markSeen: (session: string, paths: string[]) => void
  hasSeen: (session: string, path: string) => boolean
  copy: (from: string, to: string) => void
  keepOnly: (sessions: string[]) => void
}

interface Row {
  seq: number
  path: string | null
  change: string
}

const changeIn = ({ seq, change }: Row): StoredChange =>
  Object.assign(JSON.parse(change) as Change, { rows: [seq] })

const jsonOf = (change: Change | Burst): string => JSON.stringify({ ...change, rows: undefined })

export function createPendingStore(database: Database): PendingStore {
  const pending: PendingStore = {
    at: (session, path) =>
      database
        .all<Row>('SELECT * FROM waiting WHERE session = ? AND path = ? ORDER BY seq', session, path)
        .map(changeIn),
    all(session) {
      const rows = database.all<Row>('SELECT * FROM waiting WHERE session = ? ORDER BY seq', session)
      return {
        changes: rows.filter(({ path }) => path !== null).map(changeIn),
        summaries: rows.flatMap(({ seq, path, change }) =>
          path === null ? { row: seq, burst: JSON.parse(change) as Burst } : [],
        ),
      }
    },
    count: (session) =>
      database.get<{ count: number }>('SELECT count(*) AS count FROM waiting WHERE session = ?', session)
        ?.count ?? 0,
    add: (session, change) =>
      database.get<Row>(
        'INSERT INTO waiting (session, path, change) VALUES (?, ?, ?) RETURNING seq',
        ...[session, 'path' in change ? change.path : null, jsonOf(change)],
      )?.seq ?? 0,
    replace(change) {
      pending.remove(change.rows.slice(0, -1))
      database.run('UPDATE waiting SET change = ? WHERE seq = ?', jsonOf(change), change.rows.at(-1) ?? 0)
    },
    remove: (rows) => void database.run(`DELETE FROM waiting WHERE seq ${IN_LIST}`, JSON.stringify(rows)),
    save(rows) {
      const restorers = [
        saveRows(database, 'waiting', `seq ${IN_LIST}`, JSON.stringify(rows)),
        saveRows(database, 'summarised', `summary ${IN_LIST}`, JSON.stringify(rows)),
      ]
      return () => restorers.forEach((restore) => restore())
    },
    summarise(session, burst, changes, [first, ...others]) {
      const row = first?.row ?? pending.add(session, burst)
      const [otherRows, rows] = [others.map((each) => each.row), changes.flatMap((each) => each.rows)]
      database.run('UPDATE waiting SET change = ? WHERE seq = ?', jsonOf(burst), row)
      database.run(
        `UPDATE summarised SET summary = ? WHERE summary ${IN_LIST}`,
        row,
        JSON.stringify(otherRows),
      )
      database.run(
        `INSERT OR REPLACE INTO summarised SELECT session, path, ?, json_remove(change, '$.operation', '$.link', '$.command') FROM waiting WHERE seq ${IN_LIST} ORDER BY seq`,
        row,
        JSON.stringify(rows),
      )
      pending.remove([...otherRows, ...rows])
    },
    summarisedIn: ({ row }, limit = -1) =>
      database
        .all<Row>('SELECT summary AS seq, change FROM summarised WHERE summary = ? LIMIT ?', row, limit)
        .map(changeIn),
    offer(session, rows) {
      const id = randomUUID()
      database.run('INSERT INTO offers VALUES (?, ?, ?, ?)', id, session, JSON.stringify(rows), Date.now())
      const stale = 'SELECT id FROM offers WHERE session = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?'
      database.run(`DELETE FROM offers WHERE id IN (${stale})`, session, OFFERS_KEPT)
      return id
    },
    heard: (offerId) =>
      database.transaction(() => {
        const offer = database.get<{ changes: string }>(
          'DELETE FROM offers WHERE id = ? RETURNING changes',
          offerId,
        )
        if (offer) pending.remove(JSON.parse(offer.changes) as number[])
      }),
    hasOpenOffer: (session) =>
      database.get(
        'SELECT 1 FROM offers WHERE session = ? AND at > ?',
        session,
        Date.now() - OFFER_OPEN_MS,
      ) !== undefined,
    lastDeletionAt: (session) =>
      database.get<{ at: number | null }>(
        `SELECT max(change ->> 'at') AS at FROM waiting AS deletion
         WHERE session = ? AND path IS NOT NULL AND change ->> 'current' IS NULL AND change ->> 'cause' IS NULL
         AND NOT EXISTS (SELECT 1 FROM waiting WHERE session = deletion.session AND path = deletion.path AND seq > deletion.seq)`,
        session,
      )?.at ?? 0,
    markSeen(session, paths) {
      for (const path of paths) database.run('INSERT OR IGNORE INTO seen VALUES (?, ?)', session, path)
    },
    hasSeen: (session, path) =>
      database.get('SELECT 1 FROM seen WHERE session = ? AND path = ?', session, path) !== undefined,
    copy: (from, to) =>
      database.transaction(() => {
        database.run('DELETE FROM waiting WHERE session = ?', to)
        for (const { seq, path, change } of database.all<Row>(
          'SELECT * FROM waiting WHERE session = ? ORDER BY seq',
          from,
        )) {
          const row = pending.add(to, JSON.parse(change) as Change | Burst)
          if (path === null)
            database.run(
              'INSERT INTO summarised SELECT ?, path, ?, change FROM summarised WHERE summary = ?',
              to,
              row,
              seq,
            )
        }
        database.run(
          'INSERT OR IGNORE INTO dropped SELECT ?, path, change, latest FROM dropped WHERE session = ?',
          to,
          from,
        )
      }),
    keepOnly(sessions) {
      for (const table of ['waiting', 'offers', 'seen', 'dropped'])
        database.run(`DELETE FROM ${table} WHERE session NOT ${IN_LIST}`, JSON.stringify(sessions))
    },
  }
  return pending
}
