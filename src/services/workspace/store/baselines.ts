import { dirname, sep } from 'node:path'
import type { Database } from '../../../core/storage/database.ts'
import { withSeparator } from '../../../core/storage/paths.ts'
import type { Version } from './version.ts'

export interface Baseline {
  /** Size and times as the file system gave them. While they stay the same, the file is not read again. */
  stamp: string
  version: Version
}

/** What every watched path held when it was last looked at. */
export interface Baselines {
  get: (path: string) => Baseline | undefined
  /** Null forgets the path. */
  set: (path: string, baseline: Baseline | null) => void
  childrenOf: (folder: string) => string[]
  hasChildren: (folder: string) => boolean
  /** Forgets a folder and all below it, apart from the folders `kept`. */
  forget: (folder: string, kept: readonly string[]) => void
}

export function createBaselines(database: Database): Baselines {
  const paths = (rows: { path: string }[]): string[] => rows.map((row) => row.path)
  return {
    get(path) {
      const row = database.get<{ stamp: string; version: string }>(
        'SELECT stamp, version FROM baselines WHERE path = ?',
        path,
      )
      return row && { stamp: row.stamp, version: JSON.parse(row.version) as Version }
    },
    set(path, baseline) {
      if (!baseline) database.run('DELETE FROM baselines WHERE path = ?', path)
      else {
        const values = [path, dirname(path), baseline.stamp, JSON.stringify(baseline.version)]
        database.run('INSERT OR REPLACE INTO baselines VALUES (?, ?, ?, ?)', ...values)
      }
    },
    childrenOf: (folder) =>
      paths(database.all('SELECT path FROM baselines WHERE folder = ? AND path <> folder', folder)),
    hasChildren: (folder) =>
      database.get('SELECT 1 FROM baselines WHERE folder = ? LIMIT 1', folder) !== undefined,
    forget(folder, kept) {
      const prefix = withSeparator(folder)
      database.run(
        `DELETE FROM baselines WHERE (path = ? OR (path > ? AND path < ?))
         AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(baselines.path || ?, value) = 1)`,
        ...[folder, prefix, `${prefix}\u{10FFFF}`, JSON.stringify(kept.map(withSeparator)), sep],
      )
    },
  }
}
