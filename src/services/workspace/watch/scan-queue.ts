import type { EventSample } from '../authorship/evidence.ts'

/** The events that named a path, or a folder above it. */
export interface EventSpan {
  first: number
  last: number
  /** What the person was doing at the first event and at the last. Empty where that is not known. */
  samples: EventSample[]
}

/** A reason to look at a path. */
export interface ScanTask {
  /** A scan has none. */
  span?: EventSpan | undefined
  /** An event named this very path. */
  isDirect?: boolean
  /** Look into it if it is a folder. */
  descend: boolean
  /** When a folder above it arrived. What came along inside keeps its older times. */
  arrivedAt?: number | undefined
  /** How many times it has been found half-written or locked. */
  attempts?: number
  /** It has been put off once, for a write that came after its last event. */
  wasOvertaken?: boolean | undefined
}

function merge(earlier: EventSpan | undefined, later: EventSpan | undefined): EventSpan | undefined {
  if (!earlier || !later) return later ?? earlier
  return {
    first: Math.min(earlier.first, later.first),
    last: Math.max(earlier.last, later.last),
    samples: [...earlier.samples.slice(0, 1), ...later.samples.slice(-1)],
  }
}

export interface ScanQueue {
  /** Merges the task with one that already waits for the same path. */
  add: (path: string, task: ScanTask) => void
  addFirst: (path: string, task: ScanTask) => void
  /** Takes tasks out, those that are added meanwhile too. */
  drain: () => Iterable<[string, ScanTask]>
  isEmpty: () => boolean
}

export function createScanQueue(): ScanQueue {
  const tasks = new Map<string, ScanTask>()
  const first: [string, ScanTask][] = []
  return {
    add(path, task) {
      const queued = tasks.get(path)
      if (!queued) return void tasks.set(path, task)
      tasks.set(path, {
        span: merge(queued.span, task.span),
        isDirect: queued.isDirect || task.isDirect,
        descend: queued.descend || task.descend,
        wasOvertaken: queued.wasOvertaken,
        arrivedAt: task.arrivedAt ?? queued.arrivedAt,
      })
    },
    addFirst: (path, task) => void first.push([path, task]),
    *drain() {
      const inOrder = tasks.entries()
      for (let next; (next = first.pop() ?? inOrder.next().value);) {
        if (tasks.get(next[0]) === next[1]) tasks.delete(next[0])
        yield next
      }
    },
    isEmpty: () => tasks.size + first.length === 0,
  }
}
