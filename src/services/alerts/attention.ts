// When an alert is due: not while the person watches its session, and as soon as they no longer do.

import { createScope, pause, type Scope } from '../../core/runtime/scope.ts'
import type { Presence } from '../presence/index.ts'
import type { Answer } from './contract.ts'
import { isQuiet } from './quiet-hours.ts'
import { isWatching, type Tabs } from './tabs.ts'

const RECHECK_MS = 2000
/** Starting the desktop's helper for each alert would cost more than keeping it this long. */
const HELPER_KEPT_MS = 300_000

export interface AttentionSettings {
  quietHours: string
  /** 0 for never. */
  awayAfterMin: number
  /** 0 for never. */
  remindAfterMin: number
}

/** Why an alert is not due, or how the tabs stand for one that is. */
export type Standing = 'watching' | 'quiet-hours' | { answers: Answer[]; hasLeft: boolean }

export interface Attention {
  now: (sessionId: string) => Promise<Standing>
  /** Waits until an alert is due. Undefined if `over` aborts first. */
  untilDue: (sessionId: string, over: AbortSignal) => Promise<Exclude<Standing, string> | undefined>
  /** Waits for the time of a reminder, and then until it is due. */
  untilReminder: Attention['untilDue']
  /** Aborts at the person's next input in a page, or when `done` does. */
  nextInput: (done: AbortSignal) => AbortSignal
}

interface AttentionOptions {
  scope: Scope
  settings: () => AttentionSettings
  presence: Pick<Presence, 'hasLeft' | 'useDesktop' | 'pageInput'>
  tabs: Pick<Tabs, 'poll'>
}

export function watchAttention({ scope, settings, presence, tabs }: AttentionOptions): Attention {
  let helper: { scope: Scope; tried: () => Promise<void>; cancelStop?: () => void } | undefined
  let input = new AbortController()
  scope.defer(() => helper?.scope.close())
  presence.pageInput.listen(scope, () => {
    input.abort()
    input = new AbortController()
  })

  const isAway = (): Promise<boolean> => presence.hasLeft(settings().awayAfterMin * 60_000 || Infinity)

  /** A tab keeps the focus behind a screen saver, so only the desktop can tell. */
  async function hasLeft(): Promise<boolean> {
    if (!helper && !scope.closed) {
      const own = createScope(scope.fail)
      helper = { scope: own, tried: presence.useDesktop(own).tried }
    }
    const used = helper
    if (!used) return false
    used.cancelStop?.()
    used.cancelStop = scope.after(HELPER_KEPT_MS, () => ((helper = undefined), used.scope.close()))
    await used.tried()
    return isAway()
  }

  async function now(sessionId: string): Promise<Standing> {
    if (isQuiet(settings().quietHours, new Date())) return 'quiet-hours'
    const answers = await tabs.poll(sessionId, isWatching)
    // A lock screen can take the focus as well. The helper runs if a session was being watched just before.
    if (!answers.some(isWatching)) return { answers, hasLeft: helper !== undefined && (await isAway()) }
    return (await hasLeft()) ? { answers, hasLeft: true } : 'watching'
  }

  const untilDue: Attention['untilDue'] = async (sessionId, over) => {
    const signal = AbortSignal.any([over, scope.signal])
    while (!signal.aborted) {
      const standing = await now(sessionId)
      if (typeof standing !== 'string' && !signal.aborted) return standing
      await pause(RECHECK_MS, signal)
    }
    return undefined
  }

  return {
    now,
    untilDue,
    nextInput: (done) => AbortSignal.any([done, input.signal]),
    async untilReminder(sessionId, over) {
      const { remindAfterMin } = settings()
      if (remindAfterMin === 0) return undefined
      await pause(remindAfterMin * 60_000, AbortSignal.any([over, scope.signal]))
      return untilDue(sessionId, over)
    },
  }
}
