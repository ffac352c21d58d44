// Two hosts that both write to one session corrupt its log, and waking a session is a write. So each records those that it has opened.

import { uptime } from 'node:os'
import { isBusy, isDiskFull, type Database } from '../core/database.ts'
import { Refusal } from '../core/errors.ts'
import { isProcessAlive } from '../core/process.ts'
import type { Scope } from '../core/scope.ts'
import type { Events } from './events.ts'
import type { DshContext } from './versions/dsh.ts'

export function recordHolding(ctx: DshContext, scope: Scope, events: Events, database: Database): void {
  function hold(session: string): void {
    try {
      database.run(
        'INSERT OR REPLACE INTO session_holders VALUES (?, ?, ?)',
        session,
        process.pid,
        Date.now(),
      )
    } catch (error) {
      // The next turn records it.
      if (!isBusy(error) && !isDiskFull(error)) throw error
    }
  }
  // Process ids from before the computer started mean nothing.
  scope.run(() => database.run('DELETE FROM session_holders WHERE since < ?', Date.now() - uptime() * 1000))
  // A process id is soon given to another program, so that of a host which has gone is kept negated.
  const release = (pid: number) => database.run('UPDATE session_holders SET pid = -pid WHERE pid = ?', pid)
  scope.defer(() => release(process.pid))
  scope.run(() => {
    for (const { pid } of database.all<{ pid: number }>(
      'SELECT DISTINCT pid FROM session_holders WHERE pid > 0',
    ))
      if (!isProcessAlive(pid)) release(pid)
  })
  ctx.on(
    'session/created',
    scope.guard(({ header }) => hold(header.id)),
  )
  events.listen(scope, ({ id }, { type }) => type === 'turn-started' && hold(id))
}

/** `isInMemory`: our copy of the session is then out of date, even if the other host has gone. */
export function refuseIfHeldElsewhere(database: Database, session: string, isInMemory: boolean): void {
  const pid = database.get<{ pid: number }>('SELECT pid FROM session_holders WHERE session = ?', session)?.pid
  if (pid === undefined || Math.abs(pid) === process.pid) return
  if (pid > 0 && isProcessAlive(pid))
    throw new Refusal(
      {
        en: `Another dsh (process ${pid}) has this session open. Use it there.`,
        zh: `另一个 dsh（进程 ${pid}）正在使用这个会话，请在那里继续。`,
      },
      409,
    )
  if (isInMemory)
    throw new Refusal(
      {
        en: 'Another dsh has opened this session since this one did. Restart this dsh.',
        zh: '这个会话后来被另一个 dsh 打开过，请重启当前的 dsh。',
      },
      409,
    )
}
