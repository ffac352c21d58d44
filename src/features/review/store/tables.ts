import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { openOrSetAside, type Database } from '../../../core/storage/database.ts'

const MIGRATIONS = [
  `CREATE TABLE copies (hash TEXT PRIMARY KEY, size INTEGER NOT NULL, small INTEGER) STRICT, WITHOUT ROWID;
   CREATE TABLE small_copies (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
   CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT NOT NULL) STRICT, WITHOUT ROWID;
   CREATE TABLE roots (path TEXT PRIMARY KEY, used INTEGER NOT NULL) STRICT;
   CREATE TABLE turns (session TEXT NOT NULL, turn INTEGER NOT NULL, used INTEGER NOT NULL, expired INTEGER NOT NULL, PRIMARY KEY (session, turn)) STRICT;
   CREATE TABLE steps (id INTEGER PRIMARY KEY, session TEXT NOT NULL, turn INTEGER NOT NULL, path TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL, certainty TEXT NOT NULL) STRICT;
   CREATE INDEX steps_by_path ON steps (session, turn, path);
   CREATE TABLE undos (id INTEGER PRIMARY KEY, session TEXT NOT NULL, turn INTEGER NOT NULL, path TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL, file TEXT NOT NULL, hunk INTEGER) STRICT;
   CREATE INDEX undos_by_turn ON undos (session, turn);
   CREATE TABLE secrets_copied (yes INTEGER PRIMARY KEY) STRICT;
   CREATE TABLE operations (id TEXT PRIMARY KEY, instance TEXT NOT NULL, plan TEXT NOT NULL, result TEXT) STRICT;`,
]

export const reviewDirIn = (dataDir: string): string => join(dataDir, 'review')

/** It is written by the workspace thread alone. */
export function openReviewDatabase(dataDir: string, onSetAside: (keptAs: string) => void): Database {
  mkdirSync(reviewDirIn(dataDir), { recursive: true, mode: 0o700 })
  const database = openOrSetAside(join(reviewDirIn(dataDir), 'review.db'), onSetAside)
  database.migrate('review', MIGRATIONS)
  database.get('PRAGMA journal_size_limit = 1000000')
  // A first copy writes to all parts of the index of hashes, over and over.
  database.get('PRAGMA cache_size = -6000')
  database.get('PRAGMA wal_autocheckpoint = 4000')
  return database
}
