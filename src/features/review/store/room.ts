// Keeps the store within its limits of size and age.

import { isSecretFile } from '../../../core/secrets/secret-files.ts'
import type { Database } from '../../../core/storage/database.ts'
import { isWithin, withSeparator } from '../../../core/storage/paths.ts'
import { shrink } from '../../../services/workspace/store/tables.ts'
import type { Limits } from '../protocol.ts'
import type { Copies } from './copies.ts'

const DAY_MS = 86_400_000
/** A workspace that was used this lately may be in use by another host. */
const IN_USE_MS = 3_600_000
/** The rest of the limit is for the database's own slack. */
const COPIES_SHARE = 0.9

/** Each path and hash that a turn's steps or undos refer to. */
const IN_TURNS = ['steps', 'undos']
  .flatMap((table) =>
    ['before', 'after'].map(
      (side) =>
        `SELECT path, ${side} ->> 'hash' AS hash FROM ${table} JOIN turns USING (session, turn) WHERE NOT expired`,
    ),
  )
  .join(' UNION ALL ')
const REFERENCES = `SELECT path, hash FROM files UNION ALL ${IN_TURNS}`

export interface Room {
  maxBytes: () => number
  /** Gives up what is oldest until `bytes` more fit, and says whether they do. The newest turn stays. */
  make: (bytes: number) => boolean
  /** Deletes what is too old, past the limit, or no longer to be kept. */
  tidy: () => void
  noteUse: (root: string) => void
}

export function createRoom(database: Database, copies: Copies, limits: () => Limits): Room {
  const maxBytes = (): number => limits().maxStoreMb * 1e6 * COPIES_SHARE
  /** Once nothing more can be given up, each further file need not find that out again. */
  let isExhausted = false

  /** Returns false while an undo is under way, whose copies nothing refers to yet. */
  function removeUnused(): boolean {
    if (database.get('SELECT 1 FROM operations WHERE result IS NULL')) return false
    const unused = database.all<{ hash: string }>(
      `SELECT hash FROM copies WHERE hash NOT IN (SELECT hash FROM (${REFERENCES}) WHERE hash IS NOT NULL)`,
    )
    copies.remove(unused.map(({ hash }) => hash))
    return true
  }

  /** Forgets the present files of the workspaces that were last used before `time`. */
  function forgetRoots(time: number): void {
    const roots = database.all<{ path: string; used: number }>('SELECT * FROM roots')
    for (const { path, used } of roots) {
      const isInUse = roots.some(
        (other) => other.used >= time && (isWithin(other.path, path) || isWithin(path, other.path)),
      )
      if (used >= time || isInUse) continue
      database.run('DELETE FROM roots WHERE path = ?', path)
      database.run(
        'DELETE FROM files WHERE path > ? AND path < ?',
        withSeparator(path),
        `${withSeparator(path)}\u{10FFFF}`,
      )
    }
  }

  const expireOldest = (): boolean =>
    database.run(`UPDATE turns SET expired = 1 WHERE rowid IN (SELECT rowid FROM turns WHERE NOT expired ORDER BY used
      LIMIT (SELECT min(count(*) - 1, count(*) / 10 + 1) FROM turns WHERE NOT expired))`) > 0

  function make(bytes: number): boolean {
    const fits = (): boolean => copies.usedBytes() + bytes <= maxBytes()
    if (fits() || isExhausted || bytes > maxBytes() || !removeUnused() || fits()) return fits()
    forgetRoots(Date.now() - IN_USE_MS)
    while (removeUnused() && !fits() && !isExhausted) isExhausted = !expireOldest()
    return fits()
  }

  function removeSecrets(): void {
    const references = database.all<{ path: string; hash: string | null }>(REFERENCES)
    copies.remove(
      references.flatMap(({ path, hash }) => (hash && isSecretFile(path) && copies.has(hash) ? hash : [])),
    )
  }

  return {
    maxBytes,
    make,
    noteUse(root) {
      isExhausted = false
      database.run('INSERT OR REPLACE INTO roots VALUES (?, ?)', root, Date.now())
    },
    tidy() {
      isExhausted = false
      database.transaction(() => {
        const oldest = Date.now() - limits().keepDays * DAY_MS
        database.run('DELETE FROM turns WHERE used < ?', oldest)
        for (const table of ['steps', 'undos'])
          database.run(`DELETE FROM ${table} WHERE (session, turn) NOT IN (SELECT session, turn FROM turns)`)
        forgetRoots(oldest)
        if (!limits().copySecrets && database.get('SELECT 1 FROM secrets_copied')) {
          removeSecrets()
          database.run('DELETE FROM secrets_copied')
        }
        if (limits().copySecrets) database.run('INSERT OR IGNORE INTO secrets_copied VALUES (1)')
        removeUnused()
        make(0)
        copies.removeStrays()
      })
      shrink(database)
      database.get('PRAGMA wal_checkpoint(TRUNCATE)')
    },
  }
}
