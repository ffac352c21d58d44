// What was seen. A look that is not archived has no picture, and is kept only until the agent has been told.

import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Removal } from '../../core/http/undo.ts'
import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import { DAY_MS } from '../../core/runtime/time.ts'
import { saveRows } from '../../core/storage/saved-rows.ts'
import type { Store } from '../../core/storage/store.ts'
import type { LooksReply, LookView, Rating } from './contract.ts'
import type { ScreenSettings } from './settings.ts'

export const ARCHIVE_TABLE = `CREATE TABLE screen_looks (
  id TEXT PRIMARY KEY, at INTEGER NOT NULL, seen TEXT NOT NULL, remark TEXT NOT NULL, rating TEXT NOT NULL,
  archived INTEGER NOT NULL, kept_from INTEGER NOT NULL, file TEXT NOT NULL, bytes INTEGER NOT NULL, owed_to TEXT, delivery TEXT) STRICT;
  CREATE INDEX screen_looks_at ON screen_looks (at);`

/** An older look is of no use to the next prompt. */
const OWED_MS = 2 * 3_600_000
const ONE_OR_ALL = 'id = coalesce(?, id)'
const FIELDS = 'id, at, seen, remark, rating, file, bytes'

export interface NewLook extends Partial<Omit<LookView, 'file' | 'bytes'>> {
  extension?: 'jpg' | 'png'
  /** Without one, and without `id`, the look is not archived. */
  picture?: Uint8Array | undefined
  /** The session whose next prompt is to hear of it. */
  owedTo?: string | undefined
}

export interface Search {
  terms?: string[]
  /** Any term will do, and looks with more of them come first. */
  isLoose?: boolean
  /** Leaves loose captures out. */
  isSeen?: boolean
  since?: number | undefined
  until?: number | undefined
  limit: number
  offset?: number
}

export interface Archive {
  folder: string
  /** Its days are counted from now, whenever it was seen. */
  add: (look: NewLook) => Promise<string>
  /** Empty for an unknown id, and for a look without one. */
  pictureOf: (id: string) => string
  search: (search: Search) => LooksReply
  rated: (limit: number) => LookView[]
  rate: (id: string, rating: Rating) => boolean
  /** One look, or with no id all. Their pictures stay on disk until `discard` is called. */
  remove: (id?: string) => Required<Removal> & { count: number }
  expire: (settings: Pick<ScreenSettings, 'keepDays' | 'keepLoose'>) => Promise<void>
  /** Oldest first. */
  owed: (session: string) => LookView[]
  setAside: (session: string, delivery: string) => void
  settle: (delivery: string, logged: boolean) => void
}

export function openArchive(store: Store, dataDir: string, now = Date.now): Archive {
  const folder = join(dataDir, 'screen')
  const inFolder = (name: string): string => name && join(folder, name)
  const has = (id: string): boolean => store.get('SELECT 1 FROM screen_looks WHERE id = ?', id) !== undefined

  const filesOf = (id: string | null): string[] =>
    store
      .all<{ file: string }>(`SELECT file FROM screen_looks WHERE ${ONE_OR_ALL}`, id)
      .map(({ file }) => file)
  /** The pictures of removals that can still be undone. */
  const spared = new Set<string[]>()

  /** Pictures go when their rows have, so one that a crash or an open viewer left behind goes the next time. */
  async function scrub(): Promise<void> {
    store.scrub()
    const names = await readdir(folder).catch(() => [])
    const known = new Set([...filesOf(null), ...[...spared].flat()])
    const orphans = names.filter((name) => !known.has(name))
    await Promise.allSettled(orphans.map((name) => rm(join(folder, name))))
  }

  const remove: Archive['remove'] = (given) => {
    const id = given ?? null
    const [files, restoreRows] = [filesOf(id), saveRows(store, 'screen_looks', ONE_OR_ALL, id)]
    spared.add(files)
    const count = store.run(`DELETE FROM screen_looks WHERE ${ONE_OR_ALL}`, id)
    store.scrub()
    return {
      count,
      restore: () => (restoreRows(), spared.delete(files)),
      discard: () => (spared.delete(files), scrub()),
    }
  }

  let isScrubbed = false
  return {
    folder,
    remove,
    async add({
      id: given,
      at = now(),
      seen = '',
      remark = '',
      rating = '',
      picture,
      extension = 'jpg',
      owedTo,
    }) {
      const id = given ?? randomUUID()
      const file = picture ? `${id}.${extension}` : ''
      const isArchived = Number(picture !== undefined || given !== undefined)
      store.run(
        'INSERT OR IGNORE INTO screen_looks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)',
        id,
        at,
        seen,
        remark,
        rating,
        isArchived,
        now(),
        file,
        picture?.length ?? 0,
        owedTo ?? null,
      )
      if (!picture) return id
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 })
        await writeFile(inFolder(file), picture, { mode: 0o600 })
        // It may have been deleted while it was written.
        if (!has(id)) await scrub()
        return id
      } catch (error) {
        const cause = messageOf(error)
        throw new Refusal(
          { en: `The picture could not be archived: ${cause}`, zh: `无法保存截图：${cause}` },
          500,
        )
      }
    },
    pictureOf: (id) =>
      inFolder(store.get<{ file: string }>('SELECT file FROM screen_looks WHERE id = ?', id)?.file ?? ''),
    // By substring, because a full-text index misses Chinese words of two characters.
    search({
      terms = [],
      isLoose,
      isSeen = false,
      since = 0,
      until = Number.MAX_SAFE_INTEGER,
      limit,
      offset = 0,
    }) {
      const rows = store.all<LookView & { total: number }>(
        `SELECT ${FIELDS}, count(*) OVER () AS total FROM (
           SELECT *, (SELECT count(*) FROM json_each(?) WHERE instr(fold(seen || ' ' || remark), fold(value))) AS hits
           FROM screen_looks WHERE archived AND length(seen) >= ? AND at BETWEEN ? AND ?)
         WHERE hits >= ? ORDER BY hits DESC, at DESC LIMIT ? OFFSET ?`,
        JSON.stringify(terms),
        Number(isSeen),
        since,
        until,
        isLoose ? Math.min(1, terms.length) : terms.length,
        limit,
        offset,
      )
      return {
        looks: rows.map(({ total: _total, ...look }) => ({ ...look, file: inFolder(look.file) })),
        total: rows[0]?.total ?? 0,
      }
    },
    rated: (limit) =>
      store.all(`SELECT ${FIELDS} FROM screen_looks WHERE rating != '' ORDER BY at DESC LIMIT ?`, limit),
    rate: (id, rating) => store.run('UPDATE screen_looks SET rating = ? WHERE id = ?', rating, id) > 0,
    async expire({ keepDays, keepLoose }) {
      const count = store.run(
        `DELETE FROM screen_looks WHERE kept_from < ? OR (NOT archived AND (owed_to IS NULL OR at < ?))
           OR id IN (SELECT id FROM screen_looks WHERE seen = '' ORDER BY at DESC, rowid DESC LIMIT -1 OFFSET ?)`,
        now() - keepDays * DAY_MS,
        now() - OWED_MS,
        keepLoose,
      )
      if (count > 0 || !isScrubbed) await scrub()
      isScrubbed = true
    },
    owed: (session) =>
      store.all(
        `SELECT ${FIELDS} FROM screen_looks WHERE owed_to = ? AND delivery IS NULL AND at >= ? ORDER BY at, rowid`,
        session,
        now() - OWED_MS,
      ),
    setAside: (session, delivery) =>
      void store.run(
        'UPDATE screen_looks SET delivery = ? WHERE owed_to = ? AND delivery IS NULL',
        delivery,
        session,
      ),
    settle: (delivery, logged) =>
      void store.run(
        'UPDATE screen_looks SET delivery = NULL, owed_to = iif(?, NULL, owed_to) WHERE delivery = ?',
        Number(logged),
        delivery,
      ),
  }
}
