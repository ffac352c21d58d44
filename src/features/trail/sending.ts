import { Refusal } from '../../core/runtime/errors.ts'
import type { SendNow } from '../../host/index.ts'
import type { FeatureContext } from '../feature.ts'
import { boundByLastUse } from './bindings.ts'
import type { TrailConnection } from './connection.ts'
import type { FlushResult } from './contract.ts'
import type { Backlog } from './protocol.ts'
import type { TrailSettings } from './settings.ts'

/** dsh logs a turn's end a moment before its agent is idle. */
const AFTER_TURN_MS = 100

type How = Parameters<SendNow>[1]

/** Sends what is waiting without a prompt: to one session, or to the last used of those that have any. */
export type Flush = (session: string | undefined, wake?: boolean) => Promise<FlushResult>

/** A bound session that dsh can no longer open is passed over. */
async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work
  } catch (error) {
    if (error instanceof Refusal) return undefined
    throw error
  }
}

/** Wires the hotkey and the early triggers, and returns the action that the command and the route share. */
export function startSending(
  context: FeatureContext<TrailSettings>,
  connection: TrailConnection,
  sendNow: SendNow,
): Flush {
  const { scope, host, store, settings, services } = context
  /** What was asked of sessions that were busy. */
  const afterTurn = new Map<string, How>()
  let cancelTimeout: (() => void) | undefined

  function reachableSessions(): string[] {
    const archived = host.sessions.archived()
    return boundByLastUse(store).filter((id) => !host.sessions.isOwnedElsewhere(id) && !archived.has(id))
  }

  async function sendTo(session: string, how: How): Promise<FlushResult> {
    if (host.sessions.archived().has(session)) return { session, result: 'nothing' }
    const outcome = await sendNow(session, how)
    const isLater = outcome === 'later' && (await connection.call('backlog', session, true))?.count
    if (isLater) afterTurn.set(session, afterTurn.get(session) === 'wake' ? 'wake' : how)
    return {
      session,
      result: outcome === 'sent' ? (how === 'wake' ? 'woken' : 'appended') : isLater ? 'later' : 'nothing',
    }
  }

  const flush: Flush = async (session, wake = settings().hotkeyWake) => {
    const how = wake ? 'wake' : 'append'
    if (session !== undefined) return sendTo(session, how)
    for (const each of reachableSessions()) {
      const sent = (await connection.call('backlog', each, true))?.count
        ? await unlessGone(sendTo(each, how))
        : undefined
      if (sent && sent.result !== 'nothing') return sent
    }
    return { result: 'nothing' }
  }

  async function appendWhere(isDue: (backlog: Backlog) => boolean): Promise<void> {
    for (const session of settings().paused ? [] : reachableSessions()) {
      const backlog = await connection.call('backlog', session, false)
      if (backlog?.count && isDue(backlog) && !scope.closed) await unlessGone(sendNow(session, 'append'))
    }
  }

  async function checkTriggers(): Promise<void> {
    const { flushWhenFull, flushIdleSec, maxEntries } = settings()
    if (!flushWhenFull && flushIdleSec === 0) return
    let soonest = Infinity
    await appendWhere(({ count, since }) => {
      const left = flushIdleSec > 0 ? since + flushIdleSec * 1000 - Date.now() : Infinity
      if (left > 0) soonest = Math.min(soonest, left)
      return left <= 0 || (flushWhenFull && count >= maxEntries)
    })
    cancelTimeout?.()
    if (soonest < Infinity) cancelTimeout = scope.after(soonest, checkTriggers)
  }

  connection.hotkeyPressed.listen(scope, () => flush(undefined))
  connection.changed.listen(scope, checkTriggers)
  services.presence.returned.listen(scope, () => settings().flushOnDshFocus && appendWhere(() => true))
  host.onEvent(({ id }, event) => {
    if (event.type !== 'turn-ended') return
    const how = afterTurn.get(id)
    afterTurn.delete(id)
    // Someone who has just pressed Stop does not want another turn.
    scope.after(AFTER_TURN_MS, () =>
      how && event.outcome === 'done' ? unlessGone(sendTo(id, how)) : checkTriggers(),
    )
  })
  return flush
}
