// Review's part of the workspace thread.

import { dirname } from 'node:path'
import { keepRecent } from '../../core/runtime/lru.ts'
import { createQueue, createScope } from '../../core/runtime/scope.ts'
import { realPath } from '../../core/storage/paths.ts'
import type { Consumer, Workspace } from '../../services/workspace/consumer.ts'
import { createReader } from './capture/reader.ts'
import { createTracker, type Tracker } from './capture/tracker.ts'
import type { Direction, UndoRequest } from './contract.ts'
import type { Limits, ReviewMethods, TurnKey } from './protocol.ts'
import { createCopies } from './store/copies.ts'
import { createHistory } from './store/history.ts'
import { createRoom } from './store/room.ts'
import { openReviewDatabase, reviewDirIn } from './store/tables.ts'
import { createContents } from './undo/contents.ts'
import { createOperations } from './undo/operations.ts'
import { outcomeOf, planOf } from './undo/plan.ts'
import { createViews } from './view.ts'

const [FIRST_TIDY_MS, TIDY_EVERY_MS] = [60_000, 3_600_000]
const HAND_EDITS_KEPT = 500
/** How far the trail's time of an edit and ours may differ, and how long it lets a person count as present. */
const [SAME_EDIT_MS, PRESENT_MS] = [50, 20_000]

const NEARLY_FULL = {
  en: 'The disk is nearly full, so files are not being copied, and changes to them cannot be undone.',
  zh: '磁盘快满了，无法保存文件副本，相应的改动将无法撤销。',
}

/** Where the trail watches too, it knows from the keyboard which changes are the person's. */
function followHandEdits(workspace: Workspace): (path: string, at: number) => boolean {
  const times = new Map<string, number>()
  workspace.listen({
    onChange({ path, last, verdictFor }) {
      const verdict = verdictFor({ isOwn: () => true, humanWindowMs: PRESENT_MS })
      if (verdict.kind === 'outside' && verdict.author === 'user')
        keepRecent(times, path, last, HAND_EDITS_KEPT)
    },
    onOperation() {},
    onOutput() {},
  })
  return (path, at) => (times.get(path) ?? 0) >= at - SAME_EDIT_MS
}

function startReview(workspace: Workspace): ReviewMethods {
  const { scope, dataDir, degrade } = workspace
  const database = openReviewDatabase(
    dataDir,
    scope.guard((keptAs) =>
      degrade('damaged', {
        en: `The record of earlier turns was damaged, so they cannot be undone. It is kept as ${keptAs}.`,
        zh: `之前几轮的记录已损坏，无法撤销。原文件保留为 ${keptAs}。`,
      }),
    ),
  )
  scope.defer(() => database.close())
  let current: Limits = { maxFileMb: 0, maxStoreMb: 0, keepDays: 0, copySecrets: false }
  const limits = (): Limits => current
  const [copies, history] = [createCopies(database, reviewDirIn(dataDir)), createHistory(database)]
  const room = createRoom(database, copies, limits)
  const views = createViews(history, copies, workspace.compareFiles)
  const reader = createReader({
    database,
    copies,
    room,
    limits,
    onDiskFull: scope.guard(() => degrade('disk', NEARLY_FULL)),
  })
  const [changed, isByHand, inTurn] = [new Map<string, TurnKey>(), followHandEdits(workspace), createQueue()]

  let tracking = createScope(scope.fail)
  scope.defer(() => tracking.close())
  const newTracker = (): Tracker =>
    createTracker(tracking, {
      database,
      reader,
      room,
      history,
      isByHand,
      excluded: [realPath(dirname(dataDir)), realPath(dataDir)],
      onStep: ({ session, turn }) => changed.set(`${session} ${turn}`, { session, turn }),
    })
  let tracker = newTracker()
  const operations = createOperations({ ...workspace, database, copies, history, tracker: () => tracker })

  function tidy(): void {
    try {
      room.tidy()
    } catch {
      // A full or busy disk is told of by the next turn that meets it.
    }
  }
  scope.after(FIRST_TIDY_MS, tidy)
  scope.every(TIDY_EVERY_MS, tidy)

  async function revert(direction: Direction, request: UndoRequest): ReturnType<ReviewMethods['revert']> {
    const { session, turn, paths, hunk, since, preview } = request
    await tracker.sync()
    const turns = history.turnsOf(session).filter((each) => each === turn || (since && each > turn))
    const changes = turns.flatMap((each) => views.changesIn({ session, turn: each }))
    const listed = new Set(changes.flatMap(({ path, from = path }) => [path, from]))
    if (changes.length === 0) return 'turn'
    if (paths?.some((path) => !listed.has(path))) return 'path'
    const named = changes.find(({ path }) => path === paths?.[0])
    const heading = named && hunk !== undefined ? (await views.diffOf(named)).headings[hunk] : undefined
    if (hunk !== undefined && !heading) return 'hunk'

    const contents = createContents(copies)
    const plan = database.transaction(() => {
      if (!preview) for (const each of turns) history.touch({ session, turn: each })
      return planOf(direction, turns, request, { history, contents, heading, look: tracker.look })
    })
    return preview || plan.moves.length === 0
      ? outcomeOf(plan.moves, plan.left)
      : operations.run(plan, contents.made)
  }

  return {
    configure(next, isChange) {
      current = next
      if (!isChange && !next.copySecrets) return
      room.tidy()
      // Files that had no copy may get one now.
      void tracking.close()
      tracking = createScope(scope.fail)
      tracker = newTracker()
    },
    async cover(roots) {
      await degrade('disk', undefined)
      return tracker.cover(roots)
    },
    sync: () => tracker.sync(true),
    callStarted: (call) => tracker.start(call),
    callDetached: (id) => tracker.detach(id),
    callFinished: (...args) => tracker.finish(...args),
    async turnEnded(session) {
      await tracker.endTurn(session)
      // The log counts toward the store's size.
      database.get('PRAGMA wal_checkpoint(PASSIVE)')
    },
    takeChanged() {
      const keys = [...changed.values()]
      changed.clear()
      return keys
    },
    view: (request) => tracker.sync().then(() => views.turnsOf(request)),
    picture: views.picture,
    revert: (direction, request) => inTurn(() => revert(direction, request)),
    operations: operations.unacknowledged,
    acknowledge: operations.acknowledge,
  }
}

export const reviewConsumer: Consumer = { migrations: [], start: startReview }
