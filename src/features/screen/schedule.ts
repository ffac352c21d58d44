import type { Scope } from '../../core/runtime/scope.ts'

/** The beats that are let pass after each failure in a row. After the last, only `restart` or `forgive` goes on. */
const RESTS = [0, 1, 3, 7, 15, 31]

export interface Schedule {
  /** Counts the interval from now. */
  restart: () => void
  forgive: () => void
  hasGivenUp: () => boolean
}

/** Runs `task` on a fixed beat, however long it takes. A beat that is missed, as in sleep, is not made up for. */
export function createSchedule(
  scope: Scope,
  intervalMs: () => number,
  task: () => Promise<'failed' | undefined>,
): Schedule {
  let cancel: (() => void) | undefined
  let [failures, rest, isRunning] = [0, 0, false]
  const forgive = (): void => void ([failures, rest] = [0, 0])

  async function beat(due: number): Promise<void> {
    const [interval, now] = [intervalMs(), performance.now()]
    const next = due + interval * (Math.max(0, Math.round((now - due) / interval)) + 1)
    cancel = scope.after(next - now, () => beat(next))
    if (isRunning || rest-- > 0) return
    isRunning = true
    const result = await task().finally(() => (isRunning = false))
    if (result === 'failed') rest = RESTS[failures++] ?? Infinity
    else forgive()
  }

  return {
    forgive,
    hasGivenUp: () => rest === Infinity,
    restart() {
      cancel?.()
      forgive()
      const due = performance.now() + intervalMs()
      cancel = scope.after(intervalMs(), () => beat(due))
    },
  }
}
