import type { Database } from '../../../core/storage/database.ts'
import { isWithin } from '../../../core/storage/paths.ts'
import type { Baselines } from '../store/baselines.ts'

/**
 * The watched folders, and for each whether it is still being adopted. During adoption, a file with no
 * baseline is one that was there all along; afterwards it is a new one.
 */
export interface Roots {
  /** Starts adopting new roots, and forgets what no root holds any more. Returns the roots that have gone. */
  set: (paths: readonly string[]) => string[]
  adopt: (root: string, since: number) => void
  /** Returns whether one was under way. */
  finishAdoption: (root: string) => boolean
  /** Undefined once the root has its baselines. */
  adoptingSince: (root: string) => number | undefined
  hasBaselines: (root: string) => boolean
}

export function createRoots(database: Database, baselines: Baselines): Roots {
  const rowOf = (root: string) =>
    database.get<{ since: number | null }>('SELECT adopting_since AS since FROM roots WHERE path = ?', root)

  function forgetRepositoriesOutside(paths: readonly string[]): void {
    for (const { top } of database.all<{ top: string }>('SELECT top FROM repositories'))
      if (!paths.some((root) => isWithin(root, top) || isWithin(top, root)))
        database.run('DELETE FROM repositories WHERE top = ?', top)
  }

  return {
    set: (paths) =>
      database.transaction(() => {
        const known = database.all<{ path: string }>('SELECT path FROM roots').map(({ path }) => path)
        const gone = known.filter((root) => !paths.includes(root))
        for (const root of gone) {
          database.run('DELETE FROM roots WHERE path = ?', root)
          if (!paths.some((other) => isWithin(other, root))) baselines.forget(root, paths)
        }
        if (gone.length > 0) forgetRepositoriesOutside(paths)
        for (const root of paths) database.run('INSERT OR IGNORE INTO roots VALUES (?, ?)', root, Date.now())
        return gone
      }),
    adopt(root, since) {
      database.run(
        'UPDATE roots SET adopting_since = ? WHERE path = ? AND adopting_since IS NULL',
        since,
        root,
      )
    },
    finishAdoption: (root) =>
      database.run(
        'UPDATE roots SET adopting_since = NULL WHERE path = ? AND adopting_since IS NOT NULL',
        root,
      ) > 0,
    adoptingSince: (root) => rowOf(root)?.since ?? undefined,
    hasBaselines: (root) => rowOf(root)?.since === null,
  }
}
