import type { Scope } from '../../../core/runtime/scope.ts'
import type { DocumentText, Format } from '../documents/contract.ts'
import type { Finding } from '../store/record.ts'
import { statsOf } from './disk.ts'
import type { PendingDocument } from './examine.ts'
import { readingOfDocument, stampOf } from './read.ts'
import type { ScanTask } from './scan-queue.ts'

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
  const [saved, scanned] = [new Map<string, Job>(), new Map<string, Job>()]
  let current: Job | undefined

  const takeNext = (): Job | undefined => saved.values().next().value ?? scanned.values().next().value

  async function work(): Promise<void> {
    for (let job = takeNext(); job && !scope.closed; job = takeNext()) {
      const { path, task, document } = (current = job)
      for (const queue of [saved, scanned]) queue.delete(path)
      const text = await read(path, document.format)
      current = undefined
      if (!text || scope.closed) return
      const now = statsOf(path)
      onDone(
        path,
        task,
        now && stampOf(now) === stampOf(document.stats)
          ? document.complete(readingOfDocument(text, document.stats))
          : undefined,
      )
    }
  }

  return {
    add(path, task, document) {
      if (!task.span && saved.has(path)) return
      ;(task.span ? saved : scanned).set(path, { path, task, document })
      if (!current) scope.run(work)
    },
    isEmpty: () => !current && saved.size + scanned.size === 0,
    hasSaved: () => saved.size > 0 || current?.task.span !== undefined,
  }
}
