// What the person has dropped stays in the file, and must not reach the agent with a later diff of it.

import type { Database } from '../../../core/storage/database.ts'
import { linesOf } from '../../../services/workspace/diff/hunks.ts'
import type { Texts } from '../../../services/workspace/store/texts.ts'
import { isUndone, type Change } from './changes.ts'
import type { Item } from './items.ts'

const WITHHELD = '[withheld]'
/** Well within what dsh's `read` returns at once. */
const [READ_WHOLE_MAX_CHARS, READ_WHOLE_MAX_LINES] = [16_000, 1000]
/** Words, and pairs of characters in scripts that have no spaces. */
const WORDS =
  /(?=([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2})).|((?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+)/gu

type Drop = Pick<Change, 'known' | 'current'>

export interface Dropped {
  add: (session: string, item: Item) => void
  /** Takes `add` back, wherever the text has been followed to since. */
  remove: (session: string, item: Item) => void
  /** Follows the text of a dropped file to its new name, or into a copy. */
  follow: (session: string, change: Change) => void
  /** The agent has read the file. If that showed it all, nothing in it is kept back any more. */
  forget: (session: string, path: string) => void
  isUndoneBy: (session: string, item: Item) => boolean
  /** The function that hides the dropped lines in a text of that file, if it has any. */
  hiderFor: (session: string, item: Item) => ((text: string) => string) | undefined
}

const wordsOf = (text: string): Set<string> =>
  new Set([...text.matchAll(WORDS)].map(([, pair, word]) => pair ?? word ?? ''))

/** Hides the lines that an edit from `before` to `after` added, and what later edits have made of them. */
function hideAdded(before: string, after: string): (text: string) => string {
  const [knownLines, knownWords] = [new Set(linesOf(before).map((line) => line.trim())), wordsOf(before)]
  const added = new Set(
    linesOf(after)
      .map((line) => line.trim())
      .filter((line) => line && !knownLines.has(line)),
  )
  const telling = [...added].map((line) => ({ line, words: wordsOf(line).difference(knownWords) }))
  const byWord = Map.groupBy(
    telling.flatMap((source) => [...source.words].map((word) => ({ word, source }))),
    ({ word }) => word,
  )

  return (text) => {
    const present = new Set(linesOf(text).map((line) => line.trim()))
    function isDropped(line: string): boolean {
      if (added.has(line) || knownLines.has(line)) return added.has(line)
      const words = [...wordsOf(line)]
      const shared = Map.groupBy(
        words.flatMap((word) => byWord.get(word) ?? []),
        ({ source }) => source,
      )
      // While the dropped line is still there, only a whole copy of it is the same text.
      return [...shared].some(([source, { length }]) =>
        present.has(source.line)
          ? line.includes(source.line)
          : length * 2 > Math.min(source.words.size, words.length),
      )
    }
    return text.replace(/^.+$/gm, (line) => (isDropped(line.trim()) ? WITHHELD : line))
  }
}

export function createDropped(database: Database, texts: Texts): Dropped {
  const dropsAt = (session: string, { path, from = path }: Item): Drop[] =>
    database
      .all<{ change: string }>(
        'SELECT DISTINCT change FROM dropped WHERE session = ? AND path IN (?, ?)',
        session,
        path,
        from,
      )
      .map(({ change }) => JSON.parse(change) as Drop)

  return {
    add(session, { path, known, current }) {
      const change = JSON.stringify({ known, current })
      if (!current?.folder)
        database.run(
          'INSERT OR IGNORE INTO dropped VALUES (?, ?, ?, ?)',
          session,
          path,
          change,
          current?.hash ?? null,
        )
    },
    remove: (session, { known, current }) =>
      void database.run(
        'DELETE FROM dropped WHERE session = ? AND change = ?',
        session,
        JSON.stringify({ known, current }),
      ),
    follow(session, { path, known, current }) {
      if (!current || current.folder) return
      database.run(
        'INSERT OR IGNORE INTO dropped SELECT session, ?, change, latest FROM dropped WHERE session = ? AND latest = ?',
        ...[path, session, current.hash],
      )
      if (known)
        database.run(
          'UPDATE dropped SET latest = ? WHERE session = ? AND path = ?',
          current.hash,
          session,
          path,
        )
    },
    forget(session, path) {
      const latest = database.get<{ hash: string | null }>(
        'SELECT latest AS hash FROM dropped WHERE session = ? AND path = ?',
        session,
        path,
      )
      const text = latest?.hash ? texts.textOf({ hash: latest.hash }) : undefined
      if (
        text !== undefined &&
        text.length <= READ_WHOLE_MAX_CHARS &&
        linesOf(text).length <= READ_WHOLE_MAX_LINES
      )
        database.run('DELETE FROM dropped WHERE session = ? AND path = ?', session, path)
    },
    isUndoneBy: (session, item) =>
      item.kind !== 'renamed' &&
      dropsAt(session, item).some((drop) => isUndone(drop, item) && isUndone(item, drop)),
    hiderFor(session, item) {
      const hiders = dropsAt(session, item).map(({ known, current }) =>
        hideAdded(texts.textOf(known) ?? '', texts.textOf(current) ?? ''),
      )
      return hiders.length > 0 ? (text) => hiders.reduce((hidden, hide) => hide(hidden), text) : undefined
    },
  }
}
