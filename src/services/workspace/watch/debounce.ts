import { within, type Scope } from '../../../core/runtime/scope.ts'
import type { PresenceSample } from '../../presence/index.ts'
import type { EventSample } from '../authorship/evidence.ts'
import type { ScanTask } from './scan-queue.ts'

/** Lets an editor finish the steps of one save. */
const SETTLE_MS = 40
const SAMPLE_MAX_MS = 200
/** Events this close together share one look at the desktop. */
const SAMPLE_SHARED_MS = 5

/** Gathers events for a moment, and meanwhile asks what the person is doing. */
export interface Debouncer {
  add: (path: string, descend: boolean) => void
  /** Passes on what has gathered without waiting any longer. */
  hurry: () => void
  isEmpty: () => boolean
}

interface Moment {
  at: number
  sample: Promise<EventSample | undefined>
}

interface PathEvents {
  first: Moment
  last: Moment
  descend: boolean
}

export function createDebouncer(
  scope: Scope,
  sample: () => Promise<PresenceSample | undefined>,
  onSettled: (tasks: Map<string, ScanTask>) => void,
): Debouncer {
  let open: { paths: Map<string, PathEvents>; cancel: () => void } | undefined
  let asked: Moment | undefined
  let closing = 0
  let hasSource = false

  async function sampleAt(at: number): Promise<EventSample | undefined> {
    const answer = await within(
      SAMPLE_MAX_MS,
      sample().then((found) => ({ found })),
    )
    if (answer) hasSource = answer.found !== undefined
    // With no answer in time, the person may have been doing anything.
    const found = answer ? answer.found : hasSource && { idleMs: 0, awayMs: 0, locked: false }
    return found ? { ...found, inputAt: at - found.idleMs, lateMs: Date.now() - at } : undefined
  }

  /** Asked as the event arrives: a moment later the person may be in another window. */
  function now(): Moment {
    const at = Date.now()
    if (!asked || Math.abs(at - asked.at) > SAMPLE_SHARED_MS) asked = { at, sample: sampleAt(at) }
    return { at, sample: asked.sample }
  }

  async function close(): Promise<void> {
    const [batch, latest] = [open, asked]
    if (!batch) return
    open = asked = undefined
    batch.cancel()
    closing++
    const tasks = new Map<string, ScanTask>()
    const inputAt = (await latest?.sample)?.inputAt ?? 0
    for (const [path, { first, last, descend }] of batch.paths) {
      const isSuperseded = inputAt > last.at
      const samples = [await first.sample, await last.sample].flatMap((each) =>
        each ? { ...each, isSuperseded } : [],
      )
      tasks.set(path, { span: { first: first.at, last: last.at, samples }, isDirect: true, descend })
    }
    closing--
    if (!scope.closed) onSettled(tasks)
  }

  return {
    add(path, descend) {
      open ??= { paths: new Map(), cancel: scope.after(SETTLE_MS, close) }
      const [earlier, last] = [open.paths.get(path), now()]
      open.paths.set(path, {
        first: earlier?.first ?? last,
        last,
        descend: descend || earlier?.descend === true,
      })
    },
    hurry: () => scope.run(close),
    isEmpty: () => !open && closing === 0,
  }
}
