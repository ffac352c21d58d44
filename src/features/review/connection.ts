// Review's use of the workspace thread, which starts with a turn and ends when it has long been idle.

import type { Call } from '../../core/ipc/rpc.ts'
import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import { createScope, type Scope } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import type { FeatureContext } from '../feature.ts'
import type { ReviewMethods } from './protocol.ts'
import type { ReviewSettings } from './settings.ts'

const IDLE_MS = 30 * 60_000

export type Context = FeatureContext<ReviewSettings>

export interface ReviewConnection {
  /** A failure degrades the feature, and is thrown as a Refusal. The next call starts afresh. */
  call: Call<ReviewMethods>
}

export const unavailable = (error: unknown): Localized => ({
  en: `Changes are not being recorded, and cannot be undone: ${messageOf(error)}`,
  zh: `目前无法记录和撤销改动：${messageOf(error)}`,
})

export function connectReview(
  { scope, services, settings, degrade }: Context,
  isBusy: () => boolean,
): ReviewConnection {
  let running: { scope: Scope; ready: Promise<Call<ReviewMethods>> } | undefined
  let usedAt = 0
  scope.defer(() => running?.scope.close())

  function stop(own: Scope, error?: unknown): void {
    if (running?.scope !== own) return
    running = undefined
    void own.close()
    if (error !== undefined) degrade('store', unavailable(error))
  }

  async function open(own: Scope): Promise<Call<ReviewMethods>> {
    const call = await services.useWorkspace<ReviewMethods>({
      scope: own,
      degrade,
      consumer: 'review',
      hasBaselines: false,
      onChanged() {},
    })
    await call('configure', settings())
    own.every(IDLE_MS / 10, () => Date.now() - usedAt > IDLE_MS && !isBusy() && stop(own))
    return call
  }

  async function call(method: keyof ReviewMethods, ...args: never): Promise<unknown> {
    if (scope.closed) return undefined
    if (!running) {
      const own: Scope = createScope((error) => stop(own, error))
      running = { scope: own, ready: open(own) }
    }
    const { scope: own, ready } = running
    usedAt = Date.now()
    try {
      const result = await (await ready)(method, ...(args as []))
      if (own.closed && !scope.closed) throw new Error('its thread has stopped')
      if (method === 'cover') degrade('store', undefined)
      return result
    } catch (error) {
      stop(own, error)
      throw new Refusal(unavailable(error), 503)
    }
  }

  return { call: call as Call<ReviewMethods> }
}
