import type { Scope } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import type { Presence } from '../../services/presence/index.ts'
import type { Requests } from '../../services/requests/index.ts'
import type { Finished } from './store.ts'
import { whileAwayLine } from './wording.ts'

export const ABSENCE_MS = 180_000
const SHOWN_MS = 60_000
/** The very input that ends an absence can mark a result as seen. */
const JUST_SEEN_MS = 5000

export interface Absence {
  line: () => Localized | undefined
  dismiss: () => void
}

interface AbsenceOptions {
  scope: Scope
  presence: Pick<Presence, 'pageInput'>
  waiting: Requests['waiting']
  finished: () => Finished[]
  onChange: () => void
}

/** Sums up an absence as the person comes back to a page. */
export function followAbsence({ scope, presence, waiting, finished, onChange }: AbsenceOptions): Absence {
  const startedAt = Date.now()
  let shown: { ended: Finished[]; cancel: () => void } | undefined

  function dismiss(): void {
    shown?.cancel()
    shown = undefined
    onChange()
  }

  presence.pageInput.listen(scope, (since, hadLeft) => {
    const now = Date.now()
    if (!hadLeft && now - since < ABSENCE_MS) return
    // Before the first input, the person may have been at work elsewhere. Only what is older than that is news.
    const until = since === -Infinity && !hadLeft ? Math.max(startedAt, now - ABSENCE_MS) : now
    const isNews = (at: number): boolean => at > since && at <= until
    const ended = finished().filter(
      ({ endedAt, seenAt = now }) => isNews(endedAt) && now - seenAt < JUST_SEEN_MS,
    )
    const isAnyNews = ended.length > 0 || waiting().some((each) => isNews(each.since))
    if (!isAnyNews) return
    shown?.cancel()
    shown = { ended, cancel: scope.after(SHOWN_MS, dismiss) }
    onChange()
  })

  return { line: () => shown && whileAwayLine(shown.ended, waiting().length), dismiss }
}
