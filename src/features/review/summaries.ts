// What the panel and the alerts are told of a session's changes.

import { keepRecent } from '../../core/runtime/lru.ts'
import type { HostChanges } from '../../host/index.ts'
import { shownPath } from '../../services/workspace/wording.ts'
import type { Offers } from '../offers.ts'
import type { Actions } from './actions.ts'
import type { ReviewView } from './contract.ts'
import type { Turns } from './turns.ts'

const VIEWS_KEPT = 50

export function createSummaries(
  actions: Actions,
  turns: Turns,
  hostChanges: HostChanges,
): Offers['review'] & { forget: (session: string) => void } {
  /** The panel asks several times a second. */
  const views = new Map<string, { turn: number; view: Promise<ReviewView | undefined> }>()
  const read = (session: string, turn: number): Promise<ReviewView | undefined> =>
    actions.view({ session, turn, diffs: 0 }).catch(() => undefined)

  return {
    forget: (session) => void views.delete(session),
    async changesIn(session, turn) {
      await turns.settled()
      const [live, known] = [turns.of(session), views.get(session)]
      if (live?.hasFailed) return undefined
      const entry = known?.turn === turn ? known : { turn, view: read(session, turn) }
      keepRecent(views, session, entry, VIEWS_KEPT)
      const view = await entry.view
      // Of a turn that this host has not seen, no record may mean that none was kept.
      if (!view || (view.turns.length === 0 && live?.turn !== turn)) return undefined
      const { id = turn, laterTurns = [], files = [], count = 0 } = view.turns[0] ?? {}
      // dsh has a card for each turn of a task.
      const listed = new Set([id, ...laterTurns].flatMap((each) => hostChanges.of(session, each) ?? []))
      return {
        files: files.map(({ path, kind }) => ({ path: shownPath(view.workspace, path), kind })),
        count,
        isHostCountOther: (listed.size || count) !== count,
      }
    },
    async countSince(session, time) {
      const live = turns.of(session)
      const seen = live ? [...live.earlier, { turn: live.turn, startedAt: live.own.startedAt }] : []
      const numbers = [...new Set(seen.flatMap(({ turn, startedAt }) => (startedAt >= time ? turn : [])))]
      const found = (await Promise.all(numbers.map((turn) => read(session, turn)))).flatMap(
        (view) => view?.turns ?? [],
      )
      const unlisted = found.reduce((sum, { count, files }) => sum + count - files.length, 0)
      return new Set(found.flatMap(({ files }) => files.map(({ path }) => path))).size + unlisted
    },
  }
}
