// The workspace thread: it records what changes on disk and what the agents do, and hands each change to the consumers.

import type { Call } from '../../core/ipc/rpc.ts'
import { createScope, type Scope } from '../../core/runtime/scope.ts'
import { createSignal } from '../../core/runtime/signal.ts'
import type { Database } from '../../core/storage/database.ts'
import { instancesIn } from '../../core/storage/instances.ts'
import { realPath } from '../../core/storage/paths.ts'
import type { Localized } from '../../core/text/language.ts'
import { createCommands } from './authorship/commands.ts'
import type { Consumer, WorkspaceListener } from './consumer.ts'
import { createComparer } from './diff/compare.ts'
import { fileComparer } from './diff/files.ts'
import { recordFindings, verdictOnGit } from './findings.ts'
import { followGit } from './git/index.ts'
import type { ThreadData, WorkspaceParent, WorkspaceThread } from './protocol.ts'
import { createRecorder } from './store/record.ts'
import { openWorkspaceDatabase, shrink } from './store/tables.ts'
import { recordAgentWrite, recordBeforeWrite } from './watch/agent-writes.ts'
import { CHECK_EVERY_MS } from './watch/coverage.ts'
import { createMuting } from './watch/muting.ts'
import { createWatchRequests } from './watch/requests.ts'
import { createRoots } from './watch/roots.ts'

const TIDY_EVERY_MS = 30_000
/** Longer than a consumer needs to let go of what it had in a root. */
const AFTER_ROOT_GONE_MS = 200
const OTHER_HOST_POLL_MS = 2000

type Methods = Partial<Record<string, (...args: unknown[]) => unknown>>

const damaged = (keptAs: string): Localized => ({
  en: `The baselines were damaged and are being taken anew. The old file is kept as ${keptAs}.`,
  zh: `基线数据已损坏，正在重新建立。原文件保留为 ${keptAs}。`,
})

/** SQLite counts the commits of other connections, which here are another host's. */
function onOtherHostsWrite(scope: Scope, database: Database, listener: () => void): void {
  const read = (): unknown => database.get<{ data_version: number }>('PRAGMA data_version')?.data_version
  let version = read()
  scope.every(OTHER_HOST_POLL_MS, () => {
    if (version !== (version = read())) listener()
  })
}

export function startEngine(
  scope: Scope,
  { dataDir, instance }: ThreadData,
  parent: Call<WorkspaceParent>,
  consumers: Record<string, Consumer>,
): WorkspaceThread {
  const database = openWorkspaceDatabase(
    dataDir,
    scope.guard((keptAs) => parent('problem', 'damaged', damaged(keptAs))),
  )
  scope.defer(() => database.close())
  for (const [name, { migrations }] of Object.entries(consumers))
    database.migrate(`consumer ${name}`, migrations)

  const listeners = new Set<WorkspaceListener>()
  const progressed = createSignal()
  const recorder = createRecorder(database, (change) => listeners.forEach(({ onChange }) => onChange(change)))
  const { baselines, texts } = recorder
  const compare = createComparer(texts, {
    compareAside: async (...args) => (await parent('compareContents', ...args)) ?? { omission: 'unreadable' },
    onLate: scope.guard(progressed.emit),
  })
  const roots = createRoots(database, baselines)
  const instances = instancesIn(dataDir, instance)
  const commands = createCommands(database, instances)
  /** The paths that file tools are writing, by call. */
  const held = new Map<string, string[]>()
  const running = new Map<string, { scope: Scope; methods: Methods }>()

  const git = followGit(database, {
    onOperation(operation) {
      listeners.forEach(({ onOperation }) => onOperation(operation, verdictOnGit(commands, operation)))
      scope.after(0, progressed.emit)
    },
    onNewState: (repository) => requests.reloadRules(repository),
  })
  const muting = createMuting(database, (path, isMuted) => {
    listeners.forEach(({ onOutput }) => onOutput(path, isMuted))
    scope.after(0, () => (isMuted || scan(path), progressed.emit()))
  })
  const record = recordFindings({
    database,
    recorder,
    commands,
    git,
    muting,
    rootOf: (path) => requests.rootOf(path),
  })
  const requests = createWatchRequests(scope, {
    dataDir,
    roots,
    parent,
    baselines,
    git,
    isHeld: (path) => held.size > 0 && [...held.values()].some((targets) => targets.includes(path)),
    isMuted: muting.isMuted,
    record: (findings) => record(findings) && progressed.emit(),
    onPhase: progressed.emit,
    onRootGone: () => scope.after(AFTER_ROOT_GONE_MS, reclaimRoom),
  })
  const isWatched = (path: string): boolean => requests.rootOf(path)?.rules.isSkipped(path, false) === false
  const scan = (path: string): void => requests.rootOf(path)?.scanner?.scan([path])

  function reclaimRoom(): void {
    texts.sweep(Object.values(consumers).flatMap(({ textsInUse = [] }) => textsInUse))
    shrink(database)
  }

  function startConsumer(name: string): Methods {
    const own = createScope(scope.fail)
    const methods = consumers[name]?.start({
      scope: own,
      dataDir,
      database,
      texts,
      compare,
      instances,
      compareFiles: fileComparer(parent),
      writeFor(session, path, write) {
        const isScanned = isWatched(path) && requests.scanners() !== undefined
        if (isScanned) recordBeforeWrite(recorder, path)
        write()
        if (!isScanned) return
        recordAgentWrite(recorder, { path }, session)
        progressed.emit()
      },
      muting,
      hasChildren: baselines.hasChildren,
      watch(request) {
        requests.set(name, request)
        // The thread is about to end.
        if (request.roots.length === 0) reclaimRoom()
      },
      scanners: requests.scanners,
      hasBaselines: (paths) =>
        paths.every(roots.hasBaselines) &&
        (requests.scanners(paths) ?? []).every(({ phase }) => phase() === 'ready'),
      listen(listener) {
        listeners.add(listener)
        own.defer(() => listeners.delete(listener))
      },
      onProgress: (listener) => progressed.listen(own, listener),
      announce: () => parent('changed', name),
      degrade: (cause, reason) => parent('problem', cause, reason, name),
    }) as Methods
    running.set(name, { scope: own, methods })
    return methods
  }

  async function leave(name: string): Promise<void> {
    const consumer = running.get(name)
    running.delete(name)
    requests.set(name, undefined)
    await consumer?.scope.close()
  }

  commands.tidy()
  scope.every(TIDY_EVERY_MS, () => (commands.tidy(), git.tidy(), reclaimRoom()))
  scope.every(CHECK_EVERY_MS, () => requests.scanners() && muting.due().forEach(scan))
  onOtherHostsWrite(scope, database, progressed.emit)
  scope.defer(() => Promise.all([...running.values()].map((consumer) => consumer.scope.close())))

  return {
    leave,
    setLeaseHeld: requests.setLeaseHeld,
    ask: (name, method, args) => (running.get(name)?.methods ?? startConsumer(name))[method]?.(...args),
    writeStarted(callId, paths, isSilent) {
      const targets = paths.map(realPath)
      held.set(callId, targets)
      for (const path of isSilent ? targets.filter(isWatched) : []) recordBeforeWrite(recorder, path)
    },
    writeFinished(callId, session, writes) {
      for (const write of writes) {
        const path = realPath(write.path)
        if (isWatched(path)) recordAgentWrite(recorder, { ...write, path }, session)
      }
      for (const path of held.get(callId) ?? []) requests.rootOf(path)?.scanner?.touch(path)
      held.delete(callId)
      progressed.emit()
    },
    commandStarted: commands.start,
    async commandFinished(id) {
      // Its last events are read first, so that they fall inside its time.
      await Promise.all(requests.scanners()?.map(({ hurry }) => hurry()) ?? [])
      if (!scope.closed) commands.finish(id, Date.now())
    },
  }
}
