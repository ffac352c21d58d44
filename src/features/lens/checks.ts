// The test runs, builds and lint runs of a task, and what they add up to.

import { posix } from 'node:path'
import { operandsOf, type Gist } from '../../core/shell/gist.ts'
import { NOT_STARTED, RED_TESTS } from '../../core/shell/output.ts'
import { areaOf } from './areas.ts'
import type { CallSummary, Ending } from './call-summary.ts'

const RUNS_KEPT = 20
/** A file, a test's name or a named suite. */
const NARROWS = /\.\w|[/\\:]/
const FILTER_OPTION = /^(?:-[ktg]|-run|--grep|--filter|--test-name-pattern|--testNamePattern)(?:=|$)/

export type CheckKind = 'test' | 'build' | 'lint'

export interface CheckRun {
  id: string
  kind: CheckKind
  /** `unstarted`: its program or script is not there. */
  ending: Exclude<Ending, 'refused'> | 'unstarted'
  folder: string
  /** What it is limited to. Empty for all there is in its folder. */
  targets: string[]
  at: number
  /** Code has changed since it began. */
  isStale: boolean
}

export type CheckState = 'failed' | 'running' | 'unknown' | 'stale' | 'passed'

function targetsIn(args: string[]): string[] {
  const isFilter = (index: number): boolean =>
    [index, index - 1].some((at) => FILTER_OPTION.test(args[at] ?? ''))
  const operands = operandsOf(args)
  return args
    .filter((arg, index) => isFilter(index) || (NARROWS.test(arg) && operands.includes(arg)))
    .map((arg) => arg.replace(/^\.\//, '').replace(/\/?(?:\.\.\.)?$/, ''))
    .filter((arg) => !/^(?:tests?|specs?|)$/.test(arg))
}

export function runOf(id: string, { gist, workdir = '' }: CallSummary, at: number): CheckRun | undefined {
  const kind = gist?.purpose
  if (!gist || (kind !== 'test' && kind !== 'build' && kind !== 'lint')) return undefined
  const folder = posix.isAbsolute(gist.folder) ? '.' : posix.join(workdir, gist.folder, '.')
  return {
    id,
    kind,
    ending: 'background',
    folder,
    targets: targetsIn(gist.args),
    at,
    isStale: gist.editsLater,
  }
}

/** A run of one file says nothing of the others that failed. */
function covers(later: CheckRun, earlier: CheckRun): boolean {
  if (later.kind !== earlier.kind || later.ending === 'background') return false
  if (['unstarted', 'interrupted'].includes(earlier.ending)) return true
  if (['unstarted', 'interrupted'].includes(later.ending) || ![earlier.folder, '.'].includes(later.folder))
    return false
  const isWithin = (target: string): boolean => later.targets.some((own) => target.startsWith(own))
  const isOther = (own: string): boolean => !earlier.targets.some((target) => target.startsWith(own))
  return (
    later.targets.length === 0 ||
    (earlier.targets.length > 0 && (earlier.targets.every(isWithin) || !later.targets.some(isOther)))
  )
}

/** Adds a run, or gives it its result, and drops those that it makes obsolete. */
export const withRun = (runs: CheckRun[], run: CheckRun): CheckRun[] =>
  [...runs.filter((each) => each.id !== run.id && !(each.at <= run.at && covers(run, each))), run].slice(
    -RUNS_KEPT,
  )

export function endRun(runs: CheckRun[], id: string, ending: Ending, output: string): CheckRun[] {
  const run = runs.find((each) => each.id === id)
  if (!run || ending === 'refused') return runs.filter((each) => each !== run)
  const isUnstarted = ending === 'failed' && NOT_STARTED.test(output) && !RED_TESTS.test(output)
  return withRun(runs, { ...run, ending: isUnstarted ? 'unstarted' : ending })
}

/** Git puts other versions of the files in place. */
const replacesFiles = ({ program, args }: Gist): boolean =>
  program === 'git' &&
  /^(?:checkout|switch|stash|pull|merge|rebase|restore|revert|cherry-pick|apply|am)$/.test(
    operandsOf(args)[0] ?? '',
  ) &&
  !args.some((arg) => /^(?:-[bc]|list|show|--staged)$/.test(arg))

export const changesCode = ({ work, paths, gist }: CallSummary): boolean =>
  work === 'change' || work === 'write-test'
    ? !(paths.length > 0 && paths.every((path) => areaOf(path) === 'docs'))
    : gist !== undefined && replacesFiles(gist)

export const outdated = (runs: CheckRun[], changedAt = Infinity): CheckRun[] =>
  runs.map((run) => (run.at < changedAt ? { ...run, isStale: true } : run))

/** Undefined when no check of this kind has run. */
export function stateOf(all: CheckRun[], kind: CheckKind): CheckState | undefined {
  const runs = all.filter((run) => run.kind === kind)
  const last = runs.at(-1)
  const isRed = ({ ending }: CheckRun): boolean => ending === 'failed' || ending === 'unstarted'
  if (!last) return undefined
  if (runs.some(({ ending }) => ending === 'background')) return 'running'
  if (isRed(last) || runs.some((run) => isRed(run) && !run.isStale)) return 'failed'
  if (runs.some(({ ending }) => ending !== 'done')) return 'unknown'
  return last.isStale ? 'stale' : 'passed'
}
