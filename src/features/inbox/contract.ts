import type { RequestView } from '../../services/requests/contract.ts'

export interface WorkingView {
  session: string
  automation: string
  /** What it is doing. Empty while Lens is off. */
  step: string
  startedAt: number
  elapsedMs: number
}

export interface FinishedView {
  session: string
  /** The session's name when the task ended, after that of its automation task. */
  title: string
  automation: string
  outcome: 'done' | 'stopped' | 'failed' | 'cut-short'
  /** `good` only when nothing failed, is left or is in doubt. */
  tone: 'good' | 'doubt' | 'bad'
  /** As in "4 files changed · tests failed". */
  result: string
  changedFiles: number
  /** The start of the last reply, or the error. */
  reply: string
  /** The result and the reply in one line. */
  summary: string
  endedAt: number
  durationMs: number
  seen: boolean
}

export interface InboxView {
  waiting: (RequestView & { automation: string })[]
  working: WorkingView[]
  /** The last task of each session, the newest first. */
  finished: FinishedView[]
  staleInMs?: number
}

/** What every tab follows. */
export interface InboxBrief {
  waiting: number
  /** The tone of each session's result that has not been seen. */
  unseen: Record<string, FinishedView['tone']>
  /** What happened during the last absence, until that is dismissed. */
  whileAway?: string | undefined
}

export interface TopicReply {
  /** Its address, without a sign-in. */
  url: string
  /** The rows of its QR code, and of one for ntfy's Android app. */
  codes: Record<'web' | 'android', boolean[][]>
}
