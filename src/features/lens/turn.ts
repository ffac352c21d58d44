import type { Outcome, Todo, TurnCause } from '../../host/index.ts'
import type { CallSummary, Ending } from './call-summary.ts'
import type { CheckRun } from './checks.ts'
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
  /** The inferred steps that it is the work of. */
  does: number[]
  /** It is the work of the planned step that it was made for. */
  doesStep: boolean
  startedAt: number
}

export interface FinishedCall extends RunningCall {
  ending: Ending
  durationMs: number
  /** How often in a row this very call has now failed, with nothing changed in between. */
  failures: number
  /** The background job that it became. */
  job?: string | undefined
  /** What has been read of that job's output. It is only ever matched, never shown. */
  output?: string
}

/** Shares from 0 to 1. */
export interface Bar {
  shown: number
  /** Where the latest instruction left it. The estimate fills what remains. */
  base: number
  /** Since when a call has been running. */
  creepingSince: number | undefined
}

/** A turn in which the model has yet to answer, or a look at the screen. */
export interface Opening {
  at: number
  number: number
  cause: TurnCause | undefined
  /** The task until then. */
  before: Turn | undefined
}

/** A session's latest task: a turn, with those that carry it on. Its size is bounded, however long it runs. */
export interface Turn {
  /** dsh's number of its first turn. */
  number: number
  opening?: Opening | undefined
  startedAt: number
  heardAt: number
  ended?: { outcome: Outcome; error: string | undefined; at: number } | undefined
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
  /** A command has run that may have changed files. */
  hasRunCommand: boolean
  checks: CheckRun[]
  /** When a call last changed code. */
  changedAt?: number | undefined
  /** When one of its subagents last ended in an error. */
  subagentFailedAt?: number | undefined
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
