// What a task whose turn is over still waits for. Its result will start another turn.

import type { Localized } from '../../core/text/language.ts'
import { WAKE_MS } from '../../host/index.ts'
import { phraseOf } from './call-summary.ts'
import type { Turn } from './turn.ts'

export interface Wait {
  doing: Localized
  /** When it is given up. */
  until: number
}

export function waitOf(
  { ended, jobs, startedAt: taskStartedAt }: Turn,
  subagents: Turn[],
  now: number,
): Wait | undefined {
  if (ended?.outcome !== 'done') return undefined
  const wakeAfter = (at: number): number => (at > ended.at ? at + WAKE_MS : -Infinity)
  const waits = [
    ...subagents.map((each) => ({
      doing: { en: 'Waiting for subagents', zh: '等待子智能体完成' },
      until: each.ended ? wakeAfter(each.ended.at) : Infinity,
    })),
    ...jobs
      .filter(({ startedAt, summary }) => startedAt >= taskStartedAt && summary.patienceMs)
      .map(({ summary, ending, startedAt, durationMs }) => ({
        doing: phraseOf(summary, 'doing'),
        until:
          ending === 'background' ? ended.at + (summary.patienceMs ?? 0) : wakeAfter(startedAt + durationMs),
      })),
  ]
  return waits.find(({ until }) => until > now)
}
