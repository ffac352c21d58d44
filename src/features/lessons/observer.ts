import { isBusy } from '../../core/database.ts'
import { realPath } from '../../core/paths.ts'
import { keepRecent } from '../../core/recent.ts'
import { createQueue } from '../../core/scope.ts'
import { edgesOf } from '../../core/shell/output.ts'
import { withWorkspacePaths, type AgentEvent, type SessionInfo, type ToolResult } from '../../host/index.ts'
import { attemptOf } from './attempts.ts'
import type { Book } from './book.ts'
import { learn, type Trouble } from './learning.ts'
import { createMask, type Mask } from './masking.ts'
import type { Showings } from './showings.ts'

const SESSIONS_KEPT = 200
const JOBS_KEPT = 20

type Called = AgentEvent & { type: 'tool-called' }

interface Followed {
  project: string
  mask: Mask
  running: Map<string, Called>
  /** Commands that outlasted their time and went on as jobs, with their output so far. */
  jobs: Map<string, { call: Called; output: string }>
  trouble: Trouble
}

interface ObserverOptions {
  book: Book
  showings: Showings
  dshHome: string
  isClosed: () => boolean
  onChange: () => void
}

export interface Observer {
  hear: (session: SessionInfo, event: AgentEvent) => Promise<void> | undefined
  /** Resolves once all that was heard until now is in the book. */
  caughtUp: () => Promise<void>
}

export const projectOf = ({ workspace }: SessionInfo): string | undefined => workspace && realPath(workspace)

/** The call that has ended with `result`, and how. A job ends when the agent reads that it has. */
function endedCall({ jobs }: Followed, call: Called, result: ToolResult): [Called, ToolResult] | undefined {
  const { action } = call
  if (result.job && action.kind === 'shell' && !action.background) {
    keepRecent(jobs, result.job, { call, output: edgesOf(result.text) }, JOBS_KEPT)
    return undefined
  }
  const id = (action.kind === 'chore' && action.job) || ''
  const job = jobs.get(id)
  if (!job) return [call, result]
  job.output = edgesOf(job.output + result.text)
  if (!result.jobEnd) return undefined
  jobs.delete(id)
  return [job.call, { ...result.jobEnd, text: job.output }]
}

/** Pairs every session's calls with their results, and learns from them in order. */
export function createObserver({ book, showings, dshHome, isClosed, onChange }: ObserverOptions): Observer {
  const sessions = new Map<string, Followed>()
  const inTurn = createQueue()

  function follow(id: string, workspace: string): Followed {
    const followed = sessions.get(id) ?? {
      project: realPath(workspace),
      mask: createMask(workspace, dshHome),
      running: new Map(),
      jobs: new Map(),
      trouble: new Map(),
    }
    keepRecent(sessions, id, followed, SESSIONS_KEPT)
    return followed
  }

  async function study(
    id: string,
    { project, mask, trouble }: Followed,
    call: Called,
    result: ToolResult,
  ): Promise<void> {
    const mayHaveFailed = result.failed || (call.action.kind === 'shell' && call.action.command.includes('|'))
    if (isClosed() || (!mayHaveFailed && book.of(project).length === 0)) return
    const attempt = await attemptOf(call.action, call.fingerprint, mask)
    if (!attempt || isClosed()) return
    try {
      const { hasChanged, failedAs } = learn(book, project, trouble, attempt, result)
      if (failedAs !== undefined) showings.noteFailure(id, failedAs)
      if (hasChanged) onChange()
    } catch (error) {
      // Another host is writing. One call unlearned is better than a feature that stops.
      if (!isBusy(error)) throw error
    }
  }

  return {
    caughtUp: () => inTurn(() => {}),
    hear({ id, workspace }, heard) {
      if (workspace === undefined) return undefined
      const event = withWorkspacePaths(heard, workspace)
      if (event.type === 'tool-called') follow(id, workspace).running.set(event.callId, event)
      if (event.type === 'turn-ended') sessions.get(id)?.running.clear()
      if (event.type !== 'tool-finished') return undefined
      const followed = follow(id, workspace)
      const call = followed.running.get(event.callId)
      followed.running.delete(event.callId)
      const ended = call && endedCall(followed, call, event)
      return ended && inTurn(() => study(id, followed, ...ended))
    },
  }
}
