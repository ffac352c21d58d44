import type { Outcome, Todo } from '../../host/index.ts'
import type { CallSummary, Ending } from './call-summary.ts'
import type { Activity, LensFile, TaskKind } from './contract.ts'
import type { Effort } from './estimate.ts'
import type { InferredSteps } from './inferred-steps.ts'
import type { Intent } from './intent.ts'
import type { PlannedSteps } from './planned-steps.ts'

export interface RunningCall {
  id: string
  fingerprint: string
  summary: CallSummary
  nested: boolean
  /** The background job that it asks about. */
  asksAbout?: string | undefined
  /** The step that it was made for, in each of the three lists. */
  under: { inferred: number | undefined; step: string | undefined; todo: string | undefined }
  startedAt: number
}

export interface FinishedCall extends RunningCall {
  ending: Ending
  durationMs: number
  /** How often in a row this very call has now failed, with nothing changed in between. */
  failures: number
  /** The background job that it became. */
  job?: string | undefined
}

/** Shares from 0 to 1. */
export interface Bar {
  shown: number
  /** Where the latest instruction left it. The estimate fills what remains. */
  base: number
  /** Since when a call has been running. */
  creepingSince: number | undefined
}

/** The latest turn of a session. Its size is bounded, however long the turn. */
export interface Turn {
  startedAt: number
  heardAt: number
  ended?: { outcome: Outcome; error: string | undefined; at: number }
  kind: TaskKind
  request: string
  /** Whether the model has begun to answer, after which a prompt is a new instruction. */
  isUnderWay: boolean

  running: RunningCall[]
  /** Oldest first. */
  finished: FinishedCall[]
  /** The session's latest calls that became background jobs, which outlive a turn. */
  jobs: FinishedCall[]
  files: LensFile[]
  /** The number of changed files to tell, where it is not that of `files`. */
  changedCount?: number
  approvals: string[]
  retry: { attempt: number; delayMs: number; rateLimited: boolean } | undefined
  retries: number

  /** What the model is putting out just now. */
  output: 'reasoning' | 'text' | Activity
  /** The end of that output. It is only ever matched, never shown. */
  tail: string
  intent: Intent | undefined

  todos: Todo[]
  /** Instructions that came after the to-do list was last written. */
  unlisted: number
  planned: PlannedSteps | undefined
  /** A numbered plan counts once a call follows it. In a final answer it is advice to the person. */
  proposal: PlannedSteps | undefined
  inferred: InferredSteps
  effort: Effort
  bar: Bar
}

export const isWaiting = ({ approvals, running }: Turn): boolean =>
  approvals.length > 0 || running.some(({ summary }) => summary.verb === 'ask')

export const todosLeft = (todos: Todo[]): number => todos.filter(({ status }) => status !== 'done').length
