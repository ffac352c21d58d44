import type { Outcome, Todo } from '../../host/index.ts'
import type { Activity, LensFile, TaskKind } from './contract.ts'
import type { Deed, Ending } from './deeds.ts'
import type { Effort } from './estimate.ts'
import type { Intent } from './intent.ts'
import type { Route } from './route.ts'
import type { Trace } from './trace.ts'

export interface Call {
  id: string
  fingerprint: string
  deed: Deed
  nested: boolean
  /** The background job that it asks about. */
  asksAbout?: string | undefined
  /** The step that it was made for, in each of the three lists. */
  under: { trace: number | undefined; stop: string | undefined; todo: string | undefined }
  startedAt: number
}

export interface FinishedCall extends Call {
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

  running: Call[]
  /** Oldest first. */
  finished: FinishedCall[]
  /** The session's latest calls that became background jobs, which outlive a turn. */
  jobs: FinishedCall[]
  files: LensFile[]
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
  route: Route | undefined
  /** A numbered plan counts once a call follows it. In a final answer it is advice to the person. */
  proposal: Route | undefined
  trace: Trace
  effort: Effort
  bar: Bar
}

export const isWaiting = ({ approvals, running }: Turn): boolean =>
  approvals.length > 0 || running.some(({ deed }) => deed.verb === 'ask')

export const todosLeft = (todos: Todo[]): number => todos.filter(({ status }) => status !== 'done').length
