import type { Health } from '../core/http/contract.ts'
import { createScope, type Scope } from '../core/runtime/scope.ts'
import { connectPage, type Page } from './dsh/page.tsx'
import type { DshClient } from './dsh/services.ts'
import { follow } from './remote.ts'
import { createValue } from './value.ts'

/** The browser half of a feature. It runs while the host half does. */
export interface ClientFeature {
  name: string
  /** Anything that fails in `scope`, or while drawing, fails this feature in this tab and nothing else. */
  start: (context: { scope: Scope; page: Page }) => unknown
  /** Runs instead while the host half is off or has failed. */
  standBy?: ClientFeature['start']
}

/** The features that have failed in this tab, with their reasons. */
export interface TabFailures {
  get: () => Readonly<Record<string, string>>
  subscribe: (listener: () => void) => () => void
  retry: (name: string) => void
}

/** Starts and stops the features' browser halves as the host's health says. */
export function runFeatures(ctx: DshClient, parent: Scope, features: readonly ClientFeature[]): TabFailures {
  const running = new Map<string, { scope: Scope; start: ClientFeature['start'] }>()
  const stopping = new Map<string, Promise<unknown>>()
  const failures = createValue<Readonly<Record<string, string>>>({})
  let states: Health['features'] = {}
  parent.defer(() => Promise.all([...running.values()].map(({ scope }) => scope.close())))

  function setFailure(name: string, reason: string | undefined): void {
    const { [name]: earlier, ...others } = failures.get()
    if (earlier !== reason) failures.set(reason === undefined ? others : { ...others, [name]: reason })
  }

  function stop(name: string): void {
    const scope = running.get(name)?.scope
    if (scope) stopping.set(name, Promise.all([stopping.get(name), scope.close()]))
    running.delete(name)
  }

  function launch(feature: ClientFeature, start: ClientFeature['start']): void {
    const scope = createScope((error) => {
      console.error(`dsh-tandem: ${feature.name} failed`, error)
      if (scope.closed) return
      stop(feature.name)
      setFailure(feature.name, error instanceof Error ? error.message : String(error))
    })
    running.set(feature.name, { scope, start })
    const begin = scope.guard(() => start({ scope, page: connectPage(ctx, scope) }))
    // dsh refuses a second entry of one name, so the last run's have to be gone.
    const earlier = stopping.get(feature.name)
    if (earlier) scope.run(() => earlier.then(() => begin()))
    else begin()
  }

  function reconcile(): void {
    for (const feature of features) {
      const state = states[feature.name]?.state
      const isOn = state === 'on' || state === 'degraded'
      const wanted = isOn ? feature.start : feature.standBy
      if (!isOn) setFailure(feature.name, undefined)
      if (running.get(feature.name)?.start === wanted || feature.name in failures.get()) continue
      stop(feature.name)
      if (wanted) launch(feature, wanted)
    }
  }

  follow<Health>(parent, '/health', 'health', (reply) => {
    // While the host is away the features stay, and say for themselves that the connection is lost.
    if (!reply.ok) return
    states = reply.features
    reconcile()
  })

  return {
    get: failures.get,
    subscribe: failures.subscribe,
    retry(name) {
      setFailure(name, undefined)
      reconcile()
    },
  }
}
