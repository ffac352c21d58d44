// Scores the lens on recorded runs, each a JSON file of the form {steps: [{text, name, arguments, result, phase}]}.

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { PROJECT_ROOT } from '../scripts/bundle.ts'
import { messageOf } from '../src/core/runtime/errors.ts'
import { shownAt } from '../src/features/lens/bar.ts'
import { estimateOf, phaseOf, type Effort, type WEIGHTS } from '../src/features/lens/estimate.ts'
import { fold } from '../src/features/lens/fold.ts'
import type { Turn } from '../src/features/lens/turn.ts'
import type { AgentEvent } from '../src/host/index.ts'
import { actionOf, fingerprintOf } from '../src/host/versions/actions.ts'
import { resultOf } from '../src/host/versions/results.ts'
import { mean, row, UsageError, type Benchmark } from './results.ts'

const DEFAULT_DIR = join(PROJECT_ROOT, '../shared/data/runs')

const Step = z.object({
  text: z.string().nullish(),
  name: z.string(),
  arguments: z.unknown(),
  result: z.string().nullish(),
  phase: z.string().nullish(),
})
type Step = z.output<typeof Step>

function readRun(file: string): Step[] {
  try {
    return z
      .object({ steps: z.array(Step).min(1) })
      .parse(JSON.parse(new TextDecoder().decode(readFileSync(file)))).steps
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
    throw new UsageError(`${file} is not a run in UTF-8 JSON: ${cause}`)
  }
}

/** The runs have no times, so the bar does not creep. */
const eventsOf = ({ text, name, arguments: args, result }: Step): AgentEvent[] => [
  { at: 0, turn: 1, seq: 0, type: 'reply', messageId: 'reply', text: text ?? '', reasoning: '' },
  {
    at: 0,
    turn: 1,
    seq: 0,
    type: 'tool-called',
    callId: 'call',
    action: actionOf(name, args),
    fingerprint: fingerprintOf(name, args),
  },
  { at: 0, turn: 1, seq: 0, type: 'tool-finished', callId: 'call', ...resultOf(result ?? '', false, '') },
]

/** The bar after each step, and whether each labelled step was given its phase. */
function replay(steps: Step[]): { shares: number[]; hits: number[]; efforts: Effort[] } {
  let turn: Turn | undefined = fold(undefined, { at: 0, turn: 1, seq: 0, type: 'turn-started' })
  const [shares, hits, efforts]: [number[], number[], Effort[]] = [[], [], []]
  for (const step of steps) {
    turn = eventsOf(step).reduce(fold, turn)
    const call = turn?.finished.at(-1)
    if (!turn || !call) throw new Error('The fold lost a call.')
    shares.push(shownAt(turn, 0))
    efforts.push(turn.effort)
    if (step.phase) hits.push(Number(phaseOf(call.summary.work) === step.phase))
  }
  return { shares, hits, efforts }
}

const errorOf = (shares: number[]): number =>
  mean(shares.map((share, index) => Math.abs(share - (index + 1) / (shares.length + 1))))

/** The best curve i / (i + k), with k fitted to these very runs. */
function countOnlyError(runs: Step[][]): number {
  const errorWith = (k: number): number =>
    mean(runs.map((steps) => errorOf(steps.map((_step, index) => (index + 1) / (index + 1 + k)))))
  return Math.min(...Array.from({ length: 200 }, (_each, index) => errorWith((index + 1) / 2)))
}

/** Each run is scored with the weights that fit all the others best. */
function crossValidatedError(runs: Effort[][]): number {
  function sharesWith(efforts: Effort[], weights: typeof WEIGHTS): number[] {
    let shown = 0
    return efforts.map((effort) => (shown = Math.min(0.95, Math.max(shown, estimateOf(effort, 0, weights)))))
  }
  const grid = Array.from({ length: 30 * 31 }, (_each, index) => ({
    calls: 1 + (index % 30),
    overrun: Math.floor(index / 30) / 20,
  }))
  const errors = grid.map((weights) => runs.map((efforts) => errorOf(sharesWith(efforts, weights))))
  return mean(
    runs.map((_run, left) => {
      const onOthers = errors.map((each) => mean(each.toSpliced(left, 1)))
      return errors[onOthers.indexOf(Math.min(...onOthers))]?.[left] ?? NaN
    }),
  )
}

export const progressOnRuns: Benchmark = async ([dir]) => {
  if (dir === undefined && !existsSync(DEFAULT_DIR)) {
    console.error(
      'Skipped: ../shared/data/runs is absent. Name a folder of runs: npm run bench -- progress DIR',
    )
    return []
  }
  const folder = dir ?? DEFAULT_DIR
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name)) : []
  if (names.length === 0) throw new UsageError(`${folder} is not a folder with .json runs.`)
  const runs = names.map((name) => readRun(join(folder, name)))
  const scores = runs.map(replay)
  const hits = scores.map((score) => score.hits)
  return [
    row(
      'meanError',
      'Mean error of the bar',
      mean(scores.map(({ shares }) => errorOf(shares))),
      '≤ 0.115',
      4,
    ),
    row(
      'crossValidatedError',
      'The same, with weights fitted to the other runs',
      crossValidatedError(scores.map(({ efforts }) => efforts)),
      '≤ 0.115',
      4,
    ),
    row(
      'countOnlyError',
      'The same for the best curve over the call count',
      countOnlyError(runs),
      undefined,
      4,
    ),
    row('phaseAccuracy', 'Phase accuracy', mean(hits.flat()), '≥ 0.90', 4),
    row(
      'worstRunAccuracy',
      'The same in the worst run',
      Math.min(...hits.filter((each) => each.length > 0).map(mean)),
      undefined,
      4,
    ),
    row('runs', 'Runs', runs.length),
    row('labelledSteps', 'Labelled steps', hits.flat().length),
  ]
}
