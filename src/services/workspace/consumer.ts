// A feature's part of the workspace thread. It stores what it makes of a change in the transaction that moves the
// baseline, so no crash can fall between the two.

import type { Scope } from '../../core/runtime/scope.ts'
import type { Database } from '../../core/storage/database.ts'
import type { Instances } from '../../core/storage/instances.ts'
import type { Localized } from '../../core/text/language.ts'
import type { GitOperation } from './contract.ts'
import type { Compare } from './diff/compare.ts'
import type { CompareFiles } from './diff/files.ts'
import type { FileChange } from './store/record.ts'
import type { Texts } from './store/texts.ts'
import type { Muting } from './watch/muting.ts'
import type { Scanner } from './watch/scanner.ts'

/** The service watches what all of its consumers ask for, so each picks its own changes by path. */
export interface WatchRequest {
  /** Real paths. */
  roots: string[]
  /** Patterns as in .gitignore. */
  ignore: string[]
  /** Files and folders to leave out, such as those that the consumer itself writes. */
  skipped: string[]
  /** Forget all baselines first, so that what changed while nothing watched is not reported. */
  fresh: boolean
}

/** Each runs inside a transaction, which its failure undoes. */
export interface WorkspaceListener {
  onChange: (change: FileChange) => void
  /** HEAD has moved, or an operation has begun or ended. The files that it wrote follow as changes. */
  onOperation: (operation: GitOperation, verdictFor: FileChange['verdictFor']) => void
  /** A file has turned out to be a program's output, or its muting has ended. */
  onOutput: (path: string, isMuted: boolean) => void
}

/** The service as one consumer sees it. */
export interface Workspace {
  /** It closes when the feature leaves. */
  scope: Scope
  dataDir: string
  database: Database
  texts: Texts
  compare: Compare
  /** The redacted diff of two contents of a file. Null is no file. */
  compareFiles: CompareFiles
  /** Runs `write`, which changes `path` for a session that is told of it in another way. */
  writeFor: (session: string, path: string, write: () => void) => void
  instances: Instances
  hasChildren: (folder: string) => boolean
  watch: (request: WatchRequest) => void
  /** Those of the given roots, or all. Undefined while another host watches. */
  scanners: (roots?: string[]) => Pick<Scanner, 'hurry' | 'isCaughtUp' | 'phase'>[] | undefined
  muting: Pick<Muting, 'muted' | 'unmute' | 'notePrompt'>
  hasBaselines: (roots: string[]) => boolean
  listen: (listener: WorkspaceListener) => void
  /** After changes have been stored, by this host or another, and when the scanner's phase changes. */
  onProgress: (listener: () => unknown) => void
  /** Tells the feature on dsh's thread that there is something new to show. */
  announce: () => Promise<void>
  degrade: (cause: string, reason: Localized | undefined) => Promise<void>
}

export interface Consumer {
  /** SQL for its tables in `database`. Only ever append. */
  migrations: readonly string[]
  /** A query for the hashes of the texts that its tables refer to, which are then kept. */
  textsInUse?: string
  /** Returns the methods that its feature calls. */
  start: (workspace: Workspace) => object
}
