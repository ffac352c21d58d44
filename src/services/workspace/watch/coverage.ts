import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import { entriesOf, identityOf, statsOf } from './disk.ts'
import { createFolderWatches, type FolderWatches } from './folder-watches.ts'

export const CHECK_EVERY_MS = 2000
/** Folders that could not be watched are scanned at every this many checks instead. */
const CHECKS_PER_POLL = 5
const FOLDERS_PER_TURN = 200

/** Where a root is not watched. */
export interface Gaps {
  isMissing: boolean
  /** How many folders the system refuses to watch, and its reason. */
  refused: number
  code: string
}

interface CoverageOptions {
  root: string
  isEntered: (folder: string) => boolean
  onEvent: (path: string, isStructural: boolean) => void
  /** No event will say what changed in these folders. */
  onBlindSpot: (folders: string[]) => void
  onGaps: () => void
}

/** Keeps a root watched, and says where it is not. */
export interface Coverage {
  watches: FolderWatches
  gaps: Gaps
  /** Sets a watch on every folder. This is far quicker than reading files, so it comes before any baseline. */
  watchAll: () => Promise<void>
}

function refusalProblem(count: number, code: string | undefined): Localized | undefined {
  if (count === 0) return undefined
  const advice =
    code === 'ENOSPC'
      ? {
          en: 'Raise fs.inotify.max_user_watches, or add to trail.ignore.',
          zh: '请调高 fs.inotify.max_user_watches，或在 trail.ignore 中排除一些文件夹。',
        }
      : { en: 'Add large folders to trail.ignore.', zh: '请在 trail.ignore 中排除较大的文件夹。' }
  return {
    en: `Reduced coverage: the system refuses to watch ${count} of the folders (${code}), so changes there are noticed late. ${advice.en}`,
    zh: `覆盖不全：系统拒绝监视其中 ${count} 个文件夹（${code}），那里的改动会延迟发现。${advice.zh}`,
  }
}

/** What health says of the gaps of all roots, by cause. */
export function problemsOf(gapsByRoot: [string, Gaps][]): Record<string, Localized | undefined> {
  const missing = gapsByRoot.flatMap(([root, { isMissing }]) => (isMissing ? root : [])).join(', ')
  const refusals = gapsByRoot.map(([, gaps]) => gaps).filter(({ refused }) => refused > 0)
  return {
    missing: missing
      ? { en: `There is no folder at ${missing}.`, zh: `找不到文件夹：${missing}。` }
      : undefined,
    coverage: refusalProblem(
      refusals.reduce((sum, { refused }) => sum + refused, 0),
      refusals[0]?.code,
    ),
  }
}

export function createCoverage(
  scope: Scope,
  { root, isEntered, onEvent, onBlindSpot, onGaps }: CoverageOptions,
): Coverage {
  function identityNow(): string | undefined {
    const stats = statsOf(root)
    return stats?.isDirectory() ? identityOf(stats) : undefined
  }
  let identity = identityNow()
  let checks = 0
  const gaps: Gaps = { isMissing: identity === undefined, refused: 0, code: '' }
  const watches = createFolderWatches(scope, {
    onEvent,
    onCoverage(refused, code) {
      Object.assign(gaps, { refused, code })
      onGaps()
    },
  })

  scope.every(CHECK_EVERY_MS, () => {
    // No watch reports that a root has appeared, or has been replaced by another folder.
    if (identity !== (identity = identityNow())) {
      gaps.isMissing = identity === undefined
      onGaps()
      if (!gaps.isMissing) onBlindSpot([root])
    }
    if (++checks % CHECKS_PER_POLL === 0 && gaps.refused > 0) onBlindSpot(watches.unwatched())
  })

  return {
    watches,
    gaps,
    async watchAll() {
      const folders = gaps.isMissing ? [] : [root]
      for (const [index, folder] of folders.entries()) {
        if (index % FOLDERS_PER_TURN === 0) await nextTurn()
        if (scope.closed) return
        watches.add(folder, folder === root)
        for (const { name } of entriesOf(folder).filter((entry) => entry.isDirectory())) {
          if (isEntered(join(folder, name))) folders.push(join(folder, name))
        }
      }
    },
  }
}
