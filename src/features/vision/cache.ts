import { createHash } from 'node:crypto'
import { isBusy, type Database } from '../../core/storage/database.ts'
import type { ModelAnswer, Question } from './ask-model.ts'
import { SYSTEM_PROMPT } from './question.ts'

export const CACHE_TABLE =
  'CREATE TABLE vision_cache (key TEXT PRIMARY KEY, text TEXT NOT NULL, cut_off INTEGER NOT NULL, bytes INTEGER NOT NULL, used_at INTEGER NOT NULL) STRICT;'

/** What a row costs besides its text. */
const ROW_BYTES = 100

export function keyOf({ route, labels, pictures, text }: Question): string {
  const digest = createHash('sha256').update(JSON.stringify([route, SYSTEM_PROMPT, labels, text]))
  for (const { bytes } of pictures) digest.update(bytes)
  return digest.digest('base64url')
}

export interface Cache {
  get: (key: string) => ModelAnswer | undefined
  put: (key: string, account: ModelAnswer) => void
  /** Drops what was used longest ago, until the rest fits. */
  trim: () => void
}

/** Another host may be writing. An answer that is paid for must not be lost to that. */
function unlessBusy(write: () => unknown): void {
  try {
    write()
  } catch (error) {
    if (!isBusy(error)) throw error
  }
}

export function openCache(database: Database, maxBytes: () => number, now = Date.now): Cache {
  const trim = (): void =>
    unlessBusy(() =>
      database.run(
        `DELETE FROM vision_cache WHERE key IN (
           SELECT key FROM (SELECT key, sum(bytes) OVER (ORDER BY used_at DESC, rowid DESC) AS total FROM vision_cache) WHERE total > ?)`,
        maxBytes(),
      ),
    )

  return {
    trim,
    get(key) {
      const row = database.get<{ text: string; cut_off: number }>(
        'SELECT text, cut_off FROM vision_cache WHERE key = ?',
        key,
      )
      if (row) unlessBusy(() => database.run('UPDATE vision_cache SET used_at = ? WHERE key = ?', now(), key))
      return row && { text: row.text, isCutOff: row.cut_off === 1, tokens: 0 }
    },
    put(key, { text, isCutOff }) {
      const bytes = Buffer.byteLength(text) + ROW_BYTES
      if (bytes > maxBytes()) return
      unlessBusy(() =>
        database.run(
          'INSERT OR REPLACE INTO vision_cache VALUES (?, ?, ?, ?, ?)',
          key,
          text,
          Number(isCutOff),
          bytes,
          now(),
        ),
      )
      trim()
    },
  }
}
