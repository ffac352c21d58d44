import { keepRecent } from '../../core/runtime/lru.ts'
import { withWorkspacePaths, type AgentEvent, type Host } from '../../host/index.ts'
import { hearJob, STOPPED } from './calls.ts'
import { fold, taskIn } from './fold.ts'
import type { Turn } from './turn.ts'

/** Beyond this, the session that was touched longest ago is forgotten, and rebuilt from its log if needed. */
const SESSIONS_KEPT = 200
/** Output after a longer pause is news, since the page may be warning of silence. */
const PAUSE_MS = 4000

const MOSTLY_UNSEEN = new Set<AgentEvent['type']>(['output', 'drafting', 'step-started'])

export interface Tracker {
  /** A session's latest task, from its log if need be. */
  turnOf: (sessionId: string) => Promise<Turn | undefined>
  /** The turns of the subagents that are working for it, or have during that task. */
  subagentsOf: (sessionId: string) => Turn[]
}

/** dsh's jobs end with it, and no log says so. */
const withoutLostJobs = (turn: Turn): Turn =>
  turn.jobs
    .flatMap(
      ({ job, ending, startedAt }) =>
        (ending === 'background' && startedAt < performance.timeOrigin && job) || [],
    )
    .reduce((now, job) => hearJob(now, job, STOPPED, turn.ended?.at ?? turn.heardAt), turn)

function replay(events: AgentEvent[], workspace: string | undefined): Turn | undefined {
  const turn = events.map((event) => withWorkspacePaths(event, workspace)).reduce(fold, undefined)
  return turn && withoutLostJobs(turn)
}

/** A model streams hundreds of pieces a second, and few of them change the panel. */
function looksTheSame(before: Turn | undefined, after: Turn | undefined, { type, at }: AgentEvent): boolean {
  if (!before || !after || !MOSTLY_UNSEEN.has(type)) return before === after
  const isSteady =
    before.opening === after.opening &&
    before.output === after.output &&
    before.intent === after.intent &&
    before.retry === after.retry
  return isSteady && at - before.heardAt < PAUSE_MS
}

export function trackTurns(
  host: Host,
  onChange: (sessionId: string) => void,
  hasPage: () => boolean,
): Tracker {
  const sessions = new Map<string, { turn: Turn | undefined; worksFor: string | undefined }>()

  function keep(id: string, turn: Turn | undefined, worksFor?: string): void {
    keepRecent(sessions, id, { turn, worksFor }, SESSIONS_KEPT)
  }

  host.onEvent((session, event) => {
    const { id, workspace } = session
    const before = sessions.get(id)?.turn
    // First seen in the middle of a turn, as when the feature has just been switched on.
    const isMidTurn = !sessions.has(id) && event.type !== 'turn-started'
    const after = isMidTurn
      ? replay(host.sessions.liveHistory(id) ?? [], workspace)
      : fold(before, withWorkspacePaths(event, workspace))
    const worksFor = session.subagentOf === undefined ? undefined : host.sessions.topOf(session)
    keep(id, after, worksFor)
    if (looksTheSame(before, after, event)) return
    onChange(id)
    if (worksFor !== undefined) onChange(worksFor)
  })

  return {
    async turnOf(id) {
      const history = !sessions.has(id) && (await host.sessions.history(id, { mayBeOpening: hasPage() }))
      const info = history && (await host.sessions.info(id))
      // Events may have come while the log was being read, and those are newer.
      if (history && !sessions.has(id)) keep(id, replay(history, info ? info.workspace : undefined))
      return taskIn(sessions.get(id)?.turn)
    },
    subagentsOf(id) {
      const since = taskIn(sessions.get(id)?.turn)?.startedAt ?? Infinity
      return [...sessions.values()]
        .flatMap(({ turn, worksFor }) =>
          worksFor === id && turn && (turn.ended?.at ?? Infinity) >= since ? [turn] : [],
        )
        .sort((left, right) => left.startedAt - right.startedAt)
    },
  }
}
