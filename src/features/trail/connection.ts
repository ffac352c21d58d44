import { dirname, join } from 'node:path'
import type { Call } from '../../core/ipc/rpc.ts'
import { createQueue, createScope, type Scope } from '../../core/runtime/scope.ts'
import { createSignal, type Signal } from '../../core/runtime/signal.ts'
import { expandPath, realPath } from '../../core/storage/paths.ts'
import type { FeatureContext } from '../feature.ts'
import { allBindings, type StoredBinding } from './bindings.ts'
import { holdHotkey } from './desktop.ts'
import { movedRootOf, whereaboutsOf } from './folders.ts'
import type { NoticeRoom, TrailMethods, TrailPlan } from './protocol.ts'
import type { TrailSettings } from './settings.ts'
import { ignoredIn } from './workspaces.ts'

/** Set while the trail is off, so that it does not catch up on that time later. */
export const WAS_OFF = 'trail.wasOff'
/** Another host on this home may bind a session. */
const BINDINGS_POLL_MS = 2000

/** The trail's use of the workspace service and of the hotkey, which lasts only while a session is bound. */
export interface TrailConnection {
  /** Resolves to undefined while no session is bound. */
  call: Call<TrailMethods>
  /** Brings both in line with the bindings and the settings. */
  refresh: () => Promise<void>
  /** Has the thread keep what waits for bindings that are about to be removed, until the result is called. */
  retain: (bindings: StoredBinding[]) => () => Promise<void>
  rootsOf: (binding: StoredBinding) => string[]
  roomOf: (binding: StoredBinding) => NoticeRoom
  changed: Signal
  hotkeyPressed: Signal
}

interface Running {
  call: Call<TrailMethods>
  applyHotkey: () => Promise<void>
}

export function connectTrail(context: FeatureContext<TrailSettings>): TrailConnection {
  const { scope, store, services, dataDir, settings, degrade } = context
  const [changed, hotkeyPressed] = [createSignal(), createSignal()]
  const inTurn = createQueue()
  let running: Running | undefined
  let followed = ''
  let own: Scope | undefined
  scope.defer(() => own?.close())

  const retained = new Set<StoredBinding>()
  /** Nothing is delivered for one that is only retained. */
  const followedBindings = (): StoredBinding[] => [
    ...new Map([...retained, ...allBindings(store)].map((each) => [each.session, each])).values(),
  ]
  const located = (typed: string): string => realPath(expandPath(typed))
  const rootsOf = (binding: StoredBinding): string[] => [
    ...new Set(
      [
        binding.workspace ?? [],
        movedRootOf(binding, realPath(dirname(dataDir))) ?? [],
        settings().dirs.map(located),
      ].flat(),
    ),
  ]
  const ignoredFor = (stored: StoredBinding[]): string[] =>
    [...new Set(stored.map(({ workspace }) => workspace))].flatMap((workspace) => ignoredIn(store, workspace))
  /** It differs once the thread needs a new plan. */
  const keyOf = (stored: StoredBinding[]): string => JSON.stringify([stored, ignoredFor(stored)])

  async function start(lifetime: Scope): Promise<Running> {
    const applyHotkey = holdHotkey(lifetime, context, hotkeyPressed.emit)
    const user = { scope: lifetime, degrade, consumer: 'trail', hasBaselines: true, onChanged: changed.emit }
    return { applyHotkey, call: await services.useWorkspace<TrailMethods>(user) }
  }

  function planFor(stored: StoredBinding[]): TrailPlan {
    const { ignore, humanWindowSec, logDir } = settings()
    return {
      bindings: stored.map((each) => ({ session: each.session, since: each.since, roots: rootsOf(each) })),
      ignore,
      ignored: ignoredFor(stored),
      humanWindowMs: humanWindowSec * 1000,
      logDir: located(logDir.trim() || join(dataDir, 'logs')),
      fresh: store.recall(WAS_OFF) === true,
    }
  }

  async function follow(): Promise<void> {
    if (scope.closed) return
    const stored = followedBindings()
    followed = keyOf(stored)
    if (stored.length === 0 && !running) return
    running ??= await start((own = createScope(scope.fail)))
    const plan = planFor(stored)
    await Promise.all([running.call('follow', plan), running.applyHotkey()])
    if (plan.fresh && !scope.closed) store.remember(WAS_OFF, false)
    changed.emit()
    if (stored.length > 0) return
    await own?.close()
    running = undefined
  }

  const refresh = (): Promise<void> => inTurn(follow)
  scope.every(BINDINGS_POLL_MS, () => keyOf(followedBindings()) !== followed && refresh())

  return {
    call: (method, ...args) => running?.call(method, ...args) ?? Promise.resolve(undefined),
    refresh,
    retain(bindings) {
      for (const binding of bindings) retained.add(binding)
      return () => {
        for (const binding of bindings) retained.delete(binding)
        return refresh()
      }
    },
    rootsOf,
    roomOf: (binding) => ({
      ...whereaboutsOf(binding),
      diffs: settings().maxEntries,
      maxTokens: settings().maxTokens,
    }),
    changed,
    hotkeyPressed,
  }
}
