// Keeps looking on time, and keeps health true about why it does not.

import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { joinLocalized, type Localized } from '../../core/text/language.ts'
import type { LookReply } from './contract.ts'
import type { DailyBudget } from './daily-budget.ts'
import type { Recipient, LookRunner } from './run-look.ts'
import { createSchedule } from './schedule.ts'
import type { ScreenSettings } from './settings.ts'
import { isFault, SKIPS } from './skips.ts'

const GIVEN_UP = {
  en: 'After several tries, looks have stopped. Click "Look now" or change a setting to go on.',
  zh: '多次重试后已停止看屏。点击“看一眼”或修改任一设置可继续。',
}

export interface LookLoopOptions {
  scope: Scope
  runner: Pick<LookRunner, 'look'>
  dailyBudget: Pick<DailyBudget, 'add'>
  /** Throws a Refusal while there is nothing to capture with, or no one to show it to. */
  recipient: () => Promise<Recipient>
  settings: () => ScreenSettings
  onProblem: (problem: Localized | undefined) => void
  onChange: () => void
}

export interface LookLoop {
  /** Rejects with a Refusal that says why there was no look. */
  lookNow: () => Promise<LookReply>
  /** Finds out what stands in the way, without a capture, and calls off a look whose session is no longer connected. */
  check: () => Promise<void>
  /** Calls off a look that began under other settings. */
  applySettings: () => Promise<void>
  isLooking: () => boolean
  hasObstacle: () => boolean
  skipped: () => Localized | undefined
}

export function createLookLoop({
  scope,
  runner,
  dailyBudget,
  recipient,
  settings,
  onProblem,
  onChange,
}: LookLoopOptions): LookLoop {
  let running: AbortController | undefined
  let [skipped, obstacle, fault]: (Localized | undefined)[] = []
  let lookingFor: string | undefined
  let intervalSec = settings().intervalSec

  function report(): void {
    const problem = obstacle ?? fault
    onProblem(problem && schedule.hasGivenUp() ? joinLocalized([problem, GIVEN_UP], ' ') : problem)
    onChange()
  }

  async function findRecipient(): Promise<Recipient | Refusal> {
    const found = await recipient().catch(onlyRefusal)
    // What stood in the way of the last look is no news once it is gone.
    if (skipped?.en === obstacle?.en) skipped = undefined
    obstacle = found instanceof Refusal ? found.reason : undefined
    return found
  }

  async function attempt(
    isAsked: boolean,
    signal: AbortSignal,
  ): Promise<{ result: LookReply | Refusal; hasFailed?: true }> {
    const found = await findRecipient()
    if (found instanceof Refusal) return { result: found }
    lookingFor = found.session
    const result = await runner.look(found, isAsked, signal).catch(onlyRefusal)
    if (result instanceof Refusal) {
      fault = reasonOf(result)
      return { result, hasFailed: true }
    }
    fault = typeof result === 'string' && isFault(result) ? SKIPS[result] : undefined
    return { result: typeof result === 'string' ? new Refusal(SKIPS[result], 409) : result }
  }

  async function look(isAsked: boolean): ReturnType<typeof attempt> {
    running = new AbortController()
    onChange()
    try {
      const outcome = await attempt(isAsked, AbortSignal.any([running.signal, scope.signal]))
      skipped = outcome.result instanceof Refusal ? outcome.result.reason : undefined
      if (skipped && !obstacle && !scope.closed) dailyBudget.add({ skips: 1 })
      return outcome
    } finally {
      running = lookingFor = undefined
      // After the schedule has counted a failure.
      scope.after(0, report)
      report()
    }
  }

  const schedule = createSchedule(
    scope,
    () => intervalSec * 1000,
    async () => (!settings().paused && !running && (await look(false)).hasFailed ? 'failed' : undefined),
  )
  schedule.restart()

  async function check(): Promise<void> {
    const found = await findRecipient()
    if (found instanceof Refusal ? found.code : lookingFor && found.session !== lookingFor) running?.abort()
    report()
  }

  return {
    check,
    isLooking: () => running !== undefined,
    hasObstacle: () => obstacle !== undefined,
    skipped: () => obstacle ?? skipped,
    async lookNow() {
      if (running) throw new Refusal({ en: 'It is looking already.', zh: '正在看屏。' }, 409)
      schedule.forgive()
      const { result } = await look(true)
      if (result instanceof Refusal) throw result
      return result
    },
    applySettings() {
      running?.abort()
      skipped = fault = undefined
      schedule.forgive()
      if (intervalSec !== settings().intervalSec) {
        intervalSec = settings().intervalSec
        schedule.restart()
      }
      return check()
    },
  }
}

function onlyRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error
  throw error
}
