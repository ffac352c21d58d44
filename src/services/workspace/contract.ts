// Shared with the browser: no Node imports.

export type Author = 'user' | 'other-session' | 'unknown'

/** What has changed in a document besides its text. */
export type UnseenChange = 'pictures' | 'outputs' | 'embedded' | 'formatting' | 'layout' | 'other-program'

/** Why a change has no diff. */
export type Omission =
  | UnseenChange
  | 'same-content'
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
  | 'dropped'

export interface Attribution {
  author: Author
  /** The agent's shell command that was running when it changed. */
  command?: string | undefined
  /** When it last changed, in milliseconds since the epoch. */
  at: number
}

/** Ends an action that waits to be continued or given up. */
export const NOT_FINISHED = ', not finished'

/** What git did in one working tree, in one command or in several that followed at once. */
export interface GitOperation {
  id: string
  /** The top of the working tree. */
  repository: string
  /** In git's own words, as in "switch main → fix". */
  actions: string[]
  /** The first of the files that it left in conflict, and how many there are. */
  conflicts: string[]
  conflictCount: number
  at: number
}
