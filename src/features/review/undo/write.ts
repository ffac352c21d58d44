// Puts one state on disk, whole or not at all.

import { chmodSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { realPath } from '../../../core/storage/paths.ts'
import { statsOf } from '../../../services/workspace/watch/disk.ts'
import { isInGit } from '../capture/reader.ts'
import type { State } from '../store/state.ts'

/** The watchers take it for an editor's litter. An operation that is resumed finds it under the same name. */
export const temporaryBeside = (path: string, operation: string): string =>
  join(dirname(path), `.tandem-${operation}.tmp`)

function refuseIfUnsafe(path: string): void {
  if (isInGit(path) || realPath(dirname(path)) !== dirname(path))
    throw new Error(`${path} is not ours to write`)
}

/** A folder goes only if it is empty. */
export function removeAt(path: string): void {
  refuseIfUnsafe(path)
  if (statsOf(path)?.isDirectory()) rmdirSync(path)
  else rmSync(path, { force: true })
}

export function writeAt(
  path: string,
  { type, mode }: State,
  bytes: Buffer | undefined,
  temporary: string,
): void {
  refuseIfUnsafe(path)
  mkdirSync(dirname(path), { recursive: true })
  // Its owner has to be able to put its files back.
  if (type === 'folder') return void mkdirSync(path, { recursive: true, mode: mode | 0o700 })
  if (!bytes) throw new Error(`There is no copy of ${path}`)
  try {
    rmSync(temporary, { force: true })
    if (type === 'link') symlinkSync(bytes, temporary)
    else {
      writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600 })
      chmodSync(temporary, mode)
    }
    renameSync(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
}
