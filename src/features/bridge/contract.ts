import type { RequestView } from '../../services/requests/contract.ts'

/** dsh-pet's own limit. */
export const CHAT_MAX_CHARS = 2000

export interface Bubble {
  text: string
  hasMore: boolean
}

export interface BridgeView {
  /** The connected session, or else why there is none. */
  session?: { id: string; title: string }
  problem?: string
  /** While dsh-pet shows a pet, the whale stays away. */
  hasPet: boolean
  bubble?: Bubble | undefined
  /** Messages that have not been answered yet. */
  queued: number
  /** The connected session's oldest approval or question. */
  waiting?: RequestView | undefined
}

export interface SessionsReply {
  sessions: { id: string; title?: string | undefined; label: string }[]
  /** The connected one, if it is not among them. */
  unlisted?: { id: string; label: string } | undefined
}
