// What each turn changed, and which of that has been undone.

import type { Database } from '../../../core/storage/database.ts'
import type { Certainty } from '../contract.ts'
import type { TurnKey } from '../protocol.ts'
import { isSame, type Maybe } from './state.ts'

export interface Transition {
  path: string
  before: Maybe
  after: Maybe
}

/** A run of a turn's changes to one path. Someone else's change in between begins another. */
export interface Step extends Transition {
  id: number
  certainty: Certainty
}

/** What an undo did to one path, which is what a redo takes back. */
export interface Undo extends Transition {
  id: number
  /** The path under which the turn lists the change. It differs for where a moved file had been. */
  file: string
  hunk: number | null
}

export interface History {
  addStep: (key: TurnKey, transition: Transition, certainty: Certainty) => void
  /** Newest first. */
  turnsOf: (session: string) => number[]
  /** Oldest first, as are the undos. */
  stepsOf: (key: TurnKey) => Step[]
  undosOf: (key: TurnKey) => Undo[]
  addUndo: (key: TurnKey, undo: Omit<Undo, 'id'>) => void
  removeUndo: (id: number) => void
  /** It then counts as new, when room is needed or age is checked. */
  touch: (key: TurnKey) => void
}

type Row<Item> = Omit<Item, 'before' | 'after'> & { before: string; after: string }

const parsed = <Item extends Transition>(row: Row<Item>): Item =>
  ({ ...row, before: JSON.parse(row.before) as Maybe, after: JSON.parse(row.after) as Maybe }) as Item

export function createHistory(database: Database): History {
  const touch: History['touch'] = ({ session, turn }) =>
    void database.run('INSERT OR REPLACE INTO turns VALUES (?, ?, ?, 0)', session, turn, Date.now())
  const rowsOf = <Item extends Transition>(table: string, { session, turn }: TurnKey): Item[] =>
    database
      .all<Row<Item>>(`SELECT * FROM ${table} WHERE session = ? AND turn = ? ORDER BY id`, session, turn)
      .map(parsed)

  return {
    touch,
    addStep({ session, turn }, { path, before, after }, certainty) {
      touch({ session, turn })
      const row = database.get<Row<Step>>(
        'SELECT * FROM steps WHERE session = ? AND turn = ? AND path = ? ORDER BY id DESC LIMIT 1',
        ...[session, turn, path],
      )
      const last = row && parsed(row)
      const goesOn =
        last && isSame(last.after, before) && (last.certainty === 'possible') === (certainty === 'possible')
      if (goesOn) database.run('DELETE FROM steps WHERE id = ?', last.id)
      const first = goesOn ? last.before : before
      // A file that only passed through is no change of this path.
      if (isSame(first, after) || (first?.noCopy === 'moved-in' && !after)) return
      database.run(
        'INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?)',
        ...[session, turn, path, JSON.stringify(first), JSON.stringify(after)],
        goesOn && last.certainty === 'likely' ? 'likely' : certainty,
      )
    },
    turnsOf: (session) =>
      database
        .all<TurnKey>('SELECT turn FROM turns WHERE session = ? ORDER BY turn DESC', session)
        .map(({ turn }) => turn),
    stepsOf: (key) => rowsOf('steps', key),
    undosOf: (key) => rowsOf('undos', key),
    addUndo: ({ session, turn }, { path, before, after, file, hunk }) =>
      void database.run(
        'INSERT INTO undos VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)',
        ...[session, turn, path, JSON.stringify(before), JSON.stringify(after), file, hunk],
      ),
    removeUndo: (id) => void database.run('DELETE FROM undos WHERE id = ?', id),
  }
}
