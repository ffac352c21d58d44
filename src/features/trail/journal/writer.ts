import { createQueue } from '../../../core/runtime/scope.ts'
import type { Workspace } from '../../../services/workspace/consumer.ts'
import type { Burst, Entry } from '../contract.ts'
import type { Pending } from '../pending/index.ts'
import { JOURNAL } from '../pending/record.ts'
import { createJournal } from './store.ts'

/** By then a save, a move or a checkout is whole, and is written as one record. */
const QUIET_MS = 1000
const DELAY_MAX_MS = 10_000
const REPORT = { diffs: 20, brief: true, diffMs: 200 }

export interface Journaling {
  onChange: () => void
  recent: (roots: string[], count: number) => Promise<(Entry | Burst)[]>
}

export function startJournaling(
  { scope, database, scanners, degrade }: Workspace,
  pending: Pending,
  logDirOf: () => string,
): Journaling {
  const journal = createJournal(database)
  const inTurn = createQueue()
  let due: { by: number; cancel: () => void } | undefined

  async function write(): Promise<void> {
    const logDir = logDirOf()
    const survey = pending.survey(JOURNAL)
    if (!scanners() || survey.rows.length === 0) return
    const offerId = pending.store.offer(JOURNAL, survey.rows)
    const report = await pending.report(JOURNAL, survey, { ...REPORT, listed: Infinity })
    if (scope.closed) return
    const isWritten = report.pending.length + report.bursts.length === 0 || journal.write(report, logDir)
    pending.store.heard(offerId)
    await degrade(
      'log',
      isWritten
        ? undefined
        : {
            en: `The logs of your edits cannot be written to ${logDir}.`,
            zh: `无法把改动日志写入 ${logDir}。`,
          },
    )
  }

  return {
    onChange() {
      due?.cancel()
      const by = due?.by ?? Date.now() + DELAY_MAX_MS
      const cancel = scope.after(Math.min(QUIET_MS, by - Date.now()), () => {
        due = undefined
        return inTurn(write)
      })
      due = { by, cancel }
    },
    async recent(roots, count) {
      await inTurn(write)
      return journal.recent(roots, count)
    },
  }
}
