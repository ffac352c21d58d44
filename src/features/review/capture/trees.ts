// The folders that are followed: their watches, and the rules for what is left out.

import { homedir } from 'node:os'
import { basename, dirname } from 'node:path'
import { createScope, type Scope } from '../../../core/runtime/scope.ts'
import { isSecretFile } from '../../../core/secrets/secret-files.ts'
import { isWithin, realPath } from '../../../core/storage/paths.ts'
import { DOT_GIT } from '../../../services/workspace/git/repository.ts'
import { createFolderWatches, type FolderWatches } from '../../../services/workspace/watch/folder-watches.ts'
import { createRules, GITIGNORE, type Rules } from '../../../services/workspace/watch/rules.ts'

/** A tree with more gets file tools only. */
const [ENTRIES_MAX, FOLDERS_MAX] = [120_000, 20_000]
const TREES_MAX = 6
/** The system drops events silently when its queue overflows, so after this many all is looked through. */
const BURST_EVENTS = 4000

export interface Tree {
  root: string
  scope: Scope
  watches: FolderWatches
  rules: Rules
  /** The rules before a change that has yet to be worked through. What they left out was not followed. */
  formerRules: Rules | undefined
  /** The size of the first copy so far. */
  entries: number
  folders: number
  bytes: number
}

export interface Trees {
  /** Returns the new tree, unless the folder is followed already or cannot be. */
  add: (root: string) => Tree | undefined
  /** The innermost one. */
  of: (path: string) => Tree | undefined
  all: () => Tree[]
  isTooLarge: (root: string) => boolean
  /** Gives up a tree that has turned out to be huge. */
  dropIfHuge: (tree: Tree) => boolean
  /** The folders to look through, because events may be missing or rules have changed. */
  takeBlindSpots: () => string[]
}

interface TreeOptions {
  /** Folders that are never followed. */
  excluded: string[]
  onEvent: (path: string, isStructural: boolean) => void
  onDrop: (root: string) => void
}

/** A secret file is usually ignored by git, and its loss has to be told all the same. */
export const isFollowed = (rules: Rules, path: string, isFolder: boolean): boolean =>
  !rules.isSkipped(path, isFolder) ||
  (!isFolder && !rules.isSkipped(dirname(path), true) && isSecretFile(path))

export function createTrees(scope: Scope, { excluded, onEvent, onDrop }: TreeOptions): Trees {
  /** The one that was used last comes last. */
  const trees = new Set<Tree>()
  const [huge, ruled] = [new Set<string>(), new Set<string>()]
  let events = 0
  scope.defer(() => Promise.all([...trees].map((tree) => tree.scope.close())))

  const rulesFor = (root: string): Rules => createRules(root, { patterns: [], paths: excluded })
  const isTooLarge = (root: string): boolean =>
    huge.has(root) || isWithin(root, realPath(homedir())) || root === dirname(root)

  function of(path: string): Tree | undefined {
    let found: Tree | undefined
    for (const tree of trees)
      if (isWithin(tree.root, path) && tree.root.length > (found?.root.length ?? 0)) found = tree
    return found
  }

  function drop(tree: Tree): void {
    for (const each of trees) {
      if (!isWithin(tree.root, each.root)) continue
      trees.delete(each)
      void each.scope.close()
    }
    onDrop(tree.root)
  }

  function hear(tree: Tree, path: string, isStructural: boolean): void {
    events++
    if (tree.rules.isSkipped(dirname(path), true) && path !== tree.root) return
    if (basename(path) === GITIGNORE || (basename(path) === DOT_GIT && isStructural)) ruled.add(dirname(path))
    if (events <= BURST_EVENTS) onEvent(path, isStructural)
  }

  return {
    of,
    isTooLarge,
    all: () => [...trees],
    add(root) {
      const around = of(root)
      if (around && !around.rules.isSkipped(root, true)) return void (trees.delete(around), trees.add(around))
      if (isTooLarge(root)) return undefined
      const [own, rules] = [createScope(scope.fail), rulesFor(root)]
      for (const inner of trees)
        if (isWithin(root, inner.root) && !rules.isSkipped(inner.root, true)) drop(inner)
      for (const oldest of [...trees].slice(0, 1 - TREES_MAX)) drop(oldest)
      const watches = createFolderWatches(own, {
        onEvent: (...event) => hear(tree, ...event),
        onCoverage() {},
      })
      const tree: Tree = {
        root,
        scope: own,
        watches,
        rules,
        formerRules: undefined,
        entries: 0,
        folders: 0,
        bytes: 0,
      }
      trees.add(tree)
      return tree
    },
    dropIfHuge(tree) {
      if (tree.entries <= ENTRIES_MAX && tree.folders <= FOLDERS_MAX) return false
      huge.add(tree.root)
      drop(tree)
      return true
    },
    takeBlindSpots() {
      const isBurst = events > BURST_EVENTS
      for (const tree of new Set([...ruled].flatMap((folder) => of(folder) ?? []))) {
        tree.formerRules ??= tree.rules
        tree.rules = rulesFor(tree.root)
      }
      const folders = [
        ...ruled,
        ...[...trees].flatMap(({ root, watches }) => (isBurst ? root : watches.unwatched())),
      ]
      ruled.clear()
      events = 0
      return folders
    },
  }
}
