// The host asks the open tabs how they stand just when it has an alert, so no tab's state can be out of date.

import { randomUUID } from 'node:crypto'
import { pause, type Scope } from '../../core/runtime/scope.ts'
import type { Alert, Answer, TabAction, TabWork } from './contract.ts'

/** Long enough for a tab that polls. */
const POLL_MS = 1500
/** For when no tab has answered by then. The one that the person is watching may just be busy. */
const BUSY_POLL_MS = 3500
const ACTION_MS = 3000
const LATE_MS = 120_000

export interface Handed {
  /** Whether a browser notification was shown in time. */
  shown: Promise<boolean>
  /** If no tab has done its part, the first one that comes to still does, without repeating what the system has shown. */
  leaveForLateTab: (system: { isShown: boolean; sound: boolean }, onShown: () => void) => void
}

export interface Tabs {
  /** The answers of the open tabs. The poll ends early at an answer that `settles` it. */
  poll: (sessionId: string, settles: (answer: Answer) => boolean) => Promise<Answer[]>
  /** Hands the duties out. */
  assign: (alert: Alert, duties: Map<string, TabAction>, over: AbortSignal) => Handed
  workFor: (tab: string) => TabWork
  answer: (callId: string, answer: Answer) => void
  report: (actionId: string, shown: boolean) => void
}

export const isWatching = ({ showsSession, focused }: Answer): boolean => showsSession && focused

/** Which tab does what. A click on the notification leads to the tab that made it, so that is the session's own if it has one. */
export function actionsFor(answers: Answer[], sound: boolean): Map<string, TabAction> {
  const rank = ({ permitted, showsSession, canSound }: Answer): number =>
    4 * Number(permitted) + 2 * Number(showsSession) + Number(canSound)
  const ranked = answers.toSorted((left, right) => rank(right) - rank(left))
  const [first, speaker] = [ranked[0], sound ? ranked.find(({ canSound }) => canSound) : undefined]
  const duties = new Map<string, TabAction>()
  if (speaker) duties.set(speaker.tab, { flash: false, chime: true })
  if (first) {
    const notification = { silent: !sound || speaker !== undefined }
    duties.set(first.tab, { flash: true, chime: first === speaker, ...(first.permitted && { notification }) })
  }
  return duties
}

export function connectTabs(scope: Scope, announce: () => void, hasListeners: () => boolean): Tabs {
  const calls = new Map<string, { sessionId: string; hear: (answer: Answer) => void }>()
  const handed = new Map<
    string,
    { tab: string; action: TabAction; alert: Alert; hear: (shown: boolean) => void }
  >()

  const ids = new WeakMap<Alert, string>()
  const idOf = (alert: Alert): string => ids.set(alert, ids.get(alert) ?? randomUUID()).get(alert) ?? ''

  const waiting = new Set<string>()

  const waitFor = (ms: number, ...early: AbortSignal[]): Promise<void> =>
    pause(ms, AbortSignal.any([scope.signal, ...early]))

  /** Whether the tab showed a notification, or undefined if it has not reported. */
  async function hand(
    tab: string,
    action: TabAction,
    alert: Alert,
    ms: number,
  ): Promise<boolean | undefined> {
    const [id, reported] = [randomUUID(), new AbortController()]
    handed.set(id, { tab, action, alert, hear: (shown) => reported.abort(shown) })
    announce()
    await waitFor(ms, reported.signal)
    handed.delete(id)
    return reported.signal.reason as boolean | undefined
  }

  async function ask(
    sessionId: string,
    settles: (answer: Answer) => boolean,
    wait: (settled: AbortSignal, answers: Map<string, Answer>) => Promise<void>,
  ): Promise<Answer[]> {
    const [id, settled, answers] = [randomUUID(), new AbortController(), new Map<string, Answer>()]
    calls.set(id, {
      sessionId,
      hear(answer) {
        answers.set(answer.tab, answer)
        if (settles(answer)) settled.abort()
      },
    })
    announce()
    await wait(settled.signal, answers)
    calls.delete(id)
    return [...answers.values()]
  }

  async function handLate(
    alert: Alert,
    over: AbortSignal,
    { isShown, sound }: { isShown: boolean; sound: boolean },
  ): Promise<boolean> {
    const answers = await ask(
      alert.sessionId,
      () => true,
      (settled) => waitFor(LATE_MS, settled, over),
    )
    const [[tab, action] = []] = actionsFor(
      answers.filter((each) => !isWatching(each)),
      sound,
    )
    if (!tab || !action) return false
    return (await hand(tab, isShown ? { flash: true, chime: false } : action, alert, LATE_MS)) !== undefined
  }

  return {
    async poll(sessionId, settles) {
      if (!hasListeners()) return []
      let isOverdue = false
      return ask(
        sessionId,
        (answer) => isOverdue || settles(answer),
        async (settled, answers) => {
          await waitFor(POLL_MS, settled)
          isOverdue = true
          if (answers.size === 0) await waitFor(BUSY_POLL_MS, settled)
        },
      )
    },
    assign(alert, duties, over) {
      if (alert.event === 'needs-you' && !over.aborted) {
        waiting.add(idOf(alert))
        over.addEventListener(
          'abort',
          scope.guard(() => (waiting.delete(idOf(alert)), announce())),
        )
      }
      const reports = Promise.all([...duties].map(([tab, action]) => hand(tab, action, alert, ACTION_MS)))
      return {
        shown: reports.then((all) => all.includes(true)),
        leaveForLateTab: (system, onShown) =>
          scope.run(async () => {
            const isUndone = (await reports).every((report) => report === undefined)
            if (isUndone && hasListeners() && (await handLate(alert, over, system))) onShown()
          }),
      }
    },
    workFor: (tab) => ({
      waiting: [...waiting],
      calls: [...calls].map(([id, { sessionId }]) => ({ id, sessionId })),
      duties: [...handed].flatMap(([id, each]) =>
        each.tab === tab ? [{ id, alertId: idOf(each.alert), alert: each.alert, ...each.action }] : [],
      ),
    }),
    answer: (callId, answer) => calls.get(callId)?.hear(answer),
    report: (actionId, shown) => handed.get(actionId)?.hear(shown),
  }
}
