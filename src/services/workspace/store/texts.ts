import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { isSourceFile } from '../../../core/secrets/secret-files.ts'
import { maskSecrets } from '../../../core/secrets/secret-patterns.ts'
import type { Database } from '../../../core/storage/database.ts'
import type { Reading, Version } from './version.ts'

const STORE_MAX_BYTES = 256 * 1024 * 1024
/** First baselines stop here, which leaves room for the files that really get edited. */
const ADOPTED_SHARE = 0.75

/** Small buffers, since one set is made for each file and is freed only by the garbage collector. */
const COMPRESSION = { level: 1, memLevel: 4, windowBits: 13, chunkSize: 2048 }

/** The texts of versions, compressed, with secrets masked, within a fixed size. */
export interface Texts {
  /** Stores the text of a reading, and returns the version that refers to it. */
  keep: (reading: Reading, path: string, reason: 'adopted' | 'changed') => Version
  /** Empty for no file; undefined when the text was not kept. */
  textOf: (version: Version | null) => string | undefined
  /** Deletes the texts that neither a baseline nor one of the queries `inUse` refers to. */
  sweep: (inUse: string[]) => void
}

export function createTexts(database: Database, maxBytes: number = STORE_MAX_BYTES): Texts {
  const measure = (): number =>
    database.get<{ bytes: number }>('SELECT total(length(deflated)) AS bytes FROM texts')?.bytes ?? 0
  const writes = (): unknown => database.get<{ count: number }>('SELECT total_changes() AS count')?.count
  let usedBytes = measure()
  let sweptAt: unknown

  return {
    keep({ text, isMasked, ...version }, path, reason) {
      if (
        text === undefined ||
        database.get('SELECT 1 FROM texts WHERE hash = ? AND outdated IS NULL', version.hash)
      )
        return version
      const masked = isMasked ? text : maskSecrets(text, { isCode: isSourceFile(path) })
      const deflated = deflateRawSync(masked, COMPRESSION)
      const limit = reason === 'adopted' ? maxBytes * ADOPTED_SHARE : maxBytes
      if (usedBytes + deflated.length > limit) return { ...version, omission: 'no-room' }
      database.run('INSERT OR REPLACE INTO texts VALUES (?, ?, NULL)', version.hash, deflated)
      usedBytes += deflated.length
      return version
    },
    textOf(version) {
      if (!version) return ''
      const row = database.get<{ deflated: Uint8Array }>(
        'SELECT deflated FROM texts WHERE hash = ?',
        version.hash,
      )
      return row && inflateRawSync(row.deflated).toString()
    },
    sweep(inUse) {
      if (sweptAt === writes()) return
      database.run(`DELETE FROM texts WHERE hash NOT IN (SELECT hash FROM (
        SELECT version ->> 'hash' AS hash FROM baselines
        UNION ALL SELECT version ->> 'basis' FROM baselines
        ${inUse.map((query) => `UNION ALL ${query}`).join(' ')}
      ) WHERE hash IS NOT NULL)`)
      usedBytes = measure()
      sweptAt = writes()
    },
  }
}
