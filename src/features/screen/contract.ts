export interface Today {
  looks: number
  skips: number
  tokens: number
}

export interface ScreenView {
  state: 'off' | 'watching' | 'looking' | 'paused'
  today: Today
  dailyTokens: number
  /** Why the last look did not happen, if it did not. */
  skipped?: string | undefined
  /** The learned rules, whether or not they apply. */
  learned: string
  /** A provider to which pictures would now go, and which the person has yet to accept. */
  newProvider?: string | undefined
}

export type Rating = 'good' | 'bad' | ''

export interface LookView {
  id: string
  at: number
  /** What the model saw, and what was said of it. Both are empty for a loose capture. */
  seen: string
  remark: string
  rating: Rating
  /** Its picture's path, or empty. */
  file: string
  bytes: number
}

export interface LooksReply {
  /** Newest first. */
  looks: LookView[]
  total: number
}

export type LookReply = { seen: string; remark: string; tokens: number }

export interface DisplaysReply {
  displays: { id: string; label: string }[]
}
