// What a task has come to, from its calls' results alone.

import { countOf, filesChanged, verbatim, type Localized } from '../../core/text/language.ts'
import type { Remark } from '../offers.ts'
import { phraseOf } from './call-summary.ts'
import { changesCode, stateOf, type CheckKind, type CheckState } from './checks.ts'
import type { Checks } from './contract.ts'
import { todosLeft, type FinishedCall, type Turn } from './turn.ts'
import type { Work } from './verbs.ts'

const NAMES: Record<CheckKind, Localized> = {
  test: { en: 'tests', zh: '测试' },
  build: { en: 'build', zh: '构建' },
  lint: { en: 'code check', zh: '代码检查' },
}

const STATES: Record<CheckState, Remark> = {
  failed: { en: 'failed', zh: '未通过', weight: 'bad' },
  running: { en: 'still running', zh: '仍在运行', weight: 'doubt' },
  unknown: { en: 'not confirmed', zh: '结果不明', weight: 'doubt' },
  stale: { en: 'not run since the last change', zh: '在最近的改动后还没跑过', weight: 'doubt' },
  passed: { en: 'passed', zh: '已通过', weight: 'good' },
}

const KINDS = Object.keys(NAMES) as CheckKind[]

function checkStates({ checks }: Turn): [CheckKind, CheckState][] {
  const states = KINDS.flatMap((kind) => {
    const state = stateOf(checks, kind)
    return state ? [[kind, state] satisfies [CheckKind, CheckState]] : []
  })
  // Beside the tests, a build or a lint run is news only if it went wrong.
  return states.filter(([, state], index) => index === 0 || (state !== 'passed' && state !== 'stale'))
}

export function checksOf(turn: Turn): Checks {
  const states = checkStates(turn).map(([, state]) => state)
  if (states.length === 0) return 'none'
  return states.includes('failed')
    ? 'failed'
    : states.every((state) => state === 'passed')
      ? 'passed'
      : 'unknown'
}

const checkRemarks = (turn: Turn): Remark[] =>
  checkStates(turn).map(([kind, state]) => ({
    ...STATES[state],
    en: `${NAMES[kind].en} ${STATES[state].en}`,
    zh: NAMES[kind].zh + STATES[state].zh,
  }))

const CHANGING: Work[] = ['change', 'write-test']
const ACTING: Work[] = [...CHANGING, 'arrange', 'install', 'run', 'test', 'build', 'ship', 'delegate']

/** The latest call that went wrong, and that no later one has made up for. Checks speak for themselves. */
function setbackOf({ finished, checks }: Turn): FinishedCall | undefined {
  const lastOf = (isOfKind: (call: FinishedCall) => boolean): FinishedCall | undefined =>
    finished.findLast(isOfKind)
  const lasts = [
    lastOf(({ summary }) => CHANGING.includes(summary.work)),
    // A note does not make up for a failed edit of code.
    lastOf(({ summary }) => changesCode(summary)),
    lastOf(({ summary }) => summary.verb === 'commit'),
    lastOf(({ summary }) => summary.work === 'ship'),
    lastOf(({ summary }) => ACTING.includes(summary.work)),
  ]
  return finished.findLast(
    (call) =>
      lasts.includes(call) &&
      ['failed', 'unknown', 'interrupted'].includes(call.ending) &&
      !(call.job && call.ending === 'interrupted') &&
      !checks.some(({ id }) => id === call.id),
  )
}

/** The call that starts a background subagent succeeds whatever becomes of it. Later work may make up for that too. */
const isLeftBySubagent = ({ ended, subagentFailedAt, finished }: Turn): boolean =>
  ended?.outcome === 'done' &&
  subagentFailedAt !== undefined &&
  !finished.some(
    ({ summary: { work, verb }, startedAt }) =>
      startedAt > subagentFailedAt && ACTING.includes(work) && verb !== 'wait-for-agent',
  )

function declinedCount({ finished }: Turn): number {
  const latest = new Map(finished.map(({ fingerprint, ending }) => [fingerprint, ending]))
  return [...latest.values()].filter((ending) => ending === 'refused').length
}

export function remarksOn(turn: Turn): Remark[] {
  const [left, declined] = [todosLeft(turn.todos), declinedCount(turn)]
  const setback = turn.ended?.outcome === 'done' && setbackOf(turn)
  const remarks: (Remark | false | undefined)[] = [
    ...checkRemarks(turn),
    left > 0 && { en: `${countOf(left, 'to-do')} left`, zh: `还剩 ${left} 项待办`, weight: 'bad' },
    declined > 0 && {
      en: declined > 1 ? `${declined} calls declined` : 'a call declined',
      zh: `${declined} 个操作未获批准`,
      weight: 'bad',
    },
    !setback && isLeftBySubagent(turn) && { en: 'a subagent failed', zh: '有子智能体出错', weight: 'bad' },
    setback && {
      ...phraseOf(setback.summary, setback.ending),
      weight: setback.ending === 'unknown' ? 'doubt' : 'bad',
    },
  ]
  return remarks.flatMap((remark) => remark || [])
}

/** Why a turn did not end normally. */
export function breakOf({ ended }: Turn): Localized | undefined {
  if (ended?.outcome === 'failed')
    return ended.error ? verbatim(ended.error) : { en: 'The turn failed', zh: '本轮运行失败' }
  if (ended?.outcome === 'stopped') return { en: 'Stopped before the end', zh: '已中途停止' }
  return ended?.outcome === 'cut-short' ? { en: 'Cut short before the end', zh: '未完成即被中断' } : undefined
}

export const isComplete = (turn: Turn): boolean =>
  turn.ended?.outcome === 'done' && remarksOn(turn).every(({ weight }) => weight !== 'bad')

/** Without Review, only the file tools' changes are known, and a command may have made more. */
export const changedCountOf = ({ changedCount, files, hasRunCommand }: Turn): number =>
  changedCount ?? (hasRunCommand ? 0 : files.filter(({ change }) => change !== 'read').length)

/** The parts of the one line that sums up a task which has ended. */
export function resultOf(turn: Turn): Localized[] {
  const count = changedCountOf(turn)
  const parts = [
    count > 0 && filesChanged(count),
    turn.ended?.outcome !== 'stopped' && breakOf(turn),
    ...remarksOn(turn),
  ].flatMap((part) => part || [])
  return parts.length > 0 ? parts : [breakOf(turn) ?? { en: 'Finished', zh: '全部完成' }]
}
