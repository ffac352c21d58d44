// Messages that are on their way. dsh drops its queue when it exits, and keeps it when it is killed.

import { maskSecrets } from '../../core/secrets/secret-patterns.ts'
import { fromPidToInstance } from '../../core/storage/instances.ts'
import type { Store } from '../../core/storage/store.ts'

export const UNANSWERED_MIGRATIONS = [
  'CREATE TABLE bridge_unanswered (id TEXT PRIMARY KEY, session TEXT NOT NULL, text TEXT NOT NULL, pid INTEGER NOT NULL) STRICT;',
  fromPidToInstance('bridge_unanswered'),
]

interface Message {
  id: string
  session: string
  text: string
}

export interface Unanswered {
  add: (message: Message) => void
  remove: (id: string) => void
  /** Those of hosts that have gone, and of an earlier run of the bridge. */
  leftovers: () => Message[]
}

export function openUnanswered(store: Store): Unanswered {
  const own = new Set<string>()
  return {
    add({ id, session, text }) {
      store.run(
        'INSERT INTO bridge_unanswered VALUES (?, ?, ?, ?)',
        id,
        session,
        maskSecrets(text),
        store.instances.own,
      )
      own.add(id)
    },
    remove(id) {
      store.run('DELETE FROM bridge_unanswered WHERE id = ?', id)
      own.delete(id)
    },
    leftovers: () =>
      store
        .all<Message & { instance: string }>('SELECT * FROM bridge_unanswered ORDER BY rowid')
        .filter(({ id, instance }) => !own.has(id) && store.instances.stateOf(instance) !== 'other'),
  }
}
