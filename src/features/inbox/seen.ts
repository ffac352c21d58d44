// A result in view of a person who was just there is assumed to be seen. They may turn out to have left.

import type { Scope } from '../../core/runtime/scope.ts'
import type { Presence } from '../../services/presence/index.ts'
import { ABSENCE_MS } from './absence.ts'
import type { InboxStore } from './store.ts'

const RECHECK_MS = 1000

/** Marks one session's result as seen, or all. */
export type MarkSeen = (session: string | undefined, isAssumed: boolean) => Promise<void>

export function trackSeen(
  scope: Scope,
  store: Pick<InboxStore, 'markSeen' | 'markUnseen'>,
  presence: Pick<Presence, 'pageInput' | 'hasLeft'>,
  onChange: () => void,
): MarkSeen {
  const assumed = new Set<string>()
  presence.pageInput.listen(scope, () => assumed.clear())
  scope.every(RECHECK_MS, async () => {
    if (assumed.size === 0 || !(await presence.hasLeft(ABSENCE_MS)) || scope.closed) return
    for (const session of assumed) store.markUnseen(session)
    assumed.clear()
    onChange()
  })

  return async (session, isAssumed) => {
    if (isAssumed && (await presence.hasLeft(ABSENCE_MS))) return
    if (scope.closed || !store.markSeen(session)) return
    if (isAssumed && session !== undefined) assumed.add(session)
    onChange()
  }
}
