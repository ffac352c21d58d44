// Sessions that are not in memory. `readSession` copies a whole log three times on dsh's thread, so it is the last resort.

import { setTimeout as sleep } from 'node:timers/promises'
import { string } from './coerce.ts'
import type { DshContext, DshEvent, DshHeader } from './dsh.ts'

const OPENING_MAX_MS = 2000
const OPENING_POLL_MS = 50

/** dsh throws for an unknown session and for an unreadable one. Neither is our failure. */
async function unlessThrown<Result>(ask: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await ask()
  } catch {
    return undefined
  }
}

/** It reads the first line of that log, or on rc.8 of every log. */
export const storedHeader = (ctx: DshContext, id: string): Promise<DshHeader | undefined> =>
  unlessThrown(async () => {
    const persistence = ctx.get('sessionPersistence')
    if (persistence?.stat) return (await persistence.stat(id))?.header
    return (await ctx.get('sessionQuery')?.listSessions?.())?.find(({ header }) => header.id === id)?.header
  })

/** dsh's own copy of the log, which it keeps for a page that opens the session. It must not be changed. */
export const storedLog = (ctx: DshContext, id: string): Promise<readonly DshEvent[] | undefined> =>
  unlessThrown(async () => {
    const query = ctx.get('sessionQuery')
    const observed = await query?.observeSession?.(id, { projectionMode: 'none' })
    const events = observed?.events
    observed?.[Symbol.dispose]()
    return (
      events ?? (await (ctx.get('sessionPersistence')?.inspect?.(id) ?? query?.readSession?.(id)))?.events
    )
  })

/** Asked twice at once, 0.2 reads a log twice. It brings a session that a page opens into memory, so that can be waited for. */
export async function untilOpened(ctx: DshContext, id: string): Promise<void> {
  if (!ctx.get('sessionQuery')?.observeSession) return
  const deadline = Date.now() + OPENING_MAX_MS
  while (!ctx.get('sessions')?.get(id) && Date.now() < deadline) await sleep(OPENING_POLL_MS)
}

/** What dsh noted of a session at its last checkpoint, as for its sidebar. Empty when it noted nothing. */
export async function notedValue(
  ctx: DshContext,
  header: DshHeader,
  key: 'title' | 'workingDirectory',
): Promise<string> {
  return string(
    await unlessThrown(() => ctx.get('sessionProjectionCache')?.cachedSnapshot?.(header)?.values[key]),
  )
}

export const titleInLog = (ctx: DshContext, id: string): Promise<string | undefined> =>
  unlessThrown(async () => (await ctx.get('sessionQuery')?.readTitle?.(id))?.title)
