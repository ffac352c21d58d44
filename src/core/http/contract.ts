// What the core routes answer. Shared with the browser: types only.

import type { TimeUnit } from '../text/durations.ts'

export type FeatureState = 'on' | 'off' | 'degraded' | 'failed'

export interface FeatureHealth {
  state: FeatureState
  reason?: string
}

export interface Health {
  version: string
  features: Record<string, FeatureHealth>
  /** What is wrong outside any one feature, such as a broken settings file. */
  problems: string[]
}

export interface SetupReply {
  /** For each feature that is on but of no use yet, the step that it needs. */
  steps: Record<string, string>
  staleInMs: number
}

/** Of a route that removes something. `POST /undo` takes the id for a minute. */
export interface RemovalReply {
  undo?: string | undefined
}

export type SettingValues = Record<string, Record<string, unknown>>

export type Control =
  | { kind: 'switch' }
  | { kind: 'number' }
  | { kind: 'text'; multiline: boolean }
  | { kind: 'choice'; options: { value: string; label: string }[] }
  | { kind: 'lines'; suggestions: { value: string; label: string }[] }
  | { kind: 'duration'; unit: TimeUnit }
  | { kind: 'pairs' }
  | { kind: 'hotkey' }
  | { kind: 'json' }

export interface SettingField {
  key: string
  label: string
  hint: string
  control: Control
  default: unknown
  isSecret?: true
  isCommon?: true
}

export interface FeatureForm {
  name: string
  title: string
  summary: string
  /** Every setting except `enabled`. */
  fields: SettingField[]
  asksFirst?: true
}

export interface ConsentReply {
  lines: string[]
  /** What the lines name that can change by itself. Accepting posts it to the same route. */
  named?: object
}

/** A push names what changed. The browser then reads it with GET, unless it is in `states`. */
export interface PushFrame {
  topics: string[]
  states?: Record<string, unknown>
}

/** Topics `NAME/SESSION` whose pushes are to carry the reply of `GET /NAME?session=SESSION`. */
export interface PushWish {
  follow: string[]
  language: string
}

/** What `GET /tandem/health?host=1` adds, by which the command line knows whom it is talking to. */
export interface HostFacts {
  pid: number
  home: string
  profile?: string | undefined
  node: string
  startedAt: number
  /** The earlier plugins' routes and commands that those plugins themselves hold. */
  heldElsewhere: string[]
}
