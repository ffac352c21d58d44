export type Cause =
  | 'missing-file'
  | 'missing-command'
  | 'missing-script'
  | 'missing-dependency'
  | 'missing-variable'
  | 'permission'
  | 'sandbox'
  | 'port-in-use'
  | 'disk-full'
  | 'timeout'
  | 'rate-limit'
  | 'network'
  | 'edit-mismatch'
  | 'unread-file'
  | 'bad-call'
  | 'other'
  /** No failure, but a rule that the person gave. */
  | 'rule'

export interface LessonView {
  id: number
  cause: Cause
  /** The cause in words. */
  problem: string
  /** The command, file, address or tool that failed, or the rule. */
  target: string
  /** What the model gets of a rule, if that differs because a secret is hidden. */
  masked?: string | undefined
  /** It is a fact about this computer, and serves every project. */
  isMachineWide: boolean
  /** `how` is in words, and leads up to `text`: a command, a path or nothing. */
  fix?: { how: string; text: string }
  count: number
  /** How often it was sent to the model, and how many of those times the failure then came back. */
  shown: number
  cameBack: number
  pinned: boolean
  /** Whether a new session would get it. */
  briefed: boolean
  /** In milliseconds since the epoch. */
  lastSeenAt: number
}

export interface LessonsReply {
  /** The best first. */
  lessons: LessonView[]
}

export interface OfferReply {
  /** A rule that the person's latest message states, and that is not kept yet. */
  offer?: string | undefined
}

export const RULE_MAX_CHARS = 1000
export const AGENTS_FILE = 'AGENTS.md'
