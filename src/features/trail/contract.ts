export type Author = 'user' | 'other-session' | 'unknown'

export type ChangeKind = 'created' | 'modified' | 'deleted' | 'renamed'

/** Why an entry has no diff. */
export type Omission =
  | 'secret'
  | 'only-secrets'
  | 'passwords'
  | 'misnamed'
  | 'binary'
  | 'too-large'
  | 'unpacks-too-large'
  | 'too-complex'
  | 'no-reader'
  | 'reader-crashed'
  | 'damaged'
  | 'encrypted'
  | 'no-text'
  | 'unreadable'
  | 'in-the-cloud'
  | 'no-earlier-text'
  | 'no-room'
  | 'entangled'
  | 'background'

export interface Attribution {
  author: Author
  /** The agent's shell command that was running when it changed. */
  command?: string | undefined
  /** When it last changed, in milliseconds since the epoch. */
  at: number
}

/** The net change of one file or folder since the agent last heard. Paths are absolute. */
export interface Entry extends Attribution {
  path: string
  kind: ChangeKind
  /** Where a renamed or moved one was. */
  from?: string | undefined
  /** Set for a folder: how many files went with it. */
  files?: number | undefined
  diff?: string | undefined
  omission?: Omission | undefined
  /** The id of the burst that it is part of. */
  burst?: string | undefined
}

/** Many changes at once, as from a checkout or an unzip. The model is told one line. */
export interface Burst extends Attribution {
  id: string
  /** The innermost folder that holds them all. */
  folder: string
  counts: Partial<Record<ChangeKind, number>>
}

export interface Report {
  /** Newest first. */
  pending: Entry[]
  bursts: Burst[]
  /** How many entries a brief report leaves out, besides the members of bursts. */
  more: number
}

export interface TrailView extends Report {
  bound: boolean
  /** It cannot be bound. */
  isSubagent?: true
  /** True once every folder has its watch, so that no change is missed. */
  watching: boolean
  /** True once baselines are taken, so that every edit has a diff. */
  ready: boolean
  paused: boolean
  /** The session's workspace, then `trail.dirs`. */
  roots: string[]
  workspace?: string | undefined
}

export interface FlushResult {
  /** `later`: the session is busy or has had no turn yet, and gets the changes with its next step or when its turn ends. */
  result: 'woken' | 'appended' | 'later' | 'nothing'
  session?: string
}
