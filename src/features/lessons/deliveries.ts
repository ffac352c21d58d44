import { keepRecent } from '../../core/runtime/lru.ts'
import type { Database } from '../../core/storage/database.ts'

const SESSIONS_KEPT = 200

/** A `brief` goes with a session's first turn, a `rule` with its next one, and a `hint` with the step after a failure. */
export type DeliveryKind = 'brief' | 'rule' | 'hint'

/** Which session has been told which lesson. A delivery is due, then taken, then shown, and perhaps came back. */
export interface Deliveries {
  /** A lesson's failure has happened in a session. If it has a fix, that is due, unless it was hinted before. */
  noteFailure: (session: string, lesson: number) => void
  due: (session: string) => number[]
  wasBriefed: (session: string) => boolean
  rulesTold: (session: string) => number[]
  take: (session: string, lessons: number[], kind: DeliveryKind, message: string) => void
  settle: (message: string, logged: boolean) => void
}

export function openDeliveries(database: Database): Deliveries {
  /** Every step asks what is due, and mostly nothing is. */
  const withNoneDue = new Map<string, true>()

  return {
    noteFailure: (session, lesson) =>
      database.transaction(() => {
        withNoneDue.delete(session)
        const ignored = database.run(
          "UPDATE lesson_showings SET state = 'came-back' WHERE session = ? AND lesson = ? AND state = 'shown'",
          session,
          lesson,
        )
        database.run('UPDATE lessons SET came_back = came_back + ? WHERE id = ?', ignored, lesson)
        database.run(
          "INSERT OR IGNORE INTO lesson_showings SELECT ?, id, 'hint', 'due', NULL FROM lessons WHERE id = ? AND fix IS NOT NULL",
          session,
          lesson,
        )
      }),
    due(session) {
      if (withNoneDue.has(session)) return []
      const rows = database.all<{ lesson: number }>(
        "SELECT lesson FROM lesson_showings WHERE session = ? AND state = 'due'",
        session,
      )
      if (rows.length === 0) keepRecent(withNoneDue, session, true, SESSIONS_KEPT)
      return rows.map(({ lesson }) => lesson)
    },
    wasBriefed: (session) =>
      database.get("SELECT 1 FROM lesson_showings WHERE session = ? AND kind = 'brief'", session) !==
      undefined,
    rulesTold: (session) =>
      database
        .all<{ lesson: number }>(
          "SELECT lesson FROM lesson_showings WHERE session = ? AND kind = 'rule'",
          session,
        )
        .map(({ lesson }) => lesson),
    take(session, lessons, kind, message) {
      for (const lesson of lessons)
        database.run(
          "INSERT OR REPLACE INTO lesson_showings VALUES (?, ?, ?, 'taken', ?)",
          session,
          lesson,
          kind,
          message,
        )
    },
    settle(message, logged) {
      withNoneDue.clear()
      if (logged)
        database.run(
          'UPDATE lessons SET shown = shown + 1 WHERE id IN (SELECT lesson FROM lesson_showings WHERE message = ?)',
          message,
        )
      else database.run("DELETE FROM lesson_showings WHERE message = ? AND kind != 'hint'", message)
      database.run(
        'UPDATE lesson_showings SET state = ?, message = NULL WHERE message = ?',
        logged ? 'shown' : 'due',
        message,
      )
    },
  }
}
