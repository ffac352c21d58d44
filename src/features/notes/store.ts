import type { Database } from '../../core/storage/database.ts'
import { saveRows } from '../../core/storage/saved-rows.ts'
import type { Note, NoteInput } from './contract.ts'

export const MIGRATIONS = [
  `CREATE TABLE notes (
     id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT NOT NULL, message TEXT NOT NULL,
     quote TEXT NOT NULL, text TEXT NOT NULL, private INTEGER NOT NULL,
     sent INTEGER NOT NULL DEFAULT 0, delivery TEXT, created_at INTEGER NOT NULL) STRICT;
   CREATE INDEX notes_by_session ON notes (session);`,
]

const COLUMNS = 'id, message AS messageId, quote, text, private, sent, created_at AS createdAt'
const WAITING = 'session = ? AND NOT private AND NOT sent AND delivery IS NULL'

type Row = Omit<Note, 'private' | 'sent'> & { private: number; sent: number }

export interface NoteStore {
  of: (session: string) => Note[]
  add: (session: string, note: NoteInput & Pick<Note, 'messageId' | 'quote'>) => number
  /** These two return the note's session, or undefined when there is no such note. */
  edit: (id: number, change: { [Key in keyof NoteInput]?: NoteInput[Key] | undefined }) => string | undefined
  remove: (id: number) => string | undefined
  /** Returns the function that puts a note back as it is now. */
  save: (id: number) => () => void
  /** The notes that are due and in no delivery yet. */
  waiting: (session: string) => Note[]
  setAside: (session: string, delivery: string) => void
  settle: (delivery: string, logged: boolean) => void
}

export function openNoteStore(database: Database): NoteStore {
  const where = (condition: string, session: string): Note[] =>
    database
      .all<Row>(`SELECT ${COLUMNS} FROM notes WHERE ${condition} ORDER BY id`, session)
      .map((row) => ({ ...row, private: row.private === 1, sent: row.sent === 1 }))
  type Owner = { session: string }

  return {
    of: (session) => where('session = ?', session),
    waiting: (session) => where(WAITING, session),
    add(session, { messageId, quote, text, private: isPrivate }) {
      const [{ id }] = database.all<{ id: number }>(
        'INSERT INTO notes (session, message, quote, text, private, created_at) VALUES (?, ?, ?, ?, ?, ?) RETURNING id',
        session,
        messageId,
        quote,
        text,
        Number(isPrivate),
        Date.now(),
      ) as [{ id: number }]
      return id
    },
    edit: (id, { text, private: isPrivate }) =>
      database.transaction(() => {
        // New words are due again, even if the old ones are on their way.
        if (text !== undefined)
          database.run(
            'UPDATE notes SET text = ?, sent = 0, delivery = NULL WHERE id = ? AND text != ?',
            text,
            id,
            text,
          )
        return database.get<Owner>(
          'UPDATE notes SET private = coalesce(?, private) WHERE id = ? RETURNING session',
          isPrivate === undefined ? null : Number(isPrivate),
          id,
        )?.session
      }),
    remove: (id) => database.get<Owner>('DELETE FROM notes WHERE id = ? RETURNING session', id)?.session,
    save: (id) => saveRows(database, 'notes', 'id = ?', id),
    setAside: (session, delivery) =>
      void database.run(`UPDATE notes SET delivery = ? WHERE ${WAITING}`, delivery, session),
    settle: (delivery, logged) =>
      void database.run(
        'UPDATE notes SET sent = ?, delivery = NULL WHERE delivery = ?',
        Number(logged),
        delivery,
      ),
  }
}
