// What waits for each session: recorded, kept small, surveyed and dropped.

import { keepRecent } from '../../../core/runtime/lru.ts'
import { isWithin } from '../../../core/storage/paths.ts'
import type { Workspace } from '../../../services/workspace/consumer.ts'
import type { TrailPlan } from '../protocol.ts'
import { compact, hasFolderMove } from './compaction.ts'
import { createDropped, type Dropped } from './dropped.ts'
import { rowsOf } from './items.ts'
import { JOURNAL, recordPending } from './record.ts'
import { createReports, type Reports } from './reports.ts'
import { createPendingStore, type PendingStore } from './store.ts'
import { DELETION_GRACE_MS, surveyOf, type Survey } from './survey.ts'

/** A session's rows are compacted once they have grown by this many. */
const GROWTH_MAX = 500
const DROPS_KEPT = 20

export interface Pending extends Reports {
  store: PendingStore
  dropped: Dropped
  /** A deletion younger than `graceMs` is left out. */
  survey: (session: string, graceMs?: number) => Survey
  /** Takes the path of an entry or the id of a burst. If there was one, it returns the number that `undrop` takes. */
  drop: (session: string, key: string) => number | undefined
  undrop: (number: number) => void
  dropWithin: (path: string) => void
}

export function startPending(workspace: Workspace, plan: () => TrailPlan): Pending {
  const { scope, database, texts, compare, muting, hasChildren } = workspace
  const store = createPendingStore(database)
  const dropped = createDropped(database, texts)
  const reports = createReports(store, dropped, compare)
  /** How many rows each session had after its last compaction, or after one that had to be put off. */
  const compacted = new Map<string, { rows: number; wasPutOff: boolean }>()
  const unchecked = new Set<string>()
  const restorers = new Map<number, () => void>()
  let drops = 0

  const sessions = (): string[] => [JOURNAL, ...plan().bindings.map(({ session }) => session)]

  const surveyNow = (session: string, graceMs: number): Survey =>
    surveyOf(store.all(session), {
      roots: plan().bindings.flatMap((binding) =>
        session === JOURNAL || binding.session === session ? binding.roots : [],
      ),
      muted: muting.muted(),
      hasChildren,
      undoesDropped: (item) => dropped.isUndoneBy(session, item),
      graceMs,
    })

  function compactIfLarge(session: string): void {
    const [rows, last] = [store.count(session), compacted.get(session) ?? { rows: 0, wasPutOff: false }]
    if (rows < last.rows) compacted.delete(session)
    if (rows < GROWTH_MAX || store.hasOpenOffer(session)) return
    const isCaughtUp = workspace.scanners()?.every((scanner) => scanner.isCaughtUp()) ?? true
    if (last.wasPutOff ? !isCaughtUp && rows < last.rows * 2 : rows < last.rows + GROWTH_MAX) return
    database.transaction(() => {
      const survey = surveyNow(session, DELETION_GRACE_MS)
      const wasPutOff = !isCaughtUp && hasFolderMove(survey)
      if (!wasPutOff) compact(store, session, survey, isCaughtUp)
      compacted.set(session, { rows: store.count(session), wasPutOff })
    })
  }

  /** One session at a time, so that events and calls get their turn. */
  function checkNext(): void {
    const [session = JOURNAL] = unchecked
    compactIfLarge(session)
    unchecked.delete(session)
    if (unchecked.size > 0) scope.after(0, checkNext)
  }

  workspace.listen(recordPending({ pending: store, dropped, texts, plan }))
  workspace.onProgress(() => {
    if (unchecked.size === 0) scope.after(0, checkNext)
    for (const session of sessions()) unchecked.add(session)
  })

  return {
    ...reports,
    store,
    dropped,
    survey(session, graceMs = DELETION_GRACE_MS) {
      compactIfLarge(session)
      return surveyNow(session, graceMs)
    },
    drop: (session, key) =>
      database.transaction(() => {
        const { singles, groups } = surveyNow(session, 0)
        const group = groups.find(({ burst }) => burst.id === key)
        const items = group
          ? reports.membersOf(group)
          : [...singles, ...groups.flatMap((each) => each.items)].filter(({ path }) => path === key)
        if (!group && items.length === 0) return undefined
        // What git put there is no text of the person's to keep back.
        const keptBack = items.filter(({ cause }) => cause !== 'git' && cause !== 'muted')
        const rows = [...rowsOf(group?.items ?? items), ...(group?.summaries ?? []).map(({ row }) => row)]
        const restoreRows = store.save(rows)
        for (const item of keptBack) dropped.add(session, item)
        store.remove(rows)
        keepRecent(
          restorers,
          ++drops,
          () => (restoreRows(), keptBack.forEach((item) => dropped.remove(session, item))),
          DROPS_KEPT,
        )
        return drops
      }),
    undrop: (number) => database.transaction(() => restorers.get(number)?.()),
    dropWithin: (folder) =>
      database.transaction(() => {
        for (const session of sessions()) {
          const { changes, summaries } = store.all(session)
          store.remove([
            ...changes.flatMap(({ path, rows }) => (isWithin(folder, path) ? rows : [])),
            ...summaries.flatMap(({ row, burst }) =>
              burst.cause !== 'git' && isWithin(folder, burst.folder) ? row : [],
            ),
          ])
        }
      }),
  }
}
