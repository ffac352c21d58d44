// What passes between the feature and its part of the workspace thread.

import type { Writer } from '../../host/index.ts'
import type { Direction, Outcome, ReviewTurn, Side, UndoRequest } from './contract.ts'
import type { ReviewSettings } from './settings.ts'

export type Limits = Omit<ReviewSettings, 'enabled'>

export interface TurnKey {
  /** For a subagent's call, the session that it works for. */
  session: string
  turn: number
}

export interface CallStart extends TurnKey {
  id: string
  writer: Writer
  /** The folders that the caller works in. */
  roots: string[]
  turnStartedAt: number
  releaseAt: number
}

export interface ViewRequest {
  session: string
  turn?: number | undefined
  path?: string | undefined
  /** How many files get a diff. */
  diffs: number
}

/** An undo or a redo that has been carried out. */
export interface Operation extends Outcome {
  id: string
  session: string
  direction: Direction
  turns: number[]
  isHunk: boolean
}

export interface ReviewMethods {
  /** With `isChange`, what the new limits no longer allow is deleted at once. */
  configure: (limits: Limits, isChange?: boolean) => void
  /** Starts taking copies of the roots. Resolves to those of them that get file tools only. */
  cover: (roots: string[]) => Promise<string[]>
  /** Resolves when the first copies are complete, and all that has changed since is noted. */
  sync: () => Promise<void>
  callStarted: (call: CallStart) => Promise<void>
  callDetached: (id: string) => Promise<void>
  callFinished: (id: string, hasFailed: boolean, at: number) => Promise<void>
  turnEnded: (session: string) => Promise<void>
  /** The turns that have got changes since this was last asked. */
  takeChanged: () => TurnKey[]

  view: (request: ViewRequest) => Promise<ReviewTurn[]>
  picture: (key: TurnKey, path: string, side: Side) => Uint8Array | undefined
  /** A string says what the request names that there is none of. */
  revert: (direction: Direction, request: UndoRequest) => Promise<Outcome | 'turn' | 'path' | 'hunk'>
  /** Finishes those that a kill has cut off. They are given until they are acknowledged. */
  operations: () => Operation[]
  acknowledge: (id: string) => void
}
