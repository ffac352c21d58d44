import { fromPidToInstance } from '../core/storage/instances.ts'

export const HOST_MIGRATIONS = [
  // A database of format 1 has these already.
  `CREATE TABLE IF NOT EXISTS outbox (message TEXT PRIMARY KEY, session TEXT NOT NULL, feature TEXT NOT NULL, pid INTEGER NOT NULL) STRICT;
   CREATE TABLE IF NOT EXISTS side_pictures (file TEXT PRIMARY KEY, pid INTEGER NOT NULL) STRICT;
   CREATE TABLE IF NOT EXISTS session_holders (session TEXT PRIMARY KEY, pid INTEGER NOT NULL, since INTEGER NOT NULL) STRICT;`,
  `${['outbox', 'side_pictures', 'session_holders'].map(fromPidToInstance).join('')}
   ALTER TABLE session_holders DROP COLUMN since;
   ALTER TABLE session_holders RENAME TO session_owners;`,
]
