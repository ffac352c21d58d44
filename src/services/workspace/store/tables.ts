import { join } from 'node:path'
import { isBusy, isDiskFull, openOrSetAside, type Database } from '../../../core/storage/database.ts'
import { fromPidToInstance } from '../../../core/storage/instances.ts'

const [FREE_SHARE_MIN, FREE_PAGES_MIN] = [0.25, 100]

const MIGRATIONS = [
  `CREATE TABLE roots (path TEXT PRIMARY KEY, adopting_since REAL) STRICT;
   CREATE TABLE baselines (path TEXT PRIMARY KEY, folder TEXT NOT NULL, stamp TEXT NOT NULL, version TEXT NOT NULL) STRICT, WITHOUT ROWID;
   CREATE INDEX baselines_by_folder ON baselines (folder);
   CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated BLOB NOT NULL) STRICT;
   CREATE TABLE commands (id TEXT PRIMARY KEY, session TEXT NOT NULL, command TEXT NOT NULL, started INTEGER NOT NULL, ended INTEGER, pid INTEGER NOT NULL, detaches INTEGER NOT NULL) STRICT;`,
  fromPidToInstance('commands'),
  // The rules for masking have changed. A stamp that no longer fits has its file read again, which renews its text.
  `CREATE TABLE repositories (top TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;
   CREATE TABLE muted (path TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;
   ALTER TABLE texts ADD COLUMN outdated INTEGER;
   UPDATE texts SET outdated = 1;
   UPDATE baselines SET stamp = stamp || ' outdated' WHERE stamp <> '' AND version ->> 'omission' IS NULL;`,
]

/**
 * `trail.db` is written by the workspace thread alone. In `tandem.db`, a burst of changes would hold the write
 * lock against dsh's thread. The file and its owner `trail` have their names from format 1.
 */
export function openWorkspaceDatabase(dataDir: string, onSetAside: (keptAs: string) => void): Database {
  const database = openOrSetAside(join(dataDir, 'trail.db'), onSetAside)
  database.migrate('trail', MIGRATIONS)
  return database
}

/** Gives the room of deleted rows back to the disk, once that is worth rewriting the rest. */
export function shrink(database: Database): void {
  const pages = (pragma: string): number =>
    database.get<Record<string, number>>(`PRAGMA ${pragma}`)?.[pragma] ?? 0
  if (pages('freelist_count') < Math.max(pages('page_count') * FREE_SHARE_MIN, FREE_PAGES_MIN)) return
  try {
    database.run('VACUUM')
    database.get('PRAGMA wal_checkpoint(TRUNCATE)')
  } catch (error) {
    // It needs room for a copy, and the database to itself. The next try may have both.
    if (!isBusy(error) && !isDiskFull(error)) throw error
  }
}
