import { watch, type FSWatcher } from 'node:fs'
import { join } from 'node:path'
import { codeOf } from '../../../core/runtime/errors.ts'
import type { Scope } from '../../../core/runtime/scope.ts'

/**
 * Windows and macOS watch a whole tree with one handle. Linux has only a watch for each folder, and
 * Node's imitation of the former enters ignored folders and, on 22, loses a file after an atomic save.
 */
const IS_RECURSIVE = process.platform === 'win32' || process.platform === 'darwin'

/** A folder that is gone, or closed to us, has nothing to watch. */
const HARMLESS = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM']

interface WatchListeners {
  /** A hint only. `isStructural` means that the path may have been created, removed or replaced. */
  onEvent: (path: string, isStructural: boolean) => void
  /** Called with the number of folders that the system refuses to watch, and its reason. */
  onCoverage: (unwatched: number, code: string) => void
}

export interface FolderWatches {
  /** Replaces any earlier watch on that path, which may belong to a folder that has since been replaced. */
  add: (folder: string, isRoot: boolean) => void
  remove: (folder: string) => void
  unwatched: () => string[]
}

export function createFolderWatches(scope: Scope, { onEvent, onCoverage }: WatchListeners): FolderWatches {
  const watchers = new Map<string, FSWatcher>()
  const refused = new Set<string>()
  let lastCode = ''
  scope.defer(() => watchers.forEach((watcher) => watcher.close()))

  function remove(folder: string): void {
    watchers.get(folder)?.close()
    watchers.delete(folder)
    if (refused.delete(folder)) onCoverage(refused.size, lastCode)
  }

  function onError(folder: string, error: unknown): void {
    const code = codeOf(error) ?? 'unknown'
    if (HARMLESS.includes(code)) return remove(folder)
    watchers.get(folder)?.close()
    watchers.delete(folder)
    if (refused.has(folder)) return
    refused.add(folder)
    onCoverage(refused.size, (lastCode = code))
  }

  function add(folder: string, isRoot: boolean): void {
    if (IS_RECURSIVE && !isRoot) return
    // Without a name, the system's buffer overflowed, and anything below may have changed.
    const listener = (type: string, name: string | null): void =>
      onEvent(join(folder, name ?? ''), !name || type === 'rename')
    try {
      const watcher = watch(folder, { recursive: IS_RECURSIVE }, scope.guard(listener))
      watcher.on(
        'error',
        scope.guard((error) => onError(folder, error)),
      )
      remove(folder)
      watchers.set(folder, watcher)
    } catch (error) {
      onError(folder, error)
    }
  }

  return { add, remove, unwatched: () => [...refused] }
}
