// Watches files, says who changed them and compares versions, on a thread of its own.

import type { Call, Methods } from '../../core/ipc/rpc.ts'
import { startThread } from '../../core/ipc/thread.ts'
import { createScope, type Scope } from '../../core/runtime/scope.ts'
import type { Lease } from '../../core/storage/lease.ts'
import { realPath } from '../../core/storage/paths.ts'
import type { Host, HostUser } from '../../host/index.ts'
import type { Documents } from '../documents/index.ts'
import type { DesktopPresence, Presence, PresenceSample } from '../presence/index.ts'
import { sharedService, type ServiceUser } from '../shared.ts'
import type { ThreadData, WorkspaceParent, WorkspaceThread } from './protocol.ts'

/** The lower its limit, the sooner a heap is collected instead of grown. */
const LIMITS = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 4 }

export interface WorkspaceUser extends ServiceUser {
  /** The name of the feature's consumer in the thread. */
  consumer: string
  /** Whether its consumer calls `watch`. */
  hasBaselines: boolean
  onChanged: () => unknown
}

/** Resolves to the way to call the user's consumer, until its scope closes. */
export type UseWorkspace = <Api extends Methods<Api>>(user: WorkspaceUser) => Promise<Call<Api>>

interface WorkspaceOptions {
  data: ThreadData
  lease: Lease
  presence: Presence
  useDocuments: (user: ServiceUser) => Documents
  connectHost: (user: HostUser) => Promise<Host>
}

/** Tells the thread what the agents do, so that it can tell their changes from others'. */
function followAgents(host: Host, call: Call<WorkspaceThread>): void {
  const { topOf } = host.sessions
  host.onFileTool({
    started: (callId, paths, isSilent) => call('writeStarted', callId, paths, isSilent),
    finished: (callId, session, writes) => call('writeFinished', callId, topOf(session), writes),
  })
  host.onShell({
    started: (id, session, command) => call('commandStarted', id, topOf(session), command, Date.now()),
    finished: (id) => call('commandFinished', id),
  })
}

/** dsh opens a terminal in the folder that its session works in. */
async function withTerminalFolder(
  host: Host,
  sample: PresenceSample | undefined,
): Promise<PresenceSample | undefined> {
  if (sample?.terminalSession)
    for await (const folder of host.sessions.foldersOf(sample.terminalSession))
      return { ...sample, terminalFolder: realPath(folder) }
  return sample
}

export function createWorkspace({
  data,
  lease,
  presence,
  useDocuments,
  connectHost,
}: WorkspaceOptions): UseWorkspace {
  const users = new Map<string, WorkspaceUser>()
  let sample: WorkspaceParent['sample'] | undefined

  const joinThread = sharedService(({ scope, degrade }) => {
    const { read, compareContents, compareFiles } = useDocuments({ scope, degrade })
    const offers: WorkspaceParent = {
      changed: (consumer) => users.get(consumer)?.onChanged(),
      problem: (cause, reason, consumer) => {
        for (const [name, user] of users)
          if (consumer ? name === consumer : user.hasBaselines) user.degrade(cause, reason)
      },
      sample: async () => sample?.(),
      readDocument: read,
      compareContents,
      compareFiles,
    }
    return startThread<WorkspaceThread>(scope, new URL('workspace-thread.js', import.meta.url), {
      data,
      limits: LIMITS,
      offers,
    })
  })

  /** What the scanners need besides the thread: the lease, who is at the keyboard, and what the agents do. */
  const joinScanning = sharedService(async ({ scope, degrade }) => {
    let desk: { scope: Scope; desktop: DesktopPresence } | undefined
    const call = joinThread({ scope, degrade })
    const host = await connectHost({ name: 'workspace', scope, degrade })
    sample = async () => withTerminalFolder(host, await desk?.desktop.sample())
    scope.defer(() => desk?.scope.close())
    lease.want(scope, (otherHost) => {
      void desk?.scope.close()
      const own = otherHost === undefined && createScope(scope.fail)
      desk = own ? { scope: own, desktop: presence.useDesktop(own) } : undefined
      scope.run(() => call('setLeaseHeld', otherHost === undefined))
    })
    followAgents(host, call)
    return call
  })

  return async <Api extends Methods<Api>>(user: WorkspaceUser) => {
    const { scope, consumer, degrade } = user
    const causes = new Set<string>()
    users.set(consumer, { ...user, degrade: (cause, reason) => (causes.add(cause), degrade(cause, reason)) })
    scope.defer(() => {
      users.delete(consumer)
      for (const cause of causes) degrade(cause, undefined)
    })
    const call = user.hasBaselines ? await joinScanning(user) : joinThread(user)
    // Not waited for: a busy thread must not keep a feature from stopping.
    scope.defer(() => void call('leave', consumer).catch(scope.fail))
    return ((method, ...args) =>
      scope.closed ? Promise.resolve(undefined) : call('ask', consumer, method, args)) as Call<Api>
  }
}
