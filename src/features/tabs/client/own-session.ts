// dsh hands every tab the same blank session, so two tasks would land in one conversation.

import type { PageSessions } from '../../../client/dsh/sessions.ts'
import type { Scope } from '../../../core/runtime/scope.ts'

const nameOf = (session: string): string => `tandem-session ${session}`

/** Each tab holds a lock on its session, which a frozen tab keeps and a closed one loses. Returns whether another tab has one. */
export function claimOwnSession(scope: Scope, sessions: PageSessions): (session: string) => Promise<boolean> {
  let held: { session: string; release: () => void } | undefined

  function follow(): void {
    const session = sessions.current()
    if (session === held?.session || !isSecureContext) return
    held?.release()
    const { promise, resolve } = Promise.withResolvers<void>()
    const own = (held = session === undefined ? undefined : { session, release: resolve })
    if (own)
      scope.run(() => void navigator.locks.request(nameOf(own.session), { mode: 'shared' }, () => promise))
  }

  async function isTaken(session: string): Promise<boolean> {
    // Without locks, only this tab's own is known to be free.
    if (!isSecureContext) return session !== sessions.current()
    const { held: granted = [], pending = [] } = await navigator.locks.query()
    return (
      [...granted, ...pending].filter(({ name }) => name === nameOf(session)).length >
      Number(held?.session === session)
    )
  }

  sessions.onChange(follow)
  sessions.avoidTakenBlanks(isTaken)
  scope.defer(() => held?.release())
  follow()
  return isTaken
}
