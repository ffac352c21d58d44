import { DAY_MS } from '../../core/runtime/time.ts'
import { isDestructive } from '../../core/shell/harm.ts'
import type { Database } from '../../core/storage/database.ts'
import { saveRows } from '../../core/storage/saved-rows.ts'
import type { Attempt } from './attempts.ts'
import { keyOf, type Failure } from './causes.ts'
import type { Fix } from './remedies.ts'

const LESSONS_PER_PROJECT = 200
/** The project of the lessons that serve every project. */
export const MACHINE = ''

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
  'ALTER TABLE lessons ADD subject TEXT;',
]

export interface Lesson extends Failure {
  id: number
  project: string
  failed: Attempt
  fix: Fix | undefined
  count: number
  shown: number
  cameBack: number
  pinned: boolean
  seenAt: number
}

interface Row extends Pick<Lesson, 'id' | 'project' | 'key' | 'cause' | 'count' | 'shown'> {
  subject: string | null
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
  /** Its own and the machine's. Of two about one thing, the one with a fix, and then its own. */
  servingIn: (project: string) => Lesson[]
  get: (id: number) => Lesson | undefined
  /** One that is there already is not added again. */
  addRule: (project: string, text: string) => Lesson
  editRule: (id: number, text: string) => void
  /** Adds a failure, or counts a repeat. Returns the lesson's id. */
  record: (project: string, failure: Failure, failed: Attempt) => number
  /** `failed` is the very call that the fix was for, of the several that a lesson may stand for. */
  fix: (id: number, failed: Attempt, fix: Fix) => void
  pin: (id: number, pinned: boolean) => void
  /** Returns the function that puts it back. */
  remove: (id: number) => () => void
  prune: () => void
  projects: () => string[]
}

const BEST_FIRST =
  "cause = 'rule' DESC, pinned DESC, fix IS NULL, fix ->> 'loose', count DESC, seen_at DESC, id DESC"

const STAYS = "(pinned OR cause = 'rule')"

/** The first release kept destructive commands as fixes. */
function harmlessFix(json: string | null): Fix | undefined {
  const fix = json === null ? undefined : (JSON.parse(json) as Fix)
  const isCommand = fix?.how === 'instead' || fix?.how === 'first' || fix?.how === 'arguments'
  return isCommand && isDestructive(fix.text, 'bash') ? undefined : fix
}

const ruleKeyOf = (text: string): string => keyOf('rule', text.toLowerCase().replace(/[.!。！]$/, ''))

const ruleOf = (text: string): string =>
  JSON.stringify({ kind: 'rule', target: text, fingerprint: '' } satisfies Attempt)

const lessonOf = ({ id, project, key, cause, count, shown, ...row }: Row): Lesson => ({
  id,
  project,
  key,
  subject: row.subject ?? undefined,
  cause,
  count,
  shown,
  port: row.port ?? undefined,
  failed: JSON.parse(row.failed) as Attempt,
  fix: harmlessFix(row.fix),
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
    void database.run(`DELETE FROM lessons WHERE NOT ${STAYS} AND seen_at < ?`, oldestKept())
  type Owner = { project: string }
  const of = (project: string, other = project): Lesson[] =>
    database
      .all<Row>(
        `SELECT * FROM lessons WHERE project IN (?, ?) AND (${STAYS} OR seen_at >= ?) ORDER BY ${BEST_FIRST}`,
        ...[project, other, oldestKept()],
      )
      .map(lessonOf)

  return {
    prune,
    of: (project) => of(project),
    projects: () =>
      database
        .all<Owner>('SELECT DISTINCT project FROM lessons WHERE project != ?', MACHINE)
        .map(({ project }) => project),
    servingIn(project) {
      const all = of(project, MACHINE)
      const rankOf = (lesson: Lesson): number =>
        4 * Number(lesson.pinned) +
        2 * Number(lesson.fix?.loose === false) +
        Number(lesson.project === project)
      return all.filter(
        (lesson) => !all.some((other) => other.key === lesson.key && rankOf(other) > rankOf(lesson)),
      )
    },
    get: (id) => database.all<Row>('SELECT * FROM lessons WHERE id = ?', id).map(lessonOf)[0],
    addRule(project, text) {
      const [row] = database.all<Row>(
        `INSERT INTO lessons (project, key, cause, failed, pinned, seen_at) VALUES (?, ?, 'rule', ?, 1, ?)
         ON CONFLICT DO UPDATE SET seen_at = excluded.seen_at RETURNING *`,
        ...[project, ruleKeyOf(text), ruleOf(text), now()],
      ) as [Row]
      return lessonOf(row)
    },
    editRule: (id, text) =>
      database.transaction(() => {
        const key = ruleKeyOf(text)
        // Sessions that have had the old words get the new ones.
        if (
          database.run(
            'UPDATE OR REPLACE lessons SET key = ?, failed = ? WHERE id = ? AND failed != ?',
            key,
            ruleOf(text),
            id,
            ruleOf(text),
          )
        )
          database.run('DELETE FROM lesson_showings WHERE lesson = ?', id)
      }),
    record: (project, { key, cause, port, subject }, failed) =>
      database.transaction(() => {
        prune()
        const [{ id }] = database.all<{ id: number }>(
          `INSERT INTO lessons (project, key, cause, port, subject, failed, seen_at) VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET count = count + 1, seen_at = excluded.seen_at, subject = excluded.subject, failed = iif(fix IS NULL, excluded.failed, failed)
           RETURNING id`,
          project,
          key,
          cause,
          port ?? null,
          subject ?? null,
          JSON.stringify(failed),
          now(),
        ) as [{ id: number }]
        // The newest stays, even as the worst: its fix may be the next call.
        database.run(
          `DELETE FROM lessons WHERE id IN (SELECT id FROM lessons WHERE project = ? AND id != ? ORDER BY ${BEST_FIRST} LIMIT -1 OFFSET ?) AND NOT ${STAYS}`,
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
      void database.run(
        'UPDATE lessons SET pinned = ?, seen_at = iif(seen_at < ?, ?, seen_at) WHERE id = ?',
        Number(pinned),
        oldestKept(),
        now(),
        id,
      ),
    remove(id) {
      // The machine's lesson about the same thing would take its place.
      const condition = 'id = ? OR (project = ? AND key = (SELECT key FROM lessons WHERE id = ?))'
      const values = [id, MACHINE, id]
      const restoreLessons = saveRows(database, 'lessons', condition, ...values)
      const restoreShowings = saveRows(database, 'lesson_showings', 'lesson = ?', id)
      database.run(`DELETE FROM lessons WHERE ${condition}`, ...values)
      return () => {
        restoreLessons()
        // The same lesson may have been learned anew, under another id.
        if (database.get('SELECT 1 FROM lessons WHERE id = ?', id)) restoreShowings()
      }
    },
  }
}
