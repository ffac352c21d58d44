// What passes between the host's thread and the trail's.

import type { Words } from '../../core/language.ts'
import type { ForegroundWindow } from '../../desktop/index.ts'
import type { FileWrite, ShellCommand } from '../../host/index.ts'
import type { Burst, Entry, Report, TrailView } from './contract.ts'
import type { DocumentText, Format } from './documents/contract.ts'

export interface Binding {
  session: string
  /** Real paths: the workspace, then `trail.dirs`. */
  roots: string[]
  /** Changes from before this time are not this session's news. */
  since: number
}

export interface WatchPlan {
  bindings: Binding[]
  ignore: string[]
  humanWindowMs: number
  logDir: string
  /** False while another host on this home does the watching. */
  watch: boolean
  /** Forget all baselines first, so that what changed while the trail was off is not reported. */
  fresh: boolean
}

/** What was known of the person at the moment of a change. */
export interface Witness {
  /** Since the last input on this computer's desktop. Infinite while it is locked. */
  idleMs: number
  /** Since the last input there or in any dsh page. */
  awayMs: number
  window?: ForegroundWindow | undefined
}

export interface Offer extends Report {
  id: string
}

export interface Backlog {
  /** A burst counts as one. */
  count: number
  /** When the first of them happened. */
  since: number
}

export interface TrailThread {
  follow: (plan: WatchPlan) => void
  /** Resolves to false if the session's baselines are not taken within `ms`. */
  untilReady: (session: string, ms: number) => Promise<boolean>

  /** A file tool is about to write these paths. */
  hold: (callId: string, paths: string[]) => void
  release: (callId: string, session: string, writes: FileWrite[]) => void
  commandStarted: (id: string, session: string, command: ShellCommand, at: number) => void
  commandFinished: (id: string) => Promise<void>
  /** The agent has seen these files. */
  seen: (session: string, paths: string[]) => void
  copyWaiting: (from: string, to: string) => void

  /** The reply of the route, as JSON, so that the host's thread need not walk a long list. */
  view: (
    session: string,
    brief: boolean,
    rest: Omit<TrailView, keyof Report | 'watching' | 'ready'>,
  ) => Promise<string>
  /** `current` first catches up with the saves of the last moment. */
  backlog: (session: string, current: boolean) => Promise<Backlog>
  /** The latest changes in the session's folders, delivered or not, newest first. */
  recent: (session: string, count: number) => Promise<(Entry | Burst)[]>
  /** Takes the path of an entry or the id of a burst, and says whether there was one. */
  drop: (session: string, key: string) => boolean
  /** What to tell the session now. `thorough` also waits, briefly, for a scan or a save that is under way. */
  offer: (session: string, diffs: number, thorough: boolean) => Promise<Offer | undefined>
  heard: (offerIds: string[]) => void
}

/** What the trail's thread may ask of the host's. */
export interface TrailParent {
  changed: () => void
  problem: (cause: string, reason: Words | undefined) => void
  /** Undefined where there is no source of presence. */
  witness: () => Promise<Witness | undefined>
  readDocument: (path: string, format: Format) => Promise<DocumentText>
}
