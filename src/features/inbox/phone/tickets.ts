// The single-use ids that a push carries. They live in memory only, since the agent's shell can read the database.

import { randomBytes, randomInt } from 'node:crypto'
import { keepRecent } from '../../../core/runtime/lru.ts'
import type { Store } from '../../../core/storage/store.ts'
import type { Answer } from '../../../host/index.ts'
import type { WaitingRequest } from '../../../services/requests/index.ts'

/** Without those that are taken for one another. */
const CODE_ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789'
const CODE_LENGTH = 6
const TICKETS_KEPT = 500
const OFFERS_KEPT_MS = 7 * 24 * 3_600_000
const TAP = /^tandem:([\da-f]{16}):[\da-f]{32}$/

/** One request's push. */
export interface Ticket {
  id: string
  request: WaitingRequest
  /** The session's name. */
  title: string
  code: string
  takesReply: boolean
  /** By the body that each button posts. */
  taps: Map<string, Answer>
  /** Its push has been replaced by a receipt, or is about to be. */
  isReplaced: boolean
}

export type Received =
  | { kind: 'tap'; ticket: Ticket; answer: Answer }
  | { kind: 'reply'; ticket: Ticket; words: string }
  | { kind: 'outdated'; id: string }
  | { kind: 'unknown-code' }

/** A push is `out` while its request waits, then `over`, and `gone` once the server has taken it off the phone. */
type PushState = 'out' | 'over' | 'gone'

export interface Tickets {
  issue: (request: WaitingRequest, title: string) => Ticket
  /** The body that a button for this answer posts. */
  addTap: (ticket: Ticket, answer: Answer) => string
  mark: (id: string, state: PushState) => void
  /** The pushes that are on the phone with no request behind them. One that is still `out` is of a dsh that died. */
  leftovers: () => { id: string; state: PushState }[]
  /** Undefined for what is forged, or is for another running dsh. */
  read: (text: string) => Received | undefined
}

export function createTickets(store: Store): Tickets {
  const tickets = new Map<string, Ticket>()
  const { own, stateOf, hasOthers } = store.instances
  store.run('DELETE FROM inbox_offers WHERE made < ?', Date.now() - OFFERS_KEPT_MS)

  function readTap(id: string, text: string): Received | undefined {
    const ticket = tickets.get(id)
    const answer = ticket?.taps.get(text)
    if (ticket) return answer && { kind: 'tap', ticket, answer }
    const row = store.get<{ instance: string }>('SELECT instance FROM inbox_offers WHERE id = ?', id)
    return row && stateOf(row.instance) !== 'other' ? { kind: 'outdated', id } : undefined
  }

  return {
    issue(request, title) {
      const id = randomBytes(8).toString('hex')
      const code = Array.from(
        { length: CODE_LENGTH },
        () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)],
      ).join('')
      const ticket = { id, request, title, code, takesReply: false, taps: new Map(), isReplaced: false }
      store.run('INSERT INTO inbox_offers VALUES (?, ?, ?, ?)', id, own, Date.now(), 'out')
      keepRecent(tickets, id, ticket, TICKETS_KEPT)
      return ticket
    },
    addTap({ id, taps }, answer) {
      const body = `tandem:${id}:${randomBytes(16).toString('hex')}`
      taps.set(body, answer)
      return body
    },
    mark: (id, state) => void store.run('UPDATE inbox_offers SET state = ? WHERE id = ?', state, id),
    leftovers: () =>
      store
        .all<{ id: string; instance: string; state: PushState }>(
          `SELECT * FROM inbox_offers WHERE state != 'gone'`,
        )
        .filter(({ instance, state }) =>
          instance === own ? state === 'over' : stateOf(instance) === 'gone',
        ),
    read(posted) {
      const text = posted.trim()
      const [, id] = TAP.exec(text) ?? []
      if (id) return readTap(id, text)
      const code = text.slice(0, CODE_LENGTH).normalize('NFKC').toUpperCase()
      const ticket = [...tickets.values()].findLast((each) => each.takesReply && each.code === code)
      if (ticket) return { kind: 'reply', ticket, words: text.slice(CODE_LENGTH).replace(/^[\s:：,，]+/, '') }
      return text.startsWith('tandem:') || hasOthers() ? undefined : { kind: 'unknown-code' }
    },
  }
}
