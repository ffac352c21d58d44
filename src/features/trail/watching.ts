import { join } from 'node:path'
import type { Words } from '../../core/language.ts'
import type { Call } from '../../core/rpc.ts'
import { createQueue, createScope, type Scope } from '../../core/scope.ts'
import { createSignal, type Signal } from '../../core/signal.ts'
import { startThread } from '../../core/thread.ts'
import type { FeatureContext } from '../feature.ts'
import { allBindings, type StoredBinding } from './bindings.ts'
import { createDocumentReader } from './documents/reader.ts'
import { expandPath, realPath } from '../../core/paths.ts'
import { startPresence, type Presence } from './presence.ts'
import type { TrailParent, TrailThread, WatchPlan } from './protocol.ts'
import type { TrailSettings } from './settings.ts'

/** Set while the trail is off, so that it does not catch up on that time later. */
export const WAS_OFF = 'trail.wasOff'
/** Another host on this home may bind a session. */
const BINDINGS_POLL_MS = 2000

/** The trail's thread and helpers, which run only while a session is bound. */
export interface Watching {
  /** Resolves to undefined while no session is bound. */
  call: Call<TrailThread>
  /** Brings them in line with the bindings and the settings. */
  refresh: () => Promise<void>
  rootsOf: (binding: StoredBinding) => string[]
  changed: Signal
  hotkeyPressed: Signal
}

interface Running {
  scope: Scope
  call: Call<TrailThread>
  /** Set while this host holds the lease. */
  desk?: { scope: Scope; presence: Presence } | undefined
}

const leaseProblem = (pid: number): Words => ({
  en: `Another dsh on this home (process ${pid}) watches the files and holds the hotkey. Its findings reach this one's sessions too.`,
  zh: `同一数据目录下的另一个 dsh（进程 ${pid}）正在监视文件并持有快捷键，它发现的改动同样会送达这里的会话。`,
})

export function createWatching(context: FeatureContext<TrailSettings>): Watching {
  const { scope, store, lease, dataDir, settings, degrade } = context
  const [changed, hotkeyPressed] = [createSignal(), createSignal()]
  const inTurn = createQueue()
  let running: Running | undefined
  let followed = '[]'
  scope.defer(() => running?.scope.close())

  const located = (typed: string): string => realPath(expandPath(typed))
  const rootsOf = ({ workspace }: StoredBinding): string[] => [
    ...new Set([...(workspace ? [workspace] : []), ...settings().dirs.map(located)]),
  ]

  function start(): Running {
    const own = createScope(scope.fail)
    const causes = new Set<string>()
    own.defer(() => causes.forEach((cause) => degrade(cause, undefined)))
    const offers: TrailParent = {
      changed: changed.emit,
      problem(cause, reason) {
        causes.add(cause)
        degrade(cause, reason)
      },
      witness: async () => started.desk?.presence.witness(),
      readDocument: createDocumentReader(own, (reason) => offers.problem('documents', reason)),
    }
    const limits = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 4 }
    const started: Running = {
      scope: own,
      call: startThread(own, new URL('trail-thread.js', import.meta.url), { data: dataDir, limits, offers }),
    }
    own.defer(() => started.desk?.scope.close())
    lease.want(own, (otherHost) => {
      offers.problem('lease', otherHost === undefined ? undefined : leaseProblem(otherHost))
      void started.desk?.scope.close()
      const deskScope = otherHost === undefined && createScope(own.fail)
      started.desk = deskScope
        ? { scope: deskScope, presence: startPresence(deskScope, context, hotkeyPressed.emit) }
        : undefined
      scope.run(refresh)
    })
    return started
  }

  function planFor(stored: StoredBinding[], watch: boolean): WatchPlan {
    const { ignore, humanWindowSec, logDir } = settings()
    return {
      bindings: stored.map((each) => ({ session: each.session, since: each.since, roots: rootsOf(each) })),
      ignore,
      humanWindowMs: humanWindowSec * 1000,
      logDir: located(logDir.trim() || join(dataDir, 'logs')),
      watch,
      fresh: store.recall(WAS_OFF) === true,
    }
  }

  async function follow(): Promise<void> {
    if (scope.closed) return
    const stored = allBindings(store)
    followed = JSON.stringify(stored)
    if (stored.length === 0 && !running) return
    running ??= start()
    const plan = planFor(stored, running.desk !== undefined)
    await Promise.all([running.call('follow', plan), running.desk?.presence.applyHotkey()])
    if (plan.fresh && !scope.closed) store.remember(WAS_OFF, false)
    changed.emit()
    if (stored.length > 0) return
    await running.scope.close()
    running = undefined
  }

  const refresh = (): Promise<void> => inTurn(follow)
  scope.every(BINDINGS_POLL_MS, () => JSON.stringify(allBindings(store)) !== followed && refresh())

  return {
    call: (method, ...args) => running?.call(method, ...args) ?? Promise.resolve(undefined),
    refresh,
    rootsOf,
    changed,
    hotkeyPressed,
  }
}
