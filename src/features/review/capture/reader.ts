// Reads what is at a path, and keeps a copy of it.

import { readFileSync, readlinkSync, type Stats } from 'node:fs'
import { sep } from 'node:path'
import { isSecretFile } from '../../../core/secrets/secret-files.ts'
import type { Database } from '../../../core/storage/database.ts'
import { isPlaceholder } from '../../../desktop/files.ts'
import { DOT_GIT } from '../../../services/workspace/git/repository.ts'
import { identityOf } from '../../../services/workspace/watch/disk.ts'
import { stampOf } from '../../../services/workspace/watch/read.ts'
import type { NoCopy } from '../contract.ts'
import type { Limits } from '../protocol.ts'
import { hashOf, roomFor, type Copies } from '../store/copies.ts'
import type { Room } from '../store/room.ts'
import type { State } from '../store/state.ts'

export interface Reader {
  /** With `trustsStamp`, a file whose size and times are those of its last copy is not read. */
  read: (path: string, stats: Stats, options?: { trustsStamp?: boolean; mayCopy?: boolean }) => State
  /** Its copy is then kept only as long as a turn refers to it. */
  forget: (path: string) => void
}

interface ReaderOptions {
  database: Database
  copies: Copies
  room: Room
  limits: () => Limits
  onDiskFull: () => void
}

export const isInGit = (path: string): boolean => path.toLowerCase().split(sep).includes(DOT_GIT)

function bytesAt(path: string, stats: Stats): Buffer | undefined {
  try {
    return stats.isSymbolicLink() ? readlinkSync(path, 'buffer') : readFileSync(path)
  } catch {
    return undefined
  }
}

export function createReader({ database, copies, room, limits, onDiskFull }: ReaderOptions): Reader {
  /** A secret stays one under a new name. */
  const secretIds = new Set<string>()
  const forget = (path: string): void => void database.run('DELETE FROM files WHERE path = ?', path)

  function whyUnread(path: string, stats: Stats, id: string): NoCopy | undefined {
    if (isInGit(path)) return 'in-git'
    if (stats.isSymbolicLink()) return undefined
    if (!limits().copySecrets && (secretIds.has(id) || isSecretFile(path)))
      return (secretIds.add(id), 'secret')
    if (!stats.isFile() || isPlaceholder(path, stats)) return 'unreadable'
    return stats.size > limits().maxFileMb * 1e6 ? 'too-large' : undefined
  }

  function copy(hash: string, bytes: Buffer): boolean {
    if (!room.make(roomFor(bytes))) return false
    return copies.add(hash, bytes) || (onDiskFull(), false)
  }

  return {
    forget,
    read(path, stats, { trustsStamp = false, mayCopy = true } = {}) {
      const [id, mode, stamp] = [identityOf(stats), stats.mode & 0o7777, stampOf(stats)]
      if (stats.isDirectory()) return { type: 'folder', mode, hash: '', id }
      const type = stats.isSymbolicLink() ? 'link' : 'file'
      const unread = (noCopy: NoCopy): State => ({
        type,
        mode,
        hash: `${stats.size} ${stats.mtimeMs}`,
        id,
        noCopy,
      })
      const reason = whyUnread(path, stats, id)
      if (reason) return unread(reason)
      const cached =
        trustsStamp &&
        database.get<{ hash: string }>('SELECT hash FROM files WHERE path = ? AND stamp = ?', path, stamp)
      if (cached && copies.has(cached.hash)) return { type, mode, hash: cached.hash, id }
      if (!mayCopy) return unread('no-room')

      const bytes = bytesAt(path, stats)
      if (!bytes) return unread('unreadable')
      const hash = hashOf(bytes)
      if (!copies.has(hash) && !copy(hash, bytes)) return { type, mode, hash, id, noCopy: 'no-room' }
      database.run('INSERT OR REPLACE INTO files VALUES (?, ?, ?)', path, stamp, hash)
      return { type, mode, hash, id }
    },
  }
}
