// Notes what is on disk before and after each tool call that can change it. Between calls it only collects events.

import { dirname } from 'node:path'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { within, type Scope } from '../../../core/runtime/scope.ts'
import type { Database } from '../../../core/storage/database.ts'
import { isWithin } from '../../../core/storage/paths.ts'
import { statsOf } from '../../../services/workspace/watch/disk.ts'
import type { CallStart } from '../protocol.ts'
import type { Maybe } from '../store/state.ts'
import { callOf, type Call } from './calls.ts'
import { ARE_EVENTS_PROMPT, examine, type Examining, type Task } from './examine.ts'
import { createKnown } from './known.ts'
import { createTrees, isFollowed } from './trees.ts'

/** The longest stretch of work before events and calls get their turn. */
const SLICE_MS = 40
/** A call is released this long before dsh's thread would stop waiting for it. */
const RELEASE_MARGIN_MS = 60
/** How long events may take where they are not prompt, and how long a call is kept for those that take longer. */
const [EVENT_LAG_MS, CALL_KEPT_MS] = [process.platform === 'darwin' ? 150 : 20, 5000]

const CARRIED_MAX = 100

const EVENT: Task = { isDirect: true }
const FIRST: Task = { isFirst: true, isLate: true, descends: true }

export interface Tracker {
  /** Resolves, once their folders are listed, to the roots that get file tools only. */
  cover: (roots: string[]) => Promise<string[]>
  /** Resolves when all changes so far are noted. With `isWhole`, the first copy has to be complete too. */
  sync: (isWhole?: boolean) => Promise<void>
  start: (call: CallStart) => Promise<void>
  detach: (id: string) => Promise<void>
  finish: (id: string, hasFailed: boolean, at: number) => Promise<void>
  endTurn: (session: string) => Promise<void>
  /** What is at a path now, with a copy. Undefined if the system will not say. */
  look: (path: string) => Maybe | undefined
  /** Takes what is at a path as no one's change. */
  accept: (path: string) => void
}

type TrackerOptions = Pick<Examining, 'reader' | 'room' | 'history' | 'isByHand' | 'onStep'> & {
  database: Database
  excluded: string[]
}

export function createTracker(scope: Scope, { database, excluded, ...options }: TrackerOptions): Tracker {
  const { reader, room } = options
  const [known, calls] = [createKnown(), new Map<string, Call>()]
  /** Events and folders, and the files of a first copy. */
  const [urgent, firstCopy] = [new Map<string, Task>(), new Map<string, Task>()]
  const waiting = new Set<{ isWhole: boolean; resolve: () => void }>()
  let working: Promise<void> | undefined
  /** After a failure, what is known no longer agrees with the store. */
  let failure: Promise<void> | undefined

  function enqueue(path: string, task: Task, isFolder: boolean): void {
    if (task.isFirst && !isFolder && !urgent.has(path)) return void firstCopy.set(path, FIRST)
    const earlier = urgent.get(path) ?? firstCopy.get(path)
    firstCopy.delete(path)
    const both = (flag: keyof Task): boolean | undefined => earlier?.[flag] || task[flag]
    urgent.set(
      path,
      earlier
        ? {
            isLate: both('isLate'),
            isDirect: both('isDirect'),
            descends: both('descends'),
            isNamed: both('isNamed'),
            isFirst: both('isFirst'),
          }
        : task,
    )
  }

  const trees = createTrees(scope, {
    excluded,
    // Where one watch covers a tree, an event for its root says that events were lost.
    onEvent: (path, isStructural) =>
      enqueue(path, isStructural && trees.of(path)?.root === path ? { descends: true } : EVENT, true),
    onDrop(root) {
      known.forgetBelow(root)
      for (const queue of [urgent, firstCopy])
        for (const [path, task] of queue) if (isWithin(root, path) && !task.isNamed) queue.delete(path)
    },
  })
  /** For each session, the files that its present turn has changed and that no event tells of. */
  const unfollowed = new Map<string, Set<string>>()
  const onStep: Examining['onStep'] = (author, path) => {
    if (!isInTree(path))
      unfollowed.set(author.session, (unfollowed.get(author.session) ?? new Set<string>()).add(path))
    options.onStep(author, path)
  }
  const context: Examining = { ...options, known, trees, calls, enqueue, onStep }

  /** What is still waiting then may be changed by the call before it has been looked at. */
  function release(call: Call): void {
    if (call.isReleased) return
    Object.assign(call, { isReleased: true, start: Math.min(call.start, Date.now()) })
    for (const [path, task] of urgent) urgent.set(path, { ...task, isLate: true })
  }

  function workOneSlice(): void {
    const [queue, deadline] = [urgent.size > 0 ? urgent : firstCopy, performance.now() + SLICE_MS]
    for (const path of queue.keys()) {
      for (const call of calls.values()) if (Date.now() >= call.start) release(call)
      const task = queue.get(path) ?? {}
      queue.delete(path)
      examine(path, task, context)
      if (performance.now() > deadline) break
    }
  }

  async function work(): Promise<void> {
    while (urgent.size + firstCopy.size > 0 && !scope.closed) {
      database.transaction(workOneSlice)
      if (urgent.size === 0) {
        for (const tree of trees.all()) tree.formerRules = undefined
        for (const waiter of waiting) if (!waiter.isWhole) waiter.resolve()
      }
      if (urgent.size + firstCopy.size > 0) await nextTurn()
    }
  }

  async function sync(isWhole = false): Promise<void> {
    // Two turns of the event loop are sure to include one poll of the system.
    await nextTurn()
    await nextTurn()
    await failure
    for (const folder of trees.takeBlindSpots()) enqueue(folder, { descends: true }, true)
    // No watch reports that a root has been replaced.
    for (const { root } of trees.all()) enqueue(root, {}, true)
    const { promise, resolve } = Promise.withResolvers<void>()
    const waiter = { isWhole, resolve }
    waiting.add(waiter)
    const run = (working ??= work().finally(() => (working = undefined)))
    run.catch(() => (failure = run))
    await Promise.race([run, promise]).finally(() => waiting.delete(waiter))
  }

  function addTrees(roots: string[]): void {
    for (const root of roots) if (trees.add(root)) enqueue(root, FIRST, true)
  }

  const isInTree = (path: string): boolean => {
    const tree = trees.of(path)
    return tree !== undefined && isFollowed(tree.rules, path, false)
  }

  /** A command's files count where their folder is followed; a file tool's, wherever they are. */
  function lookAtNamed(call: Call): string[] {
    const paths = call.named.filter(
      (path) =>
        call.isFileTool ||
        (trees.of(path)?.rules.isSkipped(dirname(path), true) === false && !statsOf(path)?.isDirectory()),
    )
    const all = [...new Set([...paths, ...call.carried])]
    for (const path of all) enqueue(path, { isDirect: true, isNamed: true }, true)
    return all
  }

  /** No event will say when these change again. */
  function forgetUnfollowed(paths: string[]): void {
    const isInUse = (path: string): boolean =>
      calls
        .values()
        .some(({ isSettled, named, carried }) => !isSettled && [...named, ...carried].includes(path))
    for (const path of paths.filter(
      (each) => !isInTree(each) && !isInUse(each) && known.get(each)?.type !== 'folder',
    )) {
      known.set(path, null)
      reader.forget(path)
    }
  }

  async function syncAfter(call: Call | undefined): Promise<void> {
    if (!call) return
    release(call)
    if (!ARE_EVENTS_PROMPT && !call.isFileTool) await sleep(EVENT_LAG_MS)
    lookAtNamed(call)
    await sync()
  }

  function forgetOldCalls(): void {
    for (const [id, { isSettled, end }] of calls)
      if (isSettled && firstCopy.size === 0 && (ARE_EVENTS_PROMPT || Date.now() - end > CALL_KEPT_MS))
        calls.delete(id)
  }

  function read(path: string): Maybe | undefined {
    const stats = statsOf(path)
    return stats && reader.read(path, stats)
  }

  return {
    sync,
    look: read,
    accept(path) {
      const state = read(path)
      if (!state) reader.forget(path)
      // A new folder has yet to be watched and listed, which its event sees to.
      if (state?.type !== 'folder' && (state || known.get(path)?.type !== 'folder'))
        known.set(path, state ?? null)
      forgetUnfollowed([path])
    },
    async cover(roots) {
      for (const root of roots) room.noteUse(root)
      addTrees(roots)
      await sync()
      return roots.filter(trees.isTooLarge)
    },
    async start(start) {
      const call = callOf(start)
      addTrees(start.roots)
      if (!call.isFileTool) call.carried = [...(unfollowed.get(call.session) ?? [])].slice(-CARRIED_MAX)
      calls.set(start.id, call)
      // First of all, since these are the likeliest to change.
      for (const path of lookAtNamed(call)) {
        if (Date.now() >= call.start) break
        const task = urgent.get(path) ?? {}
        urgent.delete(path)
        database.transaction(() => examine(path, task, context))
      }
      await within(Math.max(call.start - RELEASE_MARGIN_MS - Date.now(), 0), sync(!call.isFileTool))
      release(call)
    },
    detach(id) {
      const call = calls.get(id)
      return syncAfter(call).then(() => void Object.assign(call ?? {}, { isDetached: true }))
    },
    async finish(id, hasFailed, at) {
      const call = calls.get(id)
      if (!call) return
      Object.assign(call, { hasFailed, end: at })
      await syncAfter(call)
      call.isSettled = true
      forgetUnfollowed([...call.named, ...call.carried])
      forgetOldCalls()
    },
    async endTurn(session) {
      unfollowed.delete(session)
      await sync()
      for (const call of calls.values()) if (call.session === session) call.hasTurnEnded = true
      forgetOldCalls()
    },
  }
}
