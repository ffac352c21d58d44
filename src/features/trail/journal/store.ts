import { join } from 'node:path'
import { maskSecrets } from '../../../core/secrets/secret-patterns.ts'
import type { Database } from '../../../core/storage/database.ts'
import { appendLog, rotatedNames } from '../../../core/storage/log.ts'
import { isWithin } from '../../../core/storage/paths.ts'
import { clipLines, cutDiff } from '../../../core/text/cut-diff.ts'
import type { Burst, Entry, Report } from '../contract.ts'
import { burstLine, entryLine } from '../lines.ts'

const RECENT_KEPT = 500
const LOGGED_DIFF_MAX_CHARS = 4000
const FILES = { text: 'trail.txt', json: 'trail.jsonl' }

/** The record of what happened, for people, whether or not any agent has heard. */
export interface Journal {
  /** Returns false if the log files could not be written. */
  write: (report: Report, logDir: string) => boolean
  recent: (roots: string[], count: number) => (Entry | Burst)[]
}

/** The files that the journal writes, which the trail must not then report. */
export const journalFiles = (logDir: string): string[] =>
  Object.values(FILES).flatMap((name) => rotatedNames(join(logDir, name)))

function textOf(record: Entry | Burst): string {
  // Swedish dates read as ISO ones, in local time.
  const time = new Date(record.at).toLocaleString('sv')
  if ('counts' in record) return `${time} ${maskSecrets(burstLine(record, {}))}`
  return [`${time} ${maskSecrets(entryLine(record, {}))}`, ...(record.diff?.split('\n') ?? [])].join('\n    ')
}

export function createJournal(database: Database): Journal {
  return {
    write({ pending, bursts }, logDir) {
      const entries = pending.map((entry) => ({
        ...entry,
        cut: undefined,
        diff:
          entry.diff &&
          cutDiff(
            clipLines(entry.diff, LOGGED_DIFF_MAX_CHARS / 4),
            ({ length }) => length <= LOGGED_DIFF_MAX_CHARS,
          ),
      }))
      const records = [...entries, ...bursts].sort((left, right) => left.at - right.at)
      database.transaction(() => {
        for (const record of records)
          database.run(
            'INSERT INTO journal (record) VALUES (?)',
            JSON.stringify({ ...record, diff: undefined }),
          )
        database.run('DELETE FROM journal WHERE id <= (SELECT max(id) FROM journal) - ?', RECENT_KEPT)
      })
      // Names are masked too: a key can be in one.
      const masked = (key: string, value: unknown): unknown =>
        typeof value === 'string' && key !== 'diff' ? maskSecrets(value) : value
      const json = records.map((record) =>
        JSON.stringify({ time: new Date(record.at).toISOString(), ...record }, masked),
      )
      return (
        appendLog(join(logDir, FILES.text), records.map(textOf).join('\n')) &&
        appendLog(join(logDir, FILES.json), json.join('\n'))
      )
    },
    recent: (roots, count) =>
      database
        .all<{ record: string }>('SELECT record FROM journal ORDER BY id DESC')
        .map(({ record }) => JSON.parse(record) as Entry | Burst)
        .filter((record) =>
          roots.some((root) =>
            'counts' in record
              ? isWithin(root, record.folder) || (record.cause === 'git' && isWithin(record.folder, root))
              : isWithin(root, record.path),
          ),
        )
        .slice(0, count),
  }
}
