// Sends an alert to each push address, and remembers which of them fail.

import { pause } from '../../../core/runtime/scope.ts'
import { joinLocalized, type Localized } from '../../../core/text/language.ts'
import type { ServiceUser } from '../../shared.ts'
import { keyOf, type Webhook } from '../contract.ts'
import { requestFor, type PushMessage } from './formats.ts'
import { createPacing } from './pacing.ts'
import { post } from './post.ts'

export interface Pushes {
  /** For each address, why it failed, once that is known. A test is tried once. */
  send: (
    message: PushMessage,
    options: { isTest?: boolean; except?: string | undefined },
  ) => Promise<Localized | undefined>[]
  /** For each address, why its last push failed. */
  failures: () => (Localized | undefined)[]
  /** Names the failures by the addresses' present places, and forgets those of removed ones. */
  applySettings: () => void
}

interface PushOptions extends ServiceUser {
  webhooks: () => Webhook[]
  log: (entry: object) => void
  onChange: () => void
}

export const labelOf = ({ kind }: Webhook, index: number): Localized => ({
  en: `Phone push ${index + 1} (${kind})`,
  zh: `手机推送 ${index + 1}（${kind}）`,
})

function failed(webhook: Webhook, index: number, reason: Localized): Localized {
  const label = labelOf(webhook, index)
  return { en: `${label.en} failed. ${reason.en}`, zh: `${label.zh}发送失败。${reason.zh}` }
}

export function createPushes({ scope, degrade, webhooks, log, onChange }: PushOptions): Pushes {
  const failing = new Map<string, Localized>()
  const waitFor = createPacing()
  // A new secret or sign-in deserves a new try.
  const idOf = ({ kind, url, secret }: Webhook): string => JSON.stringify([kind, url, secret])

  function applySettings(): void {
    const kept = webhooks().map(idOf)
    for (const id of failing.keys()) if (!kept.includes(id)) failing.delete(id)
    const named = webhooks().flatMap((webhook, index) => {
      const reason = failing.get(idOf(webhook))
      return reason ? failed(webhook, index, reason) : []
    })
    degrade('pushes', named.length > 0 ? joinLocalized(named, ' ') : undefined)
    onChange()
  }

  async function push(
    webhook: Webhook,
    index: number,
    message: PushMessage,
    isTest = false,
  ): Promise<Localized | undefined> {
    await pause(waitFor(webhook, Date.now()), scope.signal)
    const failure = await post(
      webhook,
      () => requestFor(webhook, message),
      scope.signal,
      isTest ? [] : undefined,
    )
    if (scope.closed) return failure?.reason
    if (failure) {
      log({ event: 'push-failed', sessionId: message.sessionId, webhook: index + 1, cause: failure.cause })
      failing.set(idOf(webhook), failure.reason)
    } else failing.delete(idOf(webhook))
    applySettings()
    return failure && failed(webhook, index, failure.reason)
  }

  return {
    applySettings,
    failures: () => webhooks().map((webhook) => failing.get(idOf(webhook))),
    send(message, { isTest, except }) {
      const sending = new Map<string, Promise<Localized | undefined>>()
      const results = webhooks().flatMap((webhook, index) => {
        const key = keyOf(webhook)
        if (key === except) return []
        const result = sending.get(key) ?? push(webhook, index, message, isTest)
        sending.set(key, result)
        return [result]
      })
      scope.run(() => Promise.all(results))
      return results
    },
  }
}
