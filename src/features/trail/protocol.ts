// What passes between dsh's thread and the trail's part of the workspace thread.

import type { Language } from '../../core/text/language.ts'
import type { Notice } from '../../host/index.ts'
import type { Burst, Entry, Report, TrailView } from './contract.ts'

export interface Binding {
  session: string
  /** Real paths: the workspace, the folder that the session has moved to, then `trail.dirs`. */
  roots: string[]
  /** Changes from before this time are not this session's news. */
  since: number
}

export interface TrailPlan {
  bindings: Binding[]
  ignore: string[]
  /** Files and folders that the person has chosen to ignore. */
  ignored: string[]
  humanWindowMs: number
  logDir: string
  /** Forget all baselines first, so that what changed while the trail was off is not reported. */
  fresh: boolean
}

/** Where the agent stands. */
export interface Whereabouts {
  /** It takes a relative path to start here. */
  folder?: string | undefined
  /** Set while it works in a worktree. */
  checkouts?: { worktree: string; main: string } | undefined
}

/** What a notice has room for. */
export interface NoticeRoom extends Whereabouts {
  diffs: number
  maxTokens: number
}

export interface OfferRequest extends NoticeRoom {
  language: Language
  /** A step without a prompt does not wait for a scan, or for a save that is under way. */
  occasion: 'prompt' | 'step' | 'append' | 'wake'
}

export interface Offer {
  id: string
  notice: Notice
}

export interface Backlog {
  /** A burst counts as one. */
  count: number
  /** When the first of them happened. */
  since: number
}

export interface TrailMethods {
  follow: (plan: TrailPlan) => void
  /** Resolves to false if the session's baselines are not taken within `ms`. */
  untilReady: (session: string, ms: number) => Promise<boolean>

  /** The agent has seen these files, and with `isRead` all that they hold now. */
  seen: (session: string, paths: string[], isRead?: boolean) => void
  copyPending: (from: string, to: string) => void

  /** The reply of the route, as JSON, so that the host's thread need not walk a long list. */
  view: (
    session: string,
    brief: boolean,
    room: NoticeRoom,
    rest: Omit<TrailView, keyof Report | 'watching' | 'ready' | 'muted'>,
  ) => Promise<string>
  /** `current` first catches up with the saves of the last moment. */
  backlog: (session: string, current: boolean) => Promise<Backlog>
  /** The latest changes in the session's folders, delivered or not, newest first. */
  recent: (session: string, count: number) => Promise<(Entry | Burst)[]>
  /** Takes the path of an entry or the id of a burst. If there was one, it returns the number that `undrop` takes. */
  drop: (session: string, key: string) => number | undefined
  undrop: (number: number) => void
  /** Drops what waits in a file or folder, for every session. */
  dropWithin: (path: string) => void
  unmute: (path: string) => boolean
  /** What to tell the session now. */
  offer: (session: string, request: OfferRequest) => Promise<Offer | undefined>
  heard: (offerIds: string[]) => void
}
