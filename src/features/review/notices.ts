// Tells the agent what the person has undone or redone.

import type { Database } from '../../core/storage/database.ts'
import { countOf, type Language } from '../../core/text/language.ts'
import type { ContextSource } from '../../host/index.ts'
import { shownPath } from '../../services/workspace/wording.ts'
import type { Operation } from './protocol.ts'
import { EFFECTS, OBSTACLES } from './wording.ts'

const FILES_NAMED = 40

const LEAD =
  'The user has undone or redone changes of yours, as listed. What you read or wrote of these files before is stale: read a file again before you edit it. Do not make an undone change again unless they ask for it.'

function textOf({ direction, turns, isHunk, done, left }: Operation, workspace: string | undefined): string {
  const named = (path: string): string => JSON.stringify(shownPath(workspace, path))
  const lines = [
    ...done.map(({ path, effect }) => `${named(path)}: ${EFFECTS[effect].done.en}`),
    ...left.map(({ path, obstacle }) => `${named(path)}: left as it is, since ${OBSTACLES[obstacle].en}`),
  ]
  return [
    `${direction === 'undo' ? 'Undid' : 'Redid'} ${isHunk ? 'one hunk of your changes' : 'changes'} from turn${turns.length > 1 ? 's' : ''} ${turns.join(', ')}:`,
    ...lines.slice(0, FILES_NAMED),
    ...(lines.length > FILES_NAMED ? [`and ${countOf(lines.length - FILES_NAMED, 'more file')}`] : []),
  ].join('\n')
}

export function addNotice(database: Database, operation: Operation, workspace: string | undefined): void {
  if (operation.done.length > 0)
    database.run(
      'INSERT OR IGNORE INTO review_notices VALUES (?, ?, ?, NULL)',
      operation.id,
      operation.session,
      textOf(operation, workspace),
    )
}

export function createNoticeSource(database: Database, language: () => Language): ContextSource {
  const waiting = (session: string): string[] =>
    database
      .all<{ text: string }>(
        'SELECT text FROM review_notices WHERE session = ? AND message IS NULL ORDER BY rowid',
        session,
      )
      .map(({ text }) => text)

  return {
    prepare: ({ session }) => waiting(session.id).length > 0,
    take({ session }, messageId) {
      const texts = waiting(session.id)
      if (texts.length === 0) return undefined
      database.run(
        'UPDATE review_notices SET message = ? WHERE session = ? AND message IS NULL',
        messageId,
        session.id,
      )
      const summary = { en: 'What you undid or redid', zh: '你撤销或重做的改动' }
      return { summary: summary[language()], lead: LEAD, data: texts.join('\n\n') }
    },
    settle: (messageId, logged) =>
      void database.run(
        logged
          ? 'DELETE FROM review_notices WHERE message = ?'
          : 'UPDATE review_notices SET message = NULL WHERE message = ?',
        messageId,
      ),
  }
}
