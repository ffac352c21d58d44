import { basename, dirname } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Call } from '../../../core/ipc/rpc.ts'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Git } from '../git/index.ts'
import { DOT_GIT, type Repository } from '../git/repository.ts'
import { BUSY_MAX_MS } from '../git/state.ts'
import type { WorkspaceParent } from '../protocol.ts'
import type { Baselines } from '../store/baselines.ts'
import type { Finding } from '../store/record.ts'
import { CHECK_EVERY_MS, createCoverage, type Gaps } from './coverage.ts'
import { createDebouncer } from './debounce.ts'
import { createDocumentQueue } from './document-queue.ts'
import { examine } from './examine.ts'
import type { Roots } from './roots.ts'
import { GITIGNORE, type Rules } from './rules.ts'
import { createScanQueue, type ScanQueue, type ScanTask } from './scan-queue.ts'

/** The longest stretch of work before events and calls get their turn. */
const SLICE_MS = 15
/** The system drops events silently when its queue overflows, so a burst this large ends in a rescan. */
const [BURST_EVENTS, BURST_MS] = [1000, 2000]
/** Linux has one queue of about this size for all roots. */
const OVERFLOW_EVENTS = 16_000
/** A checkout may change .gitignore moments after it has created files. */
const RULE_CHANGE_SLACK_MS = 5000
/** The pauses before a half-written or locked file is tried again. After the last, it is reported as such. */
const RETRY_MS = [250, 750]
const GIT_POLL_MS = 20
/** What first baselines may read of files too large for a diff, such as a Desktop full of photos. */
const LARGE_FILES_MAX_BYTES = 256 * 1024 * 1024

export interface ScannerOptions {
  root: string
  roots: Roots
  rules: () => Rules
  baselines: Baselines
  git: Git
  parent: Call<WorkspaceParent>
  /** The identities of the secret files seen so far, in any root. */
  secretIds: Set<string>
  /** Whether a path belongs to a root inside this one, which has a scanner of its own. */
  isNested: (path: string) => boolean
  /** Whether a file tool is writing the path. It is looked at when `touch` is called for it. */
  isHeld: (path: string) => boolean
  /** Whether an event is passed over, because its file changes all the time. */
  isMuted: (path: string) => boolean
  record: (findings: Finding[]) => void
  onPhase: () => void
  onGaps: () => void
  /** Any root may have lost events. */
  onOverflow: () => void
}

export interface Scanner {
  gaps: Gaps
  touch: (path: string) => void
  /** Looks at paths without an event, and so without asking who is at the keyboard. */
  scan: (paths: string[]) => void
  /** Looks through paths for which the rules have changed. What comes into view was there before `since`, and is no news. */
  review: (paths: string[], since?: number) => void
  /** Resolves when the events that the system has for us are read, and are being worked on. */
  hurry: () => Promise<void>
  /** Whether every event so far has been recorded, and all that git has done. */
  isCaughtUp: () => boolean
  /** `watching`: every watch is set. `ready`: every baseline is taken too. */
  phase: () => 'starting' | 'watching' | 'ready'
}

/** Watches a root and records what changes in it, until `scope` closes. */
export function startScanner(scope: Scope, options: ScannerOptions): Scanner {
  const {
    root,
    roots,
    rules,
    baselines,
    git,
    parent,
    secretIds,
    isNested,
    isHeld,
    isMuted,
    record,
    onPhase,
  } = options
  /** Tasks from scans yield to those from events, and both wait while git is at work on their files. */
  const [urgent, background, afterGit] = [createScanQueue(), createScanQueue(), createScanQueue()]
  /** Files that were written again after their last event. They go with the next one, which says who was at the keyboard. */
  const overtaken = createScanQueue()
  let phase: ReturnType<Scanner['phase']> = 'starting'
  let burst = { since: 0, events: 0 }
  let largeBytesLeft = LARGE_FILES_MAX_BYTES
  let isWorking = false

  const requeue = (path: string, task: ScanTask): void => (task.span ? urgent : background).add(path, task)
  const debouncer = createDebouncer(scope, () => parent('sample'), onSettled)
  const { watches, gaps, watchAll } = createCoverage(scope, {
    root,
    isEntered: (folder) => !isNested(folder) && !rules().isSkipped(folder, true),
    onEvent,
    onBlindSpot: scan,
    onGaps: options.onGaps,
  })
  const documents = createDocumentQueue(scope, {
    read: (path, format) => parent('readDocument', path, format),
    onDone(path, task, finding) {
      if (!finding) requeue(path, task)
      else if (!isTriedAgain(finding, task)) record([finding])
      scope.run(work)
    },
  })
  const mayOpenLarge = (bytes: number): boolean => (largeBytesLeft -= bytes) >= 0

  function onEvent(path: string, isStructural: boolean): void {
    if (isMuted(path)) return
    if (burst.events < BURST_EVENTS && Date.now() - burst.since > BURST_MS)
      burst = { since: Date.now(), events: 0 }
    burst.events++
    const isOfNoUse =
      rules().isSkipped(dirname(path), true) ||
      (!isStructural && rules().isSkipped(path, false) && basename(path) !== GITIGNORE)
    if (path === root || !isOfNoUse) debouncer.add(path, isStructural)
  }

  function onSettled(tasks: Map<string, ScanTask>): void {
    for (const [path, task] of [...overtaken.drain(), ...tasks]) urgent.add(path, task)
    const ruled = [...tasks.keys()]
      .filter((path) => [GITIGNORE, DOT_GIT].includes(basename(path)))
      .map(dirname)
    if (ruled.length > 0) {
      rules().reload()
      review(ruled, Date.now() - RULE_CHANGE_SLACK_MS)
    }
    scope.run(work)
  }

  function scan(paths: readonly string[]): void {
    for (const path of gaps.isMissing ? [] : paths) background.add(path, { descend: true })
    scope.run(work)
  }

  function review(paths: string[], since = Date.now()): void {
    roots.adopt(root, since)
    scan(paths)
  }

  function isTriedAgain({ path, reading, silent }: Finding, task: ScanTask): boolean {
    const attempts = task.attempts ?? 0
    const pause = RETRY_MS[attempts]
    if (
      silent ||
      pause === undefined ||
      (reading?.omission !== 'damaged' && reading?.omission !== 'unreadable')
    )
      return false
    scope.after(pause, () => {
      urgent.add(path, { ...task, attempts: attempts + 1 })
      return work()
    })
    return true
  }

  function isOvertaken({ path, last, reading }: Finding, task: ScanTask): boolean {
    if (
      !reading ||
      reading.folder ||
      !task.isDirect ||
      task.wasOvertaken ||
      last <= (task.span?.last ?? last)
    )
      return false
    overtaken.add(path, { ...task, wasOvertaken: true })
    debouncer.add(path, false)
    return true
  }

  function waitForGit(path: string, task: ScanTask): void {
    if (afterGit.isEmpty()) {
      scope.after(GIT_POLL_MS, () => {
        for (const waiting of afterGit.drain()) requeue(...waiting)
        return work()
      })
    }
    afterGit.add(path, task)
  }

  /** Returns the test of whether git is at work on a path, which asks once for each repository. */
  function gitTest(): (path: string, task: ScanTask) => boolean {
    const isQuiet = new Map<Repository, boolean>()
    return (path, { span }) => {
      const repository = rules().repositoryOf(path)
      if (!repository || (span && Date.now() - span.first > BUSY_MAX_MS)) return false
      if (!isQuiet.has(repository)) isQuiet.set(repository, git.catchUp(repository))
      return !isQuiet.get(repository)
    }
  }

  function workOneSlice(queue: ScanQueue): void {
    const deadline = performance.now() + SLICE_MS
    const [isGitAtWork, findings] = [gitTest(), [] as Finding[]]
    const examining = { root, roots, baselines, watches, secretIds, mayOpenLarge, rules: rules() }
    // Going deep first keeps few paths in memory. Otherwise both ends of a move should come before their files.
    const addChild = queue === background && !roots.hasBaselines(root) ? queue.addFirst : queue.add
    for (const [path, task] of queue.drain()) {
      if (isHeld(path) || isNested(path)) continue
      if (isGitAtWork(path, task)) {
        waitForGit(path, task)
        continue
      }
      const { finding, document, children = [] } = examine(path, task, examining)
      if (finding && !isOvertaken(finding, task) && !isTriedAgain(finding, task)) findings.push(finding)
      if (document) documents.add(path, task, document)
      const arrivedAt = finding?.reading && !finding.silent ? finding.first : task.arrivedAt
      for (const child of children) addChild(child, { span: task.span, arrivedAt, descend: true })
      if (performance.now() > deadline) break
    }
    record(findings)
  }

  const hasScans = (): boolean => !background.isEmpty() || !afterGit.isEmpty()

  /** The queue to work on next, if any. */
  function nextQueue(): ScanQueue | undefined {
    if (!urgent.isEmpty()) return urgent
    // A scan would find what the settling events are about, without knowing who was at the keyboard.
    if (!debouncer.isEmpty() && phase === 'ready') return undefined
    if (!hasScans()) {
      const { events } = burst
      burst = { since: 0, events: 0 }
      if (events >= OVERFLOW_EVENTS) options.onOverflow()
      else if (events >= BURST_EVENTS) scan([root])
    }
    return !background.isEmpty() && phase !== 'starting' ? background : undefined
  }

  async function work(): Promise<void> {
    if (isWorking) return
    isWorking = true
    await nextTurn()
    for (let queue = nextQueue(); queue && !scope.closed; queue = nextQueue()) {
      workOneSlice(queue)
      await nextTurn()
    }
    isWorking = false
    if (scope.closed || phase === 'starting' || hasScans() || !documents.isEmpty()) return
    if (!roots.finishAdoption(root) && phase === 'ready') return
    phase = 'ready'
    onPhase()
  }

  /** A commit changes no watched file, so git is asked. */
  const hasCaughtUpWithGit = (): boolean => !rules().repositories().map(git.catchUp).includes(false)

  scope.every(CHECK_EVERY_MS, hasCaughtUpWithGit)
  scope.run(async () => {
    await watchAll()
    phase = 'watching'
    onPhase()
    scan([root])
  })

  return {
    gaps,
    scan,
    review,
    touch: (path) => debouncer.add(path, false),
    async hurry() {
      // Two turns of the event loop are sure to include one poll of the system.
      await nextTurn()
      await nextTurn()
      debouncer.hurry()
    },
    isCaughtUp: () =>
      debouncer.isEmpty() &&
      urgent.isEmpty() &&
      afterGit.isEmpty() &&
      !documents.hasSaved() &&
      hasCaughtUpWithGit(),
    phase: () => phase,
  }
}
