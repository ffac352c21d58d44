import { dirname } from 'node:path'
import { createScope, type Scope } from '../../../core/runtime/scope.ts'
import { isWithin, realPath } from '../../../core/storage/paths.ts'
import type { WatchRequest } from '../consumer.ts'
import type { Repository } from '../git/repository.ts'
import { problemsOf } from './coverage.ts'
import { createRules, type Exclusions, type Rules } from './rules.ts'
import { startScanner, type Scanner, type ScannerOptions } from './scanner.ts'

/** What git has just checked out is news, though the rules have changed with it. */
const CHECKOUT_SLACK_MS = 5000

export interface WatchedRoot {
  path: string
  rules: Rules
  /** Undefined while another host watches. */
  scanner?: Scanner | undefined
}

/** Keeps a scanner on each root that the consumers ask for. One comes or goes without disturbing the others. */
export interface WatchRequests {
  /** Undefined withdraws the consumer's request. Its baselines stay for its return. */
  set: (consumer: string, request: WatchRequest | undefined) => void
  setLeaseHeld: (isHeld: boolean) => void
  /** The innermost one that holds `path`. */
  rootOf: (path: string) => WatchedRoot | undefined
  /** Those that watch anything in the given folders. Undefined while another host watches. */
  scanners: (folders?: readonly string[]) => Scanner[] | undefined
  reloadRules: (repository: Repository) => void
}

interface RequestOptions extends Omit<
  ScannerOptions,
  'root' | 'rules' | 'secretIds' | 'isNested' | 'onGaps' | 'onOverflow'
> {
  dataDir: string
  /** Baselines have been forgotten. */
  onRootGone: () => void
}

export function createWatchRequests(
  scope: Scope,
  { dataDir, onRootGone, ...options }: RequestOptions,
): WatchRequests {
  const { roots, parent } = options
  const requests = new Map<string, WatchRequest>()
  const secretIds = new Set<string>()
  /** Innermost first. */
  let watched: (WatchedRoot & { scope?: Scope | undefined })[] = []
  let exclusions: Exclusions = { patterns: [], paths: [] }
  let isLeaseHeld = false
  scope.defer(() => Promise.all(watched.map(async (root) => root.scope?.close())))

  const union = (field: 'roots' | 'ignore' | 'skipped'): string[] => [
    ...new Set([...requests.values()].flatMap((request) => request[field])),
  ]
  const rootOf = (path: string): WatchedRoot | undefined => watched.find((root) => isWithin(root.path, path))

  const reportGaps = scope.guard(() => {
    const problems = problemsOf(
      watched.flatMap(({ path, scanner }) => (scanner ? [[path, scanner.gaps]] : [])),
    )
    return Promise.all(Object.entries(problems).map(([cause, reason]) => parent('problem', cause, reason)))
  })

  function startOrStop(root: (typeof watched)[number], isWanted: boolean): void {
    if (isWanted === (root.scanner !== undefined)) return
    void root.scope?.close()
    root.scope = isWanted ? createScope(scope.fail) : undefined
    root.scanner =
      root.scope &&
      startScanner(root.scope, {
        ...options,
        secretIds,
        root: root.path,
        rules: () => root.rules,
        isNested: (path) => rootOf(path) !== root,
        onGaps: reportGaps,
        onOverflow: () => watched.forEach(({ path, scanner }) => scanner?.scan([path])),
      })
  }

  function setExclusions(next: Exclusions): void {
    const moved = [...new Set(next.paths).symmetricDifference(new Set(exclusions.paths))]
    const isEverywhere = next.patterns.join('\n') !== exclusions.patterns.join('\n')
    exclusions = next
    for (const root of watched) {
      const affected = isEverywhere ? [root.path] : moved.filter((path) => isWithin(root.path, path))
      if (affected.length === 0) continue
      root.rules = createRules(root.path, next)
      root.scanner?.review(affected)
    }
  }

  function setRoots(paths: string[]): void {
    for (const root of watched) if (!paths.includes(root.path)) startOrStop(root, false)
    const gone = roots.set(paths)
    watched = paths
      .toSorted((left, right) => right.length - left.length)
      .map(
        (path) =>
          watched.find((root) => root.path === path) ?? { path, rules: createRules(path, exclusions) },
      )
    // The root around one that has gone takes its folder over.
    for (const path of gone) rootOf(path)?.scanner?.review([path])
    if (gone.length > 0) onRootGone()
  }

  function apply(isFresh: boolean): void {
    if (requests.size === 0) {
      for (const root of watched.splice(0)) startOrStop(root, false)
      return
    }
    if (isFresh) setRoots([])
    setExclusions({
      patterns: union('ignore'),
      paths: [realPath(dirname(dataDir)), realPath(dataDir), ...union('skipped')],
    })
    setRoots(union('roots'))
    for (const root of watched) startOrStop(root, isLeaseHeld)
    reportGaps()
  }

  return {
    rootOf,
    set(consumer, request) {
      if (request) requests.set(consumer, request)
      else requests.delete(consumer)
      apply(request?.fresh ?? false)
    },
    setLeaseHeld(isHeld) {
      isLeaseHeld = isHeld
      apply(false)
    },
    scanners: (folders) =>
      isLeaseHeld
        ? watched.flatMap(({ path, scanner = [] }) =>
            !folders || folders.some((folder) => isWithin(folder, path)) ? scanner : [],
          )
        : undefined,
    reloadRules(repository) {
      for (const { path, rules, scanner } of watched) {
        if (
          !rules.repositories().some(({ top }) => top === repository.top) ||
          !rules.reloadRepository(repository)
        )
          continue
        scanner?.review(
          [isWithin(path, repository.top) ? repository.top : path],
          Date.now() - CHECKOUT_SLACK_MS,
        )
      }
    },
  }
}
