// Exact bytes, by their hash. Small ones are rows, which are far quicker to make than files.

import { mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hash as digest } from 'node:crypto'
import { isDiskFull, type Database } from '../../../core/storage/database.ts'

const ROW_MAX_BYTES = 32 * 1024
/** What the rows that refer to a copy take. */
const OVERHEAD_BYTES = 400
/** dsh has to write its sessions to the same disk. */
const [RESERVE_BYTES, RESERVE_SHARE] = [500e6, 0.05]
const CHECK_DISK_EVERY_BYTES = 1e6

export const hashOf = (bytes: Uint8Array): string => digest('sha256', bytes).slice(0, 32)

export interface Copies {
  has: (hash: string) => boolean
  /** Undefined for one that is gone or damaged. */
  read: (hash: string) => Buffer | undefined
  /** For one that it does not have. False when the disk is nearly full. */
  add: (hash: string, bytes: Uint8Array) => boolean
  remove: (hashes: string[]) => void
  /** Removes the files that a kill has left without a row. */
  removeStrays: () => void
  usedBytes: () => number
}

export const roomFor = (bytes: Uint8Array): number => bytes.length + OVERHEAD_BYTES

export function createCopies(database: Database, dir: string): Copies {
  const folder = join(dir, 'copies')
  const measure = (): number =>
    database.get<{ bytes: number }>('SELECT total(size) AS bytes FROM copies')?.bytes ?? 0
  const has = (hash: string): boolean =>
    database.get('SELECT 1 FROM copies WHERE hash = ?', hash) !== undefined
  let [used, unchecked] = [measure(), Infinity]
  mkdirSync(folder, { recursive: true, mode: 0o700 })

  function hasDiskRoom(size: number): boolean {
    if ((unchecked += size) < CHECK_DISK_EVERY_BYTES) return true
    const { bavail, blocks, bsize } = statfsSync(dir)
    const hasRoom = bavail * bsize - size > Math.min(RESERVE_BYTES, blocks * bsize * RESERVE_SHARE)
    if (hasRoom) unchecked = 0
    return hasRoom
  }

  function remove(hashes: string[]): void {
    for (const hash of hashes) {
      const small = database.get<{ small: number | null }>(
        'DELETE FROM copies WHERE hash = ? RETURNING small',
        hash,
      )?.small
      if (small) database.run('DELETE FROM small_copies WHERE id = ?', small)
      else rmSync(join(folder, hash), { force: true })
    }
    used = measure()
  }

  function stored(hash: string): Buffer | undefined {
    const row = database.get<{ bytes: Uint8Array }>(
      'SELECT bytes FROM copies JOIN small_copies ON id = small WHERE hash = ?',
      hash,
    )
    try {
      return row ? Buffer.from(row.bytes) : readFileSync(join(folder, hash))
    } catch {
      return undefined
    }
  }

  return {
    has,
    remove,
    usedBytes: () => used,
    read(hash) {
      if (!has(hash)) return undefined
      const bytes = stored(hash)
      if (bytes && hashOf(bytes) === hash) return bytes
      remove([hash])
      return undefined
    },
    add(hash, bytes) {
      if (!hasDiskRoom(roomFor(bytes))) return false
      const isSmall = bytes.length <= ROW_MAX_BYTES
      if (isSmall) database.run('INSERT INTO small_copies VALUES (NULL, ?)', bytes)
      else {
        try {
          writeFileSync(join(folder, hash), bytes, { mode: 0o600 })
        } catch (error) {
          rmSync(join(folder, hash), { force: true })
          if (isDiskFull(error)) return false
          throw error
        }
      }
      database.run(
        'INSERT INTO copies VALUES (?, ?, iif(?, last_insert_rowid(), NULL))',
        hash,
        roomFor(bytes),
        Number(isSmall),
      )
      used += roomFor(bytes)
      return true
    },
    removeStrays() {
      for (const name of readdirSync(folder)) if (!has(name)) rmSync(join(folder, name), { force: true })
    },
  }
}
