import type { Omission } from '../../services/workspace/contract.ts'

/** Why there is no copy of what a file held. */
export type NoCopy =
  'secret' | 'too-large' | 'no-room' | 'not-in-time' | 'moved-in' | 'in-git' | 'unreadable' | 'copy-gone'

/** Why an undo or a redo leaves a file alone. */
export type Obstacle = NoCopy | 'changed-since' | 'in-doubt' | 'behind-link' | 'not-writable'

/**
 * That the turn made a change. `likely`: it came while a slow command ran. `possible`: it came while a background job
 * or another session's command ran, and is undone only when it is named.
 */
export type Certainty = 'sure' | 'likely' | 'possible'

export type FileKind = 'created' | 'modified' | 'deleted' | 'renamed'

export interface ReviewFile {
  /** Absolute. */
  path: string
  kind: FileKind
  from?: string | undefined
  canUndo: boolean
  /** Set when it is not restorable. */
  noCopy?: NoCopy | undefined
  certainty: Certainty
  undone?: 'all' | 'part' | undefined
  diff?: string | undefined
  omission?: Omission | undefined
  /** For a diff whose hunks can be undone one by one: the places of those that have been. */
  undoneHunks?: number[] | undefined
  /** The permissions before and after, in octal, if they changed. */
  modes?: [string, string] | undefined
  /** The versions that `/review/picture` has. */
  pictures?: Side[] | undefined
}

export type Side = 'before' | 'after'

export interface ReviewTurn {
  /** dsh's number of the turn. */
  id: number
  /** Those that carried its task on, after a subagent or a job reported back. Their changes count as its own. */
  laterTurns?: number[] | undefined
  /** The first thousand. A brief view has none. */
  files: ReviewFile[]
  count: number
  undoneCount: number
  /** Changes that no file tool made may be missing. */
  isPartial?: boolean | undefined
  /** dsh's own card lists each of these files. */
  isListedByHost?: boolean | undefined
}

export interface ReviewView {
  /** Newest first. */
  turns: ReviewTurn[]
  workspace: string | undefined
  /** The workspace is a home folder or a huge tree. */
  fileToolsOnly: boolean
}

export type Direction = 'undo' | 'redo'

export interface UndoRequest {
  session: string
  turn: number
  /** Absolute. Without it, all of the turn's files. */
  paths?: string[] | undefined
  /** The place of one hunk in the diff of the one path, from 0. */
  hunk?: number | undefined
  /** The later turns too. */
  since?: boolean | undefined
  /** Writes over what has changed since. That can be taken back too. */
  force?: boolean | undefined
  /** Only says what would be done. */
  preview?: boolean | undefined
}

/** `merged`: restored, but for the later edits in it. */
export type Effect = 'restored' | 'merged' | 'recreated' | 'deleted'

export interface Outcome {
  done: { path: string; effect: Effect; isInDoubt?: boolean | undefined }[]
  left: { path: string; obstacle: Obstacle }[]
}

export interface UndoReply extends Outcome {
  /** The paths of `done` and of `left`. */
  restored: string[]
  conflicts: string[]
  /** For a preview: a turn has to be stopped first. */
  isRunning?: boolean
}
