import { isDeepStrictEqual } from 'node:util'
import type { FeatureState } from '../core/http/contract.ts'
import { reasonOf } from '../core/runtime/errors.ts'
import { createQueue, createScope, within, type Scope } from '../core/runtime/scope.ts'
import { isBusy, isDiskFull } from '../core/storage/database.ts'
import { joinLocalized, type Localized } from '../core/text/language.ts'
import type { Feature, FeatureContext } from './feature.ts'

const START_MAX_MS = 10_000
const BUSY_RETRY_MS = 3000
const FULL_RETRY_MS = 10_000

export interface Status {
  state: FeatureState
  reason?: Localized
}

/** The parts of a feature's context that its lifecycle owns. */
export type OwnedContext = Pick<FeatureContext, 'scope' | 'degrade' | 'onSettings'>

interface LifecycleOptions {
  feature: Feature
  values: () => Record<string, unknown>
  createContext: (owned: OwnedContext) => Promise<FeatureContext>
  onStatusChange: () => void
  onError: (error: unknown) => void
}

/** Keeps one feature running or stopped, as its settings say. No method rejects. */
export interface Lifecycle {
  status: () => Status
  /** Brings the feature in line with its settings. A change of them gives a failed feature a new try. */
  sync: () => Promise<void>
  retry: () => Promise<void>
  stop: () => Promise<void>
}

interface Run {
  mode: 'on' | 'off' | 'failed'
  scope: Scope
  causes: Map<string, Localized>
  settingsListeners: (() => unknown)[]
}

export function createLifecycle({
  feature,
  values,
  createContext,
  onStatusChange,
  onError,
}: LifecycleOptions): Lifecycle {
  const inTurn = createQueue()
  let run: Run | undefined
  let failure: Localized | undefined
  let applied: Record<string, unknown> | undefined
  let stopped = false

  function createRun(mode: Run['mode']): Run {
    const scope = createScope((error) => {
      onError(error)
      if (mode !== 'on' || scope.closed) return
      failure = reasonOf(error)
      // Closed at once, so that a feature in an unknown state handles nothing more.
      void scope.close()
      onStatusChange()
      void inTurn(async () => {
        await reconcile()
        // Only these two failures pass without a change on our side.
        const waitMs = isBusy(error) ? BUSY_RETRY_MS : isDiskFull(error) && FULL_RETRY_MS
        if (waitMs && run?.mode === 'failed') run.scope.after(waitMs, () => void retry())
      })
    })
    return { mode, scope, causes: new Map(), settingsListeners: [] }
  }

  async function launch({ mode, scope, causes, settingsListeners }: Run): Promise<true> {
    const context = await createContext({
      scope,
      onSettings: (listener) => void settingsListeners.push(listener),
      degrade(cause, reason) {
        if (isDeepStrictEqual(causes.get(cause), reason)) return
        if (reason) causes.set(cause, reason)
        else causes.delete(cause)
        onStatusChange()
      },
    })
    context.store.migrate(feature.name, feature.migrations ?? [])
    await (mode === 'on' ? feature.start(context) : feature.standBy?.(context))
    return true
  }

  async function applySettings({ settingsListeners }: Run): Promise<true> {
    for (const listener of settingsListeners) await listener()
    return true
  }

  async function supervise({ scope }: Run, work: Promise<true>): Promise<void> {
    try {
      if (!(await within(START_MAX_MS, work)))
        throw new Error(`No answer within ${START_MAX_MS / 1000} seconds.`)
    } catch (error) {
      scope.fail(error)
    }
  }

  async function reconcile(): Promise<void> {
    if (stopped) return
    const changed = !isDeepStrictEqual(applied, values())
    applied = values()
    if (changed) failure = undefined
    const mode = applied.enabled !== true ? 'off' : failure ? 'failed' : 'on'
    if (run?.mode === mode && !run.scope.closed) {
      if (changed) await supervise(run, applySettings(run))
      return
    }
    await run?.scope.close()
    run = createRun(mode)
    if (mode === 'on' || feature.standBy) await supervise(run, launch(run))
    onStatusChange()
  }

  function retry(): Promise<void> {
    return inTurn(() => {
      failure = undefined
      return reconcile()
    })
  }

  return {
    status() {
      if (failure) return { state: 'failed', reason: failure }
      if (run?.mode !== 'on') return { state: 'off' }
      return run.causes.size > 0
        ? { state: 'degraded', reason: joinLocalized([...run.causes.values()], ' ') }
        : { state: 'on' }
    },
    sync: () => inTurn(reconcile),
    retry,
    stop() {
      stopped = true
      return inTurn(() => run?.scope.close())
    },
  }
}
