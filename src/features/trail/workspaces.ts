// What the person has chosen for a whole workspace: that it is shared, and what to ignore in it. Paths are real ones.

import type { Database } from '../../core/storage/database.ts'

export const isShared = (database: Database, workspace: string | null | undefined): boolean =>
  database.get('SELECT 1 FROM trail_workspaces WHERE workspace = ?', workspace ?? null) !== undefined

export function share(database: Database, workspace: string): void {
  database.run('INSERT OR IGNORE INTO trail_workspaces VALUES (?)', workspace)
}

export function stopSharing(database: Database, workspace: string): void {
  database.transaction(() => {
    database.run('DELETE FROM trail_workspaces WHERE workspace = ?', workspace)
    database.run('DELETE FROM trail_bindings WHERE workspace = ? AND by_workspace', workspace)
  })
}

export const ignoredIn = (database: Database, workspace: string | null): string[] =>
  database
    .all<{ path: string }>('SELECT path FROM trail_ignored WHERE workspace = ? ORDER BY path', workspace)
    .map(({ path }) => path)

export function setIgnored(database: Database, workspace: string, path: string, isIgnored: boolean): void {
  if (isIgnored) database.run('INSERT OR IGNORE INTO trail_ignored VALUES (?, ?)', workspace, path)
  else database.run('DELETE FROM trail_ignored WHERE workspace = ? AND path = ?', workspace, path)
}
