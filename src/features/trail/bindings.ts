import type { Database } from '../../core/storage/database.ts'

export const TRAIL_MIGRATIONS = [
  `CREATE TABLE trail_bindings (session TEXT PRIMARY KEY, workspace TEXT, since INTEGER NOT NULL, used INTEGER NOT NULL, pid INTEGER NOT NULL) STRICT;
   CREATE TABLE trail_deliveries (message TEXT PRIMARY KEY, session TEXT NOT NULL, offer TEXT NOT NULL, logged INTEGER NOT NULL) STRICT;`,
  'ALTER TABLE trail_bindings DROP COLUMN pid;',
  `ALTER TABLE trail_bindings ADD COLUMN folder TEXT;
   ALTER TABLE trail_bindings ADD COLUMN by_workspace INTEGER NOT NULL DEFAULT 0;
   CREATE TABLE trail_workspaces (workspace TEXT PRIMARY KEY) STRICT;
   CREATE TABLE trail_ignored (workspace TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (workspace, path)) STRICT;`,
]

/** Paths are real ones. */
export interface StoredBinding {
  session: string
  workspace: string | null
  /** Where the session has moved to, if anywhere. */
  folder: string | null
  since: number
}

export function allBindings(database: Database): StoredBinding[] {
  return database.all('SELECT session, workspace, folder, since FROM trail_bindings ORDER BY since')
}

export function bindingOf(
  database: Database,
  session: string,
): (StoredBinding & { byWorkspace: number }) | undefined {
  return database.get('SELECT *, by_workspace AS byWorkspace FROM trail_bindings WHERE session = ?', session)
}

/** One that is made `byWorkspace` ends with that workspace's sharing, unless the session has been bound by itself too. */
export function addBinding(
  database: Database,
  session: string,
  workspace: string | undefined,
  byWorkspace: boolean,
): void {
  database.run(
    `INSERT INTO trail_bindings VALUES (?, ?, ?, ?, NULL, ?)
     ON CONFLICT DO UPDATE SET used = excluded.used, by_workspace = by_workspace AND excluded.by_workspace`,
    ...[session, workspace ?? null, Date.now(), Date.now(), Number(byWorkspace)],
  )
}

export function removeBinding(database: Database, session: string): boolean {
  return database.run('DELETE FROM trail_bindings WHERE session = ?', session) > 0
}

export function setFolder(database: Database, session: string, folder: string): void {
  database.run('UPDATE trail_bindings SET folder = nullif(?, workspace) WHERE session = ?', folder, session)
}

export function markUsed(database: Database, session: string): void {
  database.run('UPDATE trail_bindings SET used = ? WHERE session = ?', Date.now(), session)
}

export function boundByLastUse(database: Database): string[] {
  return database
    .all<{ session: string }>('SELECT session FROM trail_bindings ORDER BY used DESC')
    .map(({ session }) => session)
}
