// The host asks the open tabs how they stand just when it has an alert, so no tab's state can be out of date.

import { randomUUID } from 'node:crypto'
import { pause, type Scope } from '../../core/runtime/scope.ts'
import type { Alert, Answer, TabAction, TabWork } from './contract.ts'

/** Long enough for a tab that polls. */
const POLL_MS = 1500
const ACTION_MS = 3000

export interface Tabs {
  /** The answers of the open tabs. The poll ends early at an answer that `settles` it. */
  poll: (sessionId: string, settles: (answer: Answer) => boolean) => Promise<Answer[]>
  /** Hands the duties out, and says whether a browser notification was shown. */
  assign: (alert: Alert, duties: Map<string, TabAction>) => Promise<boolean>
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

  const waitFor = (ms: number, early: AbortController): Promise<void> =>
    pause(ms, AbortSignal.any([scope.signal, early.signal]))

  async function hand(tab: string, action: TabAction, alert: Alert): Promise<boolean> {
    const [id, reported] = [randomUUID(), new AbortController()]
    handed.set(id, { tab, action, alert, hear: (shown) => reported.abort(shown) })
    announce()
    await waitFor(ACTION_MS, reported)
    handed.delete(id)
    return reported.signal.reason === true
  }

  return {
    async poll(sessionId, settles) {
      if (!hasListeners()) return []
      const [id, settled, answers] = [randomUUID(), new AbortController(), new Map<string, Answer>()]
      calls.set(id, {
        sessionId,
        hear(answer) {
          answers.set(answer.tab, answer)
          if (settles(answer)) settled.abort()
        },
      })
      announce()
      await waitFor(POLL_MS, settled)
      calls.delete(id)
      return [...answers.values()]
    },
    assign: async (alert, duties) =>
      (await Promise.all([...duties].map(([tab, action]) => hand(tab, action, alert)))).includes(true),
    workFor: (tab) => ({
      calls: [...calls].map(([id, { sessionId }]) => ({ id, sessionId })),
      duties: [...handed].flatMap(([id, each]) =>
        each.tab === tab ? [{ id, alert: each.alert, ...each.action }] : [],
      ),
    }),
    answer: (callId, answer) => calls.get(callId)?.hear(answer),
    report: (actionId, shown) => handed.get(actionId)?.hear(shown),
  }
}
