// Follows what git does in the watched folders, and tells its changes from people's.

import { isSecretFile } from '../../../core/secrets/secret-files.ts'
import type { Database } from '../../../core/storage/database.ts'
import type { GitOperation } from '../contract.ts'
import { formatOf } from '../../documents/formats.ts'
import type { Finding } from '../store/record.ts'
import { statsOf } from '../watch/disk.ts'
import { readingOfBytes } from '../watch/read.ts'
import { bytesOf } from './objects.ts'
import type { Repository } from './repository.ts'
import { mayBeRestored, restoredOutsideIndex, rewriteBetween, type Rewrite } from './rewrite.ts'
import { fingerprintOf, identityOfRepository, isBusy, NO_STATE, readState, type GitState } from './state.ts'

/** A scan or a queue of documents can find a change well after git made it. */
const REWRITE_KEPT_MS = 120_000
const REWRITES_KEPT = 3
/** A repository younger than this, when we first see it, has just been cloned or added. */
const NEW_REPOSITORY_MS = 600_000
/** Each takes a run of git. With more, the difference is a filter's or a hook's, and not someone's edit. */
const BLOBS_READ_MAX = 20
const REFUSALS_MAX = 30

export interface Git {
  /** Takes note of what git has done. False while it is still at work, when the files had better not be read. */
  catchUp: (repository: Repository) => boolean
  /** The finding as git's, or else after what git had put at its path, if that differs. */
  explain: (finding: Finding, repository: Repository) => Finding[]
  tidy: () => void
}

interface GitListeners {
  /** Runs in the transaction that stores the new state. */
  onOperation: (operation: GitOperation) => void
  /** The index or HEAD has changed, and with them maybe what git tracks. */
  onNewState: (repository: Repository) => void
}

export function followGit(database: Database, { onOperation, onNewState }: GitListeners): Git {
  const startedAt = Date.now()
  let refusals = 0
  const recent = new Map<string, { rewrite: Rewrite; readAt: number; blobsLeft: number }[]>()

  function read(repository: Repository, stored: GitState | undefined): void {
    const { top, gitDir } = repository
    const isNew = (statsOf(gitDir)?.birthtimeMs ?? 0) > Math.max(startedAt, Date.now() - NEW_REPOSITORY_MS)
    const { state, newLines } = readState(repository, stored ?? NO_STATE)
    const rewrite =
      (state.commit || state.branch) && (stored || isNew)
        ? rewriteBetween(repository, stored ?? NO_STATE, state, newLines)
        : undefined
    if (rewrite) {
      const earlier = recent.get(top)?.slice(0, REWRITES_KEPT - 1) ?? []
      recent.set(top, [{ rewrite, readAt: Date.now(), blobsLeft: BLOBS_READ_MAX }, ...earlier])
    }
    database.transaction(() => {
      database.run('INSERT OR REPLACE INTO repositories VALUES (?, ?)', top, JSON.stringify(state))
      if (rewrite?.isCertain) onOperation(rewrite.operation)
    })
    if (rewrite) onNewState(repository)
  }

  function stateOf(repository: Repository): GitState | undefined {
    const row = database.get<{ state: string }>(
      'SELECT state FROM repositories WHERE top = ?',
      repository.top,
    )
    const state = row && (JSON.parse(row.state) as GitState)
    return state?.identity === identityOfRepository(repository) ? state : undefined
  }

  /** Asking takes runs of git, so it stops after a few answers of no, as in a build that ends with `git status`. */
  function restored(finding: Finding, repository: Repository): GitOperation | undefined {
    if (!mayBeRestored(repository, finding) || refusals > REFUSALS_MAX) return undefined
    const operation = restoredOutsideIndex(repository, stateOf(repository) ?? NO_STATE, finding)
    refusals += Number(!operation)
    return operation
  }

  return {
    catchUp(repository) {
      if (isBusy(repository)) return false
      const stored = stateOf(repository)
      if (stored?.fingerprint !== fingerprintOf(repository)) read(repository, stored)
      return true
    },
    explain(finding, repository) {
      const { path, reading } = finding
      // An operation that is certain comes before the mere refresh of the index that followed it.
      const candidates = (recent.get(repository.top) ?? []).toSorted(
        (left, right) => Number(right.rewrite.isCertain) - Number(left.rewrite.isCertain),
      )
      const author = candidates.find(({ rewrite }) => rewrite.wrote(finding))?.rewrite
      const [written] = candidates.flatMap((each) => {
        const blob = each.rewrite.takeBlob(path)
        return blob ? { blob, by: each } : []
      })
      // A stash that is popped at once writes the person's edit back, from a blob that git now has.
      const isAmidOperation = candidates.some(
        ({ rewrite, readAt }) => rewrite.isCertain && readAt >= finding.first,
      )
      const cause = author?.operation ?? (!written && !isAmidOperation && restored(finding, repository))
      if (cause) return [{ ...finding, operation: cause }]
      const isText = reading?.text !== undefined && !formatOf(path) && !isSecretFile(path)
      const bytes = written && isText && written.by.blobsLeft-- > 0 && bytesOf(repository, written.blob)
      if (!bytes) return [finding]
      const { operation } = written.by.rewrite
      return [
        {
          path,
          stamp: '',
          reading: readingOfBytes(bytes, path),
          first: operation.at,
          last: operation.at,
          operation,
        },
        finding,
      ]
    },
    tidy() {
      refusals = 0
      for (const [top, [newest]] of recent)
        if (Date.now() - (newest?.readAt ?? 0) > REWRITE_KEPT_MS) recent.delete(top)
    },
  }
}
