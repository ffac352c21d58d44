import { DAY_MS } from '../../core/runtime/time.ts'
import type { Database } from '../../core/storage/database.ts'
import type { Attempt } from './attempts.ts'
import type { Failure } from './causes.ts'
import type { Cause } from './contract.ts'
import type { Fix } from './fix-detection.ts'

const LESSONS_PER_PROJECT = 200

export const MIGRATIONS = [
  `CREATE TABLE lessons (
     id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, key TEXT NOT NULL,
     cause TEXT NOT NULL, port INTEGER, failed TEXT NOT NULL, fix TEXT,
     count INTEGER NOT NULL DEFAULT 1, shown INTEGER NOT NULL DEFAULT 0, came_back INTEGER NOT NULL DEFAULT 0,
     pinned INTEGER NOT NULL DEFAULT 0, seen_at INTEGER NOT NULL, UNIQUE (project, key)) STRICT;
   CREATE TABLE lesson_showings (
     session TEXT NOT NULL, lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
     kind TEXT NOT NULL, state TEXT NOT NULL, message TEXT, PRIMARY KEY (session, lesson, kind)) STRICT;
   CREATE INDEX lesson_showings_by_lesson ON lesson_showings (lesson);
   CREATE TABLE lesson_blocks (project TEXT NOT NULL, file TEXT NOT NULL, created INTEGER NOT NULL, PRIMARY KEY (project, file)) STRICT;`,
]

export interface Lesson {
  id: number
  cause: Cause
  port: number | undefined
  failed: Attempt
  fix: Fix | undefined
  count: number
  shown: number
  cameBack: number
  pinned: boolean
  seenAt: number
}

interface Row extends Pick<Lesson, 'id' | 'cause' | 'count' | 'shown'> {
  port: number | null
  failed: string
  fix: string | null
  came_back: number
  pinned: number
  seen_at: number
}

/** Every project's lessons. A project is the real path of a workspace. */
export interface LessonStore {
  /** The best first, without those that have expired. */
  of: (project: string) => Lesson[]
  /** Adds a failure, or counts a repeat. Returns the lesson's id. */
  record: (project: string, failure: Failure, failed: Attempt) => number
  /** `failed` is the very call that the fix was for, of the several that a lesson may stand for. */
  fix: (id: number, failed: Attempt, fix: Fix) => void
  /** These two return the lesson's project, or undefined when there is no such lesson. */
  pin: (id: number, pinned: boolean) => string | undefined
  remove: (id: number) => string | undefined
  prune: () => void
  projects: () => string[]
}

const BEST_FIRST = "pinned DESC, fix IS NULL, fix ->> 'loose', count DESC, seen_at DESC, id DESC"

const lessonOf = ({ id, cause, count, shown, ...row }: Row): Lesson => ({
  id,
  cause,
  count,
  shown,
  port: row.port ?? undefined,
  failed: JSON.parse(row.failed) as Attempt,
  fix: row.fix === null ? undefined : (JSON.parse(row.fix) as Fix),
  cameBack: row.came_back,
  pinned: row.pinned === 1,
  seenAt: row.seen_at,
})

export function openLessonStore(
  database: Database,
  keepDays: () => number,
  now: () => number = Date.now,
): LessonStore {
  const oldestKept = (): number => now() - keepDays() * DAY_MS
  const prune = (): void =>
    void database.run('DELETE FROM lessons WHERE NOT pinned AND seen_at < ?', oldestKept())
  type Owner = { project: string }

  return {
    prune,
    projects: () => database.all<Owner>('SELECT DISTINCT project FROM lessons').map(({ project }) => project),
    of: (project) =>
      database
        .all<Row>(
          `SELECT * FROM lessons WHERE project = ? AND (pinned OR seen_at >= ?) ORDER BY ${BEST_FIRST}`,
          project,
          oldestKept(),
        )
        .map(lessonOf),
    record: (project, { key, cause, port }, failed) =>
      database.transaction(() => {
        prune()
        const [{ id }] = database.all<{ id: number }>(
          `INSERT INTO lessons (project, key, cause, port, failed, seen_at) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET count = count + 1, seen_at = excluded.seen_at, failed = iif(fix IS NULL, excluded.failed, failed)
           RETURNING id`,
          project,
          key,
          cause,
          port ?? null,
          JSON.stringify(failed),
          now(),
        ) as [{ id: number }]
        // The newest stays, even as the worst: its fix may be the next call.
        database.run(
          `DELETE FROM lessons WHERE id IN (SELECT id FROM lessons WHERE project = ? AND id != ? ORDER BY ${BEST_FIRST} LIMIT -1 OFFSET ?) AND NOT pinned`,
          project,
          id,
          LESSONS_PER_PROJECT - 1,
        )
        return id
      }),
    fix: (id, failed, fix) =>
      void database.run(
        'UPDATE lessons SET failed = ?, fix = ?, seen_at = ? WHERE id = ?',
        JSON.stringify(failed),
        JSON.stringify(fix),
        now(),
        id,
      ),
    // One that is unpinned after a long time gets a full term, and does not vanish under the click.
    pin: (id, pinned) =>
      database.get<Owner>(
        'UPDATE lessons SET pinned = ?, seen_at = iif(seen_at < ?, ?, seen_at) WHERE id = ? RETURNING project',
        Number(pinned),
        oldestKept(),
        now(),
        id,
      )?.project,
    remove: (id) => database.get<Owner>('DELETE FROM lessons WHERE id = ? RETURNING project', id)?.project,
  }
}
