import type { PageSessions } from '../../../client/dsh/sessions.ts'
import { follow } from '../../../client/remote.ts'
import { request } from '../../../client/request.ts'
import { createValue } from '../../../client/value.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { InboxBrief } from '../contract.ts'

/** A result that comes this soon after the person's last input is assumed to be seen. */
const PRESENT_MS = 15_000

export const brief = createValue<InboxBrief>({ waiting: 0, unseen: {} })

export const markSeen = (session?: string, isAssumed = false): Promise<unknown> =>
  request('/inbox/seen', 'POST', { session, isAssumed })

/** Keeps `brief` current, and marks a result as seen once the person is there with its session in view. */
export function followBrief(scope: Scope, sessions: PageSessions): void {
  let activeAt = Date.now()
  let marking: string | undefined

  async function look(isAssumed = true): Promise<void> {
    const isPresent =
      Date.now() - activeAt < PRESENT_MS && document.visibilityState === 'visible' && document.hasFocus()
    const current = sessions.current() ?? ''
    if (!isPresent || marking === current || !brief.get().unseen[current] || sessions.inView() !== current)
      return
    marking = current
    await markSeen(current, isAssumed)
    // The host may know that the person has left.
    if (isAssumed) marking = undefined
  }

  follow<InboxBrief>(scope, '/inbox/brief', 'inbox', (reply) => {
    if (reply.ok) brief.set(reply)
    marking = undefined
    scope.run(look)
  })
  sessions.onChange(() => look())
  for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel', 'focus'])
    addEventListener(
      type,
      scope.guard(({ isTrusted, target }) => {
        // dsh moves the focus by itself, as when a turn ends.
        const isInput = type === 'focus' ? target === window : isTrusted
        if (isInput) activeAt = Date.now()
        return look(!isInput)
      }),
      { signal: scope.signal, passive: true, capture: true },
    )
}
