import { randomUUID } from 'node:crypto'
import { keepRecent } from '../../core/runtime/lru.ts'

const IDS_KEPT = 1000

/** Kept here because a message has no field to spare: one that dsh does not know blocks its log's migration. */
const senders = new Map<string, string>()

export function newMessageId(feature: string): string {
  const id = randomUUID()
  keepRecent(senders, id, feature, IDS_KEPT)
  return id
}

export const senderOf = (messageId: string): string | undefined => senders.get(messageId)
