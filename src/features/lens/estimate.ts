// How far along a turn is when no list says so: the calls made, over those made and those still expected.

import type { Work } from './verbs.ts'

export type Phase = 'investigate' | 'write-test' | 'edit' | 'run-test'

/** `checked`: the latest change has run cleanly. `covered`: a test has been written since. `rechecked`: and has run cleanly. */
const STAGES = ['exploring', 'changing', 'checked', 'covered', 'rechecked'] as const
type Stage = (typeof STAGES)[number]

/** The calls expected at first, and how many more for each so far: a task that has taken long will take longer. */
export const WEIGHTS = { calls: 9, overrun: 0.65 }

/** A script often prints its failure and exits with 0. */
const COMPLAINT = /Traceback|Error\b|\bFAIL(?:ED)?\b|error:/

export interface Effort {
  calls: number
  stage: Stage
}

export const NO_EFFORT: Effort = { calls: 0, stage: 'exploring' }

export function phaseOf(work: Work): Phase {
  if (work === 'change') return 'edit'
  if (work === 'write-test') return work
  return work === 'test' || work === 'run' || work === 'build' ? 'run-test' : 'investigate'
}

function stageAfter(stage: Stage, phase: Phase, result: { failed: boolean; text: string }): Stage {
  if (phase === 'write-test') return stage === 'checked' ? 'covered' : stage
  if (stage === 'exploring') return phase === 'edit' && !result.failed ? 'changing' : stage
  if (phase !== 'run-test' || result.failed || COMPLAINT.test(result.text)) return 'changing'
  return stage === 'covered' || stage === 'rechecked' ? 'rechecked' : 'checked'
}

export function effortAfter(effort: Effort, phase: Phase, result: { failed: boolean; text: string }): Effort {
  return { calls: effort.calls + 1, stage: stageAfter(effort.stage, phase, result) }
}

/** From 0 to 1, after `more` further calls. Each stage halves what is still expected. */
export function estimateOf({ calls, stage }: Effort, more: number, weights = WEIGHTS): number {
  const made = calls + more
  return made / (made + (weights.calls + weights.overrun * made) / 2 ** STAGES.indexOf(stage))
}
