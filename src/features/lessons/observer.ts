import { keepRecent } from '../../core/runtime/lru.ts'
import { createQueue } from '../../core/runtime/scope.ts'
import { edgesOf } from '../../core/shell/output.ts'
import { isBusy } from '../../core/storage/database.ts'
import { realPath } from '../../core/storage/paths.ts'
import {
  withWorkspacePaths,
  type AgentEvent,
  type SessionFacts,
  type SessionInfo,
  type ToolResult,
} from '../../host/index.ts'
import { attemptOf } from './attempts.ts'
import type { Deliveries } from './deliveries.ts'
import { learn, type Learner } from './learning.ts'
import { createMask, type Mask } from './masking.ts'
import type { LessonStore } from './store.ts'

const SESSIONS_KEPT = 200
const JOBS_KEPT = 20

type Called = AgentEvent & { type: 'tool-called' }

interface Followed extends Learner {
  mask: Mask
  running: Map<string, Called>
  /** Commands that outlasted their time and went on as jobs, with their output so far. */
  jobs: Map<string, { call: Called; output: string }>
}

interface ObserverOptions {
  lessonStore: LessonStore
  deliveries: Deliveries
  dshHome: string
  isClosed: () => boolean
  onChange: () => void
}

export interface Observer {
  onEvent: (session: SessionInfo, event: AgentEvent) => Promise<void> | undefined
  /** Resolves once every event until now has been learned from. */
  caughtUp: () => Promise<void>
  isCaughtUp: () => boolean
}

export const projectOf = ({ workspace }: SessionFacts): string | undefined => workspace && realPath(workspace)

/** The call that has ended with `result`, and how. A job ends when the agent reads that it has. */
function endedCall({ jobs }: Followed, call: Called, result: ToolResult): [Called, ToolResult] | undefined {
  const { action } = call
  if (result.job && action.kind === 'shell' && !action.background) {
    keepRecent(jobs, result.job, { call, output: edgesOf(result.text) }, JOBS_KEPT)
    return undefined
  }
  const id = (action.kind === 'builtin' && action.job) || ''
  const job = jobs.get(id)
  if (!job) return [call, result]
  job.output = edgesOf(job.output + result.text)
  if (!result.jobEnd) return undefined
  jobs.delete(id)
  return [job.call, { ...result.jobEnd, text: job.output }]
}

/** Pairs every session's calls with their results, and learns from them in order. */
export function createObserver({
  lessonStore,
  deliveries,
  dshHome,
  isClosed,
  onChange,
}: ObserverOptions): Observer {
  const sessions = new Map<string, Followed>()
  const inTurn = createQueue()
  let unstudied = 0

  function follow(id: string, workspace: string): Followed {
    const followed = sessions.get(id) ?? {
      project: realPath(workspace),
      mask: createMask(workspace, dshHome),
      running: new Map(),
      jobs: new Map(),
      recentFailures: new Map(),
      hasEdited: false,
    }
    keepRecent(sessions, id, followed, SESSIONS_KEPT)
    return followed
  }

  async function study(id: string, followed: Followed, call: Called, result: ToolResult): Promise<void> {
    const [{ project, mask, recentFailures }, { action }] = [followed, call]
    followed.hasEdited ||= !result.failed && (action.kind === 'edit' || action.kind === 'write')
    const mayHaveFailed = result.failed || (action.kind === 'shell' && /[|;\n]/.test(action.command))
    if (isClosed() || (!mayHaveFailed && recentFailures.size + lessonStore.of(project).length === 0)) return
    const attempt = await attemptOf(call.action, call.fingerprint, mask)
    if (!attempt || isClosed()) return
    try {
      const { hasChanged, failedAs } = learn(lessonStore, followed, attempt, result)
      const known = failedAs && lessonStore.servingIn(project).find(({ key }) => key === failedAs)
      if (known) deliveries.noteFailure(id, known.id)
      if (hasChanged) onChange()
    } catch (error) {
      // Another host is writing. One call unlearned is better than a feature that stops.
      if (!isBusy(error)) throw error
    }
  }

  return {
    caughtUp: () => inTurn(() => {}),
    isCaughtUp: () => unstudied === 0,
    onEvent({ id, workspace }, heard) {
      if (workspace === undefined) return undefined
      const event = withWorkspacePaths(heard, workspace)
      if (event.type === 'tool-called') follow(id, workspace).running.set(event.callId, event)
      if (event.type === 'turn-ended') sessions.get(id)?.running.clear()
      if (event.type !== 'tool-finished') return undefined
      const followed = follow(id, workspace)
      const call = followed.running.get(event.callId)
      followed.running.delete(event.callId)
      const ended = call && endedCall(followed, call, event)
      if (!ended) return undefined
      unstudied++
      return inTurn(() => study(id, followed, ...ended)).finally(() => unstudied--)
    },
  }
}
