// Follows the agents' turns and calls, and tells the thread of them.

import { keepRecent } from '../../core/runtime/lru.ts'
import { realPath } from '../../core/storage/paths.ts'
import {
  causeAfter,
  changingCalls,
  type AgentEvent,
  type SessionInfo,
  type TurnCause,
} from '../../host/index.ts'
import type { Context, ReviewConnection } from './connection.ts'
import type { TurnKey } from './protocol.ts'

const [SESSIONS_KEPT, EARLIER_KEPT] = [500, 50]

/** Changes are recorded under the first turn of their task, so that it is undone as a whole. */
interface Task {
  turn: number
  startedAt: number
}

export interface LiveTurn extends Task {
  /** The turn itself, which is the task unless it carries one on. */
  own: Task
  /** Until the model answers: the task before it, and why it runs. */
  opening?: { before: Task | undefined; cause: TurnCause | undefined } | undefined
  /** Its recording has failed, and is not tried again before the next turn. */
  hasFailed: boolean
  fileToolsOnly: boolean
  /** The turns just before it: the task of each, and when the turn began. */
  earlier: Task[]
}

export interface Turns {
  /** The latest that this host has seen of a session. */
  of: (session: string) => LiveTurn | undefined
  /** The session and its subagents, as far as they are in a turn. */
  runningFor: (session: string) => string[]
  isAnyRunning: () => boolean
  /** Resolves when all that has happened so far is recorded. */
  settled: () => Promise<unknown>
}

const rootsOf = ({ workspace, folder }: SessionInfo): string[] => [
  ...new Set([workspace ?? [], folder ?? []].flat().map(realPath)),
]

function nextTurn(last: LiveTurn | undefined, { turn, at }: AgentEvent): LiveTurn {
  const own = { turn, startedAt: at }
  const earlier = last
    ? [...last.earlier, { turn: last.turn, startedAt: last.own.startedAt }].slice(-EARLIER_KEPT)
    : []
  const opening = { before: last && { turn: last.turn, startedAt: last.startedAt }, cause: undefined }
  return { ...own, own, opening, earlier, hasFailed: false, fileToolsOnly: false }
}

/** Returns true once, when the turn is known to carry the task before it on. */
function hearOpening(live: LiveTurn, event: AgentEvent): boolean {
  const { opening, own } = live
  if (!opening) return false
  const cause = (opening.cause = causeAfter(opening.cause, event))
  Object.assign(live, (cause !== 'request' && cause !== 'other' && opening.before) || own)
  if (event.type !== 'reply' && event.type !== 'turn-ended') return false
  live.opening = undefined
  return cause === 'report' && live.turn !== own.turn
}

export function followTurns(
  { scope, host }: Context,
  { call }: ReviewConnection,
  onChange: (key: TurnKey, isPartial: boolean) => void,
  onCarriedOn: (key: TurnKey, laterTurn: number) => void,
): Turns {
  const [turns, running, owners] = [
    new Map<string, LiveTurn>(),
    new Map<string, string>(),
    new Map<string, string>(),
  ]
  const unsettled = new Set<Promise<void>>()

  /** A failure costs the record of the turn, never the turn. */
  async function record(session: string, work: (turn: LiveTurn) => Promise<unknown>): Promise<void> {
    const turn = turns.get(session)
    if (!turn || turn.hasFailed) return
    try {
      await work(turn)
    } catch {
      turn.hasFailed = true
      if (!scope.closed) onChange({ session, turn: turn.turn }, true)
    }
  }

  function recordChanges(session: string | undefined, work: () => Promise<unknown>): Promise<void> {
    const recording = record(session ?? '', async () => {
      await work()
      for (const key of (await call('takeChanged')) ?? [])
        onChange(key, turns.get(key.session)?.fileToolsOnly ?? false)
    }).finally(() => unsettled.delete(recording))
    unsettled.add(recording)
    return recording
  }

  host.onEvent((session, event) => {
    const { type, turn } = event
    if (type === 'output' || type === 'drafting') return undefined
    const top = host.sessions.topOf(session)
    if (top === session.id) {
      const last = turns.get(top)
      const live = last?.own.turn === turn ? last : nextTurn(last, event)
      keepRecent(turns, top, live, SESSIONS_KEPT)
      if (hearOpening(live, event)) onCarriedOn({ session: top, turn: live.turn }, turn)
    }
    if (type === 'turn-ended') {
      running.delete(session.id)
      return top === session.id && recordChanges(top, () => call('turnEnded', top))
    }
    if (type !== 'turn-started') return undefined
    running.set(session.id, top)
    return record(top, async (live) => {
      live.fileToolsOnly ||= ((await call('cover', rootsOf(session))) ?? []).length > 0
    })
  })

  // While the person types their first message, a large workspace has time for its first copy.
  host.onNewSession((session) => call('cover', rootsOf(session)).catch(() => {}))

  const isBusy = (id: string): boolean => host.sessions.busyMs(id) > 0

  host.use(
    changingCalls({
      started(id, caller, writer, releaseAt) {
        const session = host.sessions.topOf(caller)
        owners.set(id, session)
        return record(session, ({ turn, startedAt: turnStartedAt }) =>
          call('callStarted', {
            id,
            session,
            turn,
            turnStartedAt,
            writer,
            releaseAt,
            roots: rootsOf(caller),
          }),
        )
      },
      detached: (id) => recordChanges(owners.get(id), () => call('callDetached', id)),
      finished(id, hasFailed) {
        const [session, at] = [owners.get(id), Date.now()]
        owners.delete(id)
        return recordChanges(session, () => call('callFinished', id, hasFailed, at))
      },
    }),
  )

  return {
    of: (session) => turns.get(session),
    runningFor: (session) =>
      [...new Set([session, ...running.keys().filter((id) => running.get(id) === session)])].filter(isBusy),
    isAnyRunning: () => running.keys().some(isBusy),
    settled: () => Promise.all(unsettled),
  }
}
