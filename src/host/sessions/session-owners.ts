// Two hosts that both write to one session corrupt its log, and waking a session is a write. So each records those that it has opened.

import { Refusal } from '../../core/runtime/errors.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { isBusy, isDiskFull } from '../../core/storage/database.ts'
import { pidOf } from '../../core/storage/instances.ts'
import type { Store } from '../../core/storage/store.ts'
import type { Events } from '../events/listen.ts'
import type { DshContext } from '../versions/dsh.ts'

const OUT_OF_DATE = {
  en: 'Another dsh has opened this session since this one did. Restart this dsh.',
  zh: '这个会话后来被另一个 dsh 打开过，请重启当前的 dsh。',
}

export function recordOwners(ctx: DshContext, scope: Scope, events: Events, store: Store): void {
  const { own, hasOthers } = store.instances
  function record(session: string): void {
    try {
      store.run('INSERT OR REPLACE INTO session_owners (session, instance) VALUES (?, ?)', session, own)
    } catch (error) {
      // The next turn records it.
      if (!isBusy(error) && !isDiskFull(error)) throw error
    }
  }
  // The rows of a host that has gone still tell a running one that its copies are out of date.
  scope.run(() => hasOthers() || store.run('DELETE FROM session_owners WHERE instance <> ?', own))
  ctx.on(
    'session/created',
    scope.guard(({ header }) => record(header.id)),
  )
  events.listen(scope, ({ id }, { type }) => type === 'turn-started' && record(id))
}

/** Why this host must not write to a session; undefined when it may. */
export function ownershipRefusal(ctx: DshContext, store: Store, session: string): Refusal | undefined {
  const row = store.get<{ instance: string }>(
    'SELECT instance FROM session_owners WHERE session = ?',
    session,
  )
  const state = row && store.instances.stateOf(row.instance)
  if (state === 'gone' && ctx.get('agents')?.get(session)) return new Refusal(OUT_OF_DATE, 409)
  if (!row || state !== 'other') return undefined
  const pid = pidOf(row.instance)
  return new Refusal(
    {
      en: `Another dsh (process ${pid}) has this session open. Use it there.`,
      zh: `另一个 dsh（进程 ${pid}）正在使用这个会话，请在那里继续。`,
    },
    409,
  )
}
