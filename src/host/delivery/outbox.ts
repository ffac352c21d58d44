import type { Store } from '../../core/storage/store.ts'
import { newMessageId } from './message-ids.ts'
import type { Notice } from './messages.ts'

/** The store's record of one feature's messages that have been made but are not yet known to be logged. */
export interface Outbox {
  /** Calls `take` with a new message id and, if that gives a notice, records the id in the same transaction. */
  open: (
    sessionId: string,
    take: (messageId: string) => Notice | undefined,
  ) => { id: string; notice: Notice } | undefined
  /** Calls `settle` in the transaction that removes the record, unless the record is already gone. */
  close: (messageId: string, settle: () => void) => void
  outstanding: (sessionId: string) => string[]
  /** What hosts that have since died left open. */
  leftovers: () => { message: string; session: string }[]
}

export function createOutbox(store: Store, feature: string): Outbox {
  const rows = () =>
    store.all<{ message: string; session: string; instance: string }>(
      'SELECT message, session, instance FROM outbox WHERE feature = ?',
      feature,
    )

  return {
    open: (sessionId, take) =>
      store.transaction(() => {
        const id = newMessageId(feature)
        const notice = take(id)
        if (notice)
          store.run('INSERT INTO outbox VALUES (?, ?, ?, ?)', id, sessionId, feature, store.instances.own)
        return notice && { id, notice }
      }),
    close: (messageId, settle) =>
      store.transaction(() => {
        if (store.run('DELETE FROM outbox WHERE message = ?', messageId) > 0) settle()
      }),
    outstanding: (sessionId) =>
      rows().flatMap(({ message, session }) => (session === sessionId ? [message] : [])),
    leftovers: () => rows().filter(({ instance }) => store.instances.stateOf(instance) === 'gone'),
  }
}
