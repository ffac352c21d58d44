import type { Scope } from '../../../core/runtime/scope.ts'
import { READERS_MAX, type DocumentText, type Format } from '../../documents/formats.ts'
import type { Finding } from '../store/record.ts'
import { statsOf } from './disk.ts'
import type { PendingDocument } from './examine.ts'
import { readingOfDocument, stampOf } from './read.ts'
import type { ScanTask } from './scan-queue.ts'

const SLOW_MS = 200

interface DocumentQueueOptions {
  read: (path: string, format: Format) => Promise<DocumentText | undefined>
  /** Gets no finding if the file changed again while it was being parsed. */
  onDone: (path: string, task: ScanTask, finding: Finding | undefined) => void
}

/** Documents take long to parse, so they wait apart from other files, and saved ones go before baselines. */
export interface DocumentQueue {
  add: (path: string, task: ScanTask, document: PendingDocument) => void
  isEmpty: () => boolean
  /** Whether a document that an event named is waiting or being parsed. */
  hasSaved: () => boolean
}

export function createDocumentQueue(scope: Scope, { read, onDone }: DocumentQueueOptions): DocumentQueue {
  type Job = { path: string; task: ScanTask; document: PendingDocument }
  const [saved, scanned, running] = [new Map<string, Job>(), new Map<string, Job>(), new Map<string, Job>()]
  const slow = new Set<Job>()

  const firstIn = (queue: Map<string, Job>): Job | undefined =>
    queue.values().find(({ path }) => !running.has(path))

  async function run(job: Job): Promise<void> {
    const { path, task, document } = job
    for (const queue of [saved, scanned]) queue.delete(path)
    running.set(path, job)
    const cancel = scope.after(SLOW_MS, () => (slow.add(job), startNext()))
    const text = await read(path, document.format)
    cancel()
    running.delete(path)
    slow.delete(job)
    if (!text || scope.closed) return
    const now = statsOf(path)
    const isCurrent = now && stampOf(now) === stampOf(document.stats)
    onDone(path, task, isCurrent ? document.complete(readingOfDocument(text, document.stats)) : undefined)
    startNext()
  }

  /** One at a time, but a saved document does not wait for slow ones. */
  function startNext(): void {
    if (running.size > slow.size || running.size >= READERS_MAX) return
    const job = firstIn(saved) ?? (running.size === 0 ? firstIn(scanned) : undefined)
    if (job) scope.run(() => run(job))
  }

  return {
    add(path, task, document) {
      if (!task.span && saved.has(path)) return
      ;(task.span ? saved : scanned).set(path, { path, task, document })
      startNext()
    },
    isEmpty: () => running.size + saved.size + scanned.size === 0,
    hasSaved: () => saved.size > 0 || running.values().some(({ task }) => task.span !== undefined),
  }
}
