import type { Attribution, GitOperation, Omission } from '../../services/workspace/contract.ts'

export type { Attribution, Author, Omission } from '../../services/workspace/contract.ts'

export type ChangeKind = 'created' | 'modified' | 'deleted' | 'renamed'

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
  /** Set when only whitespace changed. */
  only?: 'whitespace' | undefined
  /** Set when the next delivery has room for only a part of its diff, or for none. */
  cut?: 'part' | 'all' | undefined
  /** The id of the burst that it is part of. */
  burst?: string | undefined
}

/**
 * `sweep`: they came with a command of the agent's. `background`: no one was at the computer.
 * `muted`: the files keep changing. `older`: too much else has happened since.
 */
export type Cause = 'git' | 'sweep' | 'background' | 'muted' | 'older'

/** Changes that the model is told in one line: those with one cause, or else many at once, as from an unzip. */
export interface Burst extends Attribution {
  id: string
  /** The innermost folder that holds them all. */
  folder: string
  counts: Partial<Record<ChangeKind, number>>
  cause?: Cause | undefined
  /** Set when the files were only formatted. */
  only?: 'whitespace' | 'punctuation' | undefined
  /** The first of its paths. */
  names?: string[] | undefined
  /** What git did, oldest first. */
  operations?: GitOperation[] | undefined
  /** When the first of them happened. */
  since?: number | undefined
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
  /** Later sessions in the workspace start bound. */
  isWorkspaceShared: boolean
  /** Files that keep changing, and are no longer reported. */
  muted: string[]
  /** The files and folders that the person has chosen to ignore in the workspace. */
  ignored: string[]
}

export interface FlushResult {
  /** `later`: the session is busy or has had no turn yet, and gets the changes with its next step or when its turn ends. */
  result: 'woken' | 'appended' | 'later' | 'nothing'
  session?: string
}
