import { dirname } from 'node:path'
import type { Database } from '../../../core/database.ts'
import type { Call } from '../../../core/rpc.ts'
import { createScope, type Scope } from '../../../core/scope.ts'
import { createCommands } from '../authorship/commands.ts'
import { judge } from '../authorship/verdict.ts'
import { journalFiles } from '../ledger/journal.ts'
import { createLedger, type Finding, type Judge, type Ledger } from '../ledger/ledger.ts'
import { realPath } from '../../../core/paths.ts'
import type { Binding, TrailParent, TrailThread, WatchPlan } from '../protocol.ts'
import { recordAgentWrite } from './agent-writes.ts'
import { createRoots } from './roots.ts'
import { createRules } from './rules.ts'
import { startWatcher, type Watcher } from './watcher.ts'

/** The journal hears of changes as a session does, one to which every agent is its own. */
export const JOURNAL = ''

const TIDY_EVERY_MS = 30_000

/** Everything that writes to the ledger: the watcher, and what the agents are known to do. */
export interface Recording {
  ledger: Ledger
  plan: () => WatchPlan
  /** Undefined while another host watches. */
  watcher: () => Watcher | undefined
  isReady: (session: string) => boolean
  methods: Pick<
    TrailThread,
    'follow' | 'hold' | 'release' | 'commandStarted' | 'commandFinished' | 'seen' | 'copyWaiting'
  >
}

interface RecordingOptions {
  database: Database
  dataDir: string
  parent: Call<TrailParent>
  onChange: () => void
}

const isOwnTo = (listener: string) => (actor: string) => listener === actor || listener === JOURNAL

export function startRecording(
  scope: Scope,
  { database, dataDir, parent, onChange }: RecordingOptions,
): Recording {
  let plan: WatchPlan = { bindings: [], ignore: [], humanWindowMs: 0, logDir: '', watch: false, fresh: false }
  let listeners: Binding[] = []
  let rules = createRules([], [], [])
  let watching: { key: string; scope: Scope; watcher: Watcher | undefined } | undefined
  const ledger = createLedger(database, () => listeners)
  const roots = createRoots(database, ledger.baselines)
  const commands = createCommands(database)
  const held = new Map<string, string[]>()
  scope.defer(() => watching?.scope.close())

  commands.tidy()
  scope.every(TIDY_EVERY_MS, () => {
    commands.tidy()
    ledger.texts.sweep()
  })

  const judgeFinding: Judge = ({ path, first, last, witnesses = [] }, effect) => {
    const { humanWindowMs } = plan
    const change = {
      path,
      root: rules.rootOf(path) ?? path,
      effect,
      first,
      last,
      witnesses,
      humanWindowMs,
      commands: commands.between(first, last),
      lingering: commands.lingeringAt(first),
    }
    return (session) => judge(change, isOwnTo(session))
  }

  function rewatch(paths: string[], key: string, ignoreChanged: boolean): void {
    void watching?.scope.close()
    for (const cause of ['coverage', 'missing']) scope.run(() => parent('problem', cause, undefined))
    if (plan.fresh) roots.set([], createRules([], [], []))
    rules = createRules(paths, plan.ignore, [
      realPath(dirname(dataDir)),
      realPath(dataDir),
      ...journalFiles(plan.logDir),
    ])
    roots.set(paths, rules)
    if (ignoreChanged) for (const root of paths) roots.adopt(root, Date.now())
    if (paths.length === 0) ledger.texts.sweep()

    const watchScope = createScope(scope.fail)
    const options = {
      paths,
      roots,
      rules,
      parent,
      baselines: ledger.baselines,
      isHeld: (path: string) => held.size > 0 && [...held.values()].some((targets) => targets.includes(path)),
      record(findings: Finding[]) {
        if (ledger.record(findings, judgeFinding)) onChange()
      },
      onPhase: onChange,
    }
    watching = { key, scope: watchScope, watcher: plan.watch ? startWatcher(watchScope, options) : undefined }
  }

  return {
    ledger,
    plan: () => plan,
    watcher: () => watching?.watcher,
    isReady(session) {
      const binding = plan.bindings.find((each) => each.session === session)
      if (!binding) return false
      return watching?.watcher
        ? watching.watcher.phase() === 'ready'
        : binding.roots.every(roots.hasBaselines)
    },
    methods: {
      follow(next) {
        const ignoreChanged =
          watching !== undefined && String([next.ignore, next.logDir]) !== String([plan.ignore, plan.logDir])
        plan = next
        const paths = [...new Set(plan.bindings.flatMap((binding) => binding.roots))].sort()
        listeners = paths.length > 0 ? [...plan.bindings, { session: JOURNAL, roots: paths, since: 0 }] : []
        ledger.waiting.keepOnly(listeners.map(({ session }) => session))
        const key = JSON.stringify([paths, plan.ignore, plan.logDir, plan.watch])
        if (key !== watching?.key) rewatch(paths, key, ignoreChanged)
      },
      hold: (callId, paths) => void held.set(callId, paths.map(realPath)),
      release(callId, session, writes) {
        for (const write of writes) {
          const path = realPath(write.path)
          if (!rules.isSkipped(path, false))
            recordAgentWrite(ledger, { ...write, path }, (listener) => isOwnTo(listener)(session))
        }
        for (const path of held.get(callId) ?? []) watching?.watcher?.touch(path)
        held.delete(callId)
        if (writes.length > 0) onChange()
      },
      commandStarted: commands.start,
      async commandFinished(id) {
        // Its last events are read first, so that they fall inside its time.
        await watching?.watcher?.hurry()
        if (!scope.closed) commands.finish(id, Date.now())
      },
      copyWaiting: ledger.waiting.copy,
      seen: (session, paths) => ledger.waiting.markSeen(session, paths.map(realPath)),
    },
  }
}
