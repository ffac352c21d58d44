// The trail's part of the workspace thread: what each session has pending, and the journal.

import { setTimeout as sleep } from 'node:timers/promises'
import { within } from '../../core/runtime/scope.ts'
import { loadRedactor } from '../../core/secrets/redact.ts'
import { isWithin, realPath } from '../../core/storage/paths.ts'
import type { Consumer, Workspace } from '../../services/workspace/consumer.ts'
import type { TrailView } from './contract.ts'
import { journalFiles } from './journal/store.ts'
import { startJournaling } from './journal/writer.ts'
import { cutOf, layOut, leavesOut, noticeFor } from './notice.ts'
import { startPending } from './pending/index.ts'
import { JOURNAL } from './pending/record.ts'
import { newestFirst } from './pending/reports.ts'
import { backlogOf, DELETION_GRACE_MS } from './pending/survey.ts'
import { PENDING_MIGRATIONS, TEXTS_IN_USE } from './pending/tables.ts'
import type { TrailMethods, TrailPlan } from './protocol.ts'
import { createWholeDiffs } from './whole-diffs.ts'

// These leave a margin within the half second that a prompt may be held.
const CATCH_UP_MAX_MS = 280
const OFFER_DIFF_MS = 50
const WHOLE_DIFF_MS = 60

const BRIEF_MAX_ENTRIES = 200
const ANNOUNCE_GAP_MS = 60

/** Resolves to true as soon as `isDone` holds, or to false after `ms`. */
async function until(isDone: () => boolean, ms: number, pollMs: number): Promise<boolean> {
  const deadline = Date.now() + ms
  while (!isDone() && Date.now() < deadline) await sleep(pollMs)
  return isDone()
}

/** Tells the feature of changes: at once, at most once a gap, and again when a deletion has had its grace. */
function createAnnouncer({ scope, announce }: Workspace): () => void {
  let lastAt = 0
  let isScheduled = false
  let cancelEcho: (() => void) | undefined
  return () => {
    cancelEcho?.()
    cancelEcho = scope.after(DELETION_GRACE_MS, announce)
    if (isScheduled) return
    isScheduled = true
    scope.after(Math.max(lastAt + ANNOUNCE_GAP_MS - Date.now(), 0), () => {
      isScheduled = false
      lastAt = Date.now()
      return announce()
    })
  }
}

function startTrail(workspace: Workspace, catchUpMs: number): TrailMethods {
  const { scope, muting } = workspace
  let plan: TrailPlan = { bindings: [], ignore: [], ignored: [], humanWindowMs: 0, logDir: '', fresh: false }
  const announce = createAnnouncer(workspace)
  const pending = startPending(workspace, () => plan)
  const { store } = pending
  const journaling = startJournaling(workspace, pending, () => plan.logDir)
  const wholeDiffs = createWholeDiffs(workspace, pending)

  workspace.onProgress(() => {
    announce()
    journaling.onChange()
    // The first diff would load the redactor, which had better not happen while a prompt waits.
    return loadRedactor()
  })

  const rootsOf = (session: string): string[] | undefined =>
    plan.bindings.find((each) => each.session === session)?.roots
  const scannersOf = (session: string) => workspace.scanners(rootsOf(session) ?? []) ?? []

  function isReady(session: string): boolean {
    const roots = rootsOf(session)
    return roots !== undefined && workspace.hasBaselines(roots)
  }

  /** `thorough` also waits for a scan, and for a save that is under way. */
  async function catchUp(session: string, thorough: boolean): Promise<void> {
    const scanners = scannersOf(session)
    if (scanners.length === 0) return
    await Promise.all(scanners.map(({ hurry }) => hurry()))
    const isSaving = (): boolean => store.lastDeletionAt(session) > Date.now() - DELETION_GRACE_MS
    function isDone(): boolean {
      const behind = scope.closed ? [] : scanners.filter(({ isCaughtUp }) => !isCaughtUp())
      for (const { hurry } of behind) scope.run(hurry)
      return scope.closed || (behind.length === 0 && (!thorough || (isReady(session) && !isSaving())))
    }
    await until(isDone, catchUpMs, 3)
  }

  return {
    follow(next) {
      const { bindings, ignore, ignored, logDir, fresh } = (plan = next)
      const roots = bindings.flatMap((binding) => binding.roots)
      store.keepOnly(roots.length > 0 ? [JOURNAL, ...bindings.map(({ session }) => session)] : [])
      workspace.watch({ roots, ignore, fresh, skipped: [...ignored, ...journalFiles(logDir)] })
    },
    seen(session, written, isRead) {
      const paths = written.map(realPath)
      store.markSeen(session, paths)
      for (const path of isRead ? paths : []) pending.dropped.forget(session, path)
    },
    copyPending: store.copy,
    async recent(session, count) {
      await catchUp(session, true)
      return journaling.recent(rootsOf(session) ?? [], count)
    },
    untilReady: (session, ms) => loadRedactor().then(() => until(() => isReady(session), ms, 20)),
    async backlog(session, current) {
      if (current) await catchUp(session, true)
      return backlogOf(pending.survey(session, current ? 0 : DELETION_GRACE_MS))
    },

    async view(session, brief, room, rest) {
      const [watching, ready] = [
        scannersOf(session).every(({ phase }) => phase() !== 'starting'),
        isReady(session),
      ]
      const muted = muting.muted().filter((path) => rootsOf(session)?.some((root) => isWithin(root, path)))
      const listed = brief ? BRIEF_MAX_ENTRIES : Infinity
      const report = await pending.report(session, pending.survey(session), {
        diffs: 50,
        diffMs: 200,
        brief,
        listed,
      })
      const layout = layOut({ ...report, pending: report.pending.filter(({ burst }) => !burst) }, room)
      const entries = newestFirst(report.pending).map((entry) => ({ ...entry, cut: cutOf(entry, layout) }))
      return JSON.stringify({
        ok: true,
        ...({ ...rest, watching, ready, muted, ...report, pending: entries } satisfies TrailView),
      })
    },

    drop(session, key) {
      announce()
      return pending.drop(session, key)
    },
    undrop(number) {
      announce()
      pending.undrop(number)
    },
    dropWithin(path) {
      announce()
      pending.dropWithin(path)
    },
    unmute: muting.unmute,

    async offer(session, request) {
      const [thorough, deadline] = [request.occasion !== 'step', Date.now() + catchUpMs + OFFER_DIFF_MS]
      await catchUp(session, thorough)
      if (thorough) muting.notePrompt()
      const survey = pending.survey(session, thorough ? 0 : DELETION_GRACE_MS)
      // Edits that were undone, or folders whose files are the agent's own: nothing to tell, now or later.
      if (backlogOf(survey).count === 0) {
        if (survey.rows.length > 0) store.remove(survey.rows)
        return undefined
      }
      const id = store.offer(session, survey.rows)
      const options = { diffs: request.diffs, diffMs: OFFER_DIFF_MS, brief: true, listed: BRIEF_MAX_ENTRIES }
      const report = await pending.report(session, survey, options)
      const layout = layOut(report, request)
      const whole = leavesOut(report, layout) ? wholeDiffs.write(session, survey, request) : undefined
      const notice = await noticeFor(report, layout, request, whole?.path)
      if (whole) await within(Math.min(WHOLE_DIFF_MS, deadline - Date.now()), whole.written)
      return { id, notice }
    },

    heard(offerIds) {
      offerIds.forEach(store.heard)
      announce()
    },
  }
}

export const trailConsumer = (catchUpMs = CATCH_UP_MAX_MS): Consumer => ({
  migrations: PENDING_MIGRATIONS,
  textsInUse: TEXTS_IN_USE,
  start: (workspace) => startTrail(workspace, catchUpMs),
})
