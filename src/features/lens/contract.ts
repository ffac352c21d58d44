export type LensState = 'ready' | 'working' | 'waiting' | 'done' | 'stopped' | 'failed'

/** What the status light says while the state is `working`. */
export type Activity = 'thinking' | 'reading' | 'writing' | 'running'

export type TaskKind = 'drawing' | 'coding' | 'document' | 'data' | 'research' | 'setup' | 'general'

/** `skipped` is a step that no call did, or a call that was stopped or declined. `unknown` hid its result. */
export type StepStatus = 'pending' | 'active' | 'done' | 'failed' | 'skipped' | 'unknown'

/** What the task's test runs, builds and lint runs have shown. */
export type Checks = 'passed' | 'failed' | 'unknown' | 'none'

export interface LensResult {
  /** As in "4 files changed · tests failed". */
  line: string
  /** `good` only when nothing failed, is left or is in doubt. */
  tone: 'good' | 'doubt' | 'bad'
  /** dsh's number of the task's first turn. */
  turn: number
}

export interface LensStep {
  title: string
  status: StepStatus
  /** It comes from an outline, or from what usually follows. */
  isGuess: boolean
  /** The latest calls that were made for it. */
  actions: string[]
}

export interface LensCall {
  title: string
  /** The command, path or text, with its line breaks. */
  preview: string
  status: StepStatus
  /** Made by a code-mode program. */
  nested: boolean
  durationMs?: number
}

export interface LensFile {
  path: string
  change: 'read' | 'edited' | 'written' | 'deleted' | 'moved'
}

/** The bar's drift during a call, in percent. */
export interface Creep {
  from: number
  to: number
  /** How long it has been drifting. */
  forMs: number
}

/** Every text is redacted, and empty when there is nothing to say. */
export interface LensView {
  state: LensState
  activity: Activity
  /** From 0 to 100. Only a normal finish with nothing failed, declined or left to do reaches 100. */
  percent: number
  /** False when the model's to-do list drives `percent`. */
  estimated: boolean
  checks: Checks
  /** Of a task that has ended. It stays until the next one. */
  result?: LensResult
  creep?: Creep
  elapsedMs: number
  /** After this long the view is out of date, even if nothing happens. */
  staleInMs?: number
  kind: TaskKind
  request: string
  /** The active step's title. */
  step: string
  done: string
  doing: string
  next: string
  isNextGuess: boolean
  previews: { done: string; doing: string }
  /** How the call in `done` went. */
  doneStatus: StepStatus
  thinking: string
  summary: string
  warnings: string[]
  subagents: { task: string; doing: string }[]
  steps: LensStep[]
  /** Newest first. */
  recent: LensCall[]
  files: LensFile[]
}

export const SIZES = ['small', 'medium', 'large'] as const
export const DENSITIES = ['concise', 'normal', 'detailed'] as const
export const BACKGROUNDS = ['plain', 'ocean', 'aurora', 'sunset', 'midnight'] as const

/** The settings that the panel is drawn with. A width or height of 0 is automatic. */
export interface PanelStyle {
  size: (typeof SIZES)[number]
  density: (typeof DENSITIES)[number]
  background: (typeof BACKGROUNDS)[number]
  width: number
  height: number
  showThinking: boolean
}

export type LensReply = LensView & { look: PanelStyle }
