// Git logs a stash that is made, and nothing else of this. The rest is told from the list of stashes and from its last merge.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { statsOf } from '../watch/disk.ts'
import { isInPlace, type Move } from './actions.ts'
import { blobsBetween, stashedPaths } from './objects.ts'
import { textIn, type Repository } from './repository.ts'
import type { GitState } from './state.ts'

export interface Stashing {
  hasStashed: boolean
  /** What brought changes into the files without moving HEAD. */
  applied: string | undefined
  /** What either wrote. */
  paths: string[]
}

const onlyIn = (state: GitState, other: GitState): string[] =>
  state.stashes.filter((stash) => !other.stashes.includes(stash))

export function stashingBetween(
  repository: Repository,
  earlier: GitState,
  later: GitState,
  moves: Move[],
): Stashing {
  const { gitDir } = repository
  const timeOf = (name: string): number => statsOf(join(gitDir, name))?.mtimeMs ?? 0
  // All worktrees share the list, so it may have changed for another.
  const [made, gone] =
    timeOf('index') > earlier.at ? [onlyIn(later, earlier), onlyIn(earlier, later)] : [[], []]
  const hasMerged = !later.unfinished && timeOf('AUTO_MERGE') > earlier.at
  const isLast =
    hasMerged &&
    timeOf('AUTO_MERGE') >= timeOf('logs/HEAD') &&
    moves.every((move) => isInPlace(move) || move.verb === 'switch')
  const tree = hasMerged ? /^[a-f\d]+/.exec(textIn(gitDir, 'AUTO_MERGE'))?.[0] : undefined
  const merged = (): string[] => (tree ? blobsBetween(repository, 'HEAD', tree).map(([path]) => path) : [])
  const pathsOf = (stashes: string[]): string[] =>
    stashes.slice(-2).flatMap((stash) => stashedPaths(repository, stash))
  const stashed = { hasStashed: made.length > 0, applied: undefined, paths: pathsOf(made) }
  const withApplied = (applied: string, stashes: string[]): Stashing => ({
    ...stashed,
    applied,
    paths: [...stashed.paths, ...merged(), ...pathsOf(stashes)],
  })

  if (gone.length > 0 && (hasMerged || moves.length === 0)) return withApplied('stash pop', gone)
  if (isLast && existsSync(join(gitDir, 'MERGE_MSG')))
    return withApplied('cherry-pick or revert --no-commit', [])
  // Made and popped since we last looked. What it brought back is the person's own work.
  if (hasMerged && made.length === 0 && !earlier.unfinished && moves.some(isInPlace))
    return { hasStashed: true, applied: 'stash pop', paths: [] }
  return isLast && later.stashes.length > 0 ? withApplied('stash apply', later.stashes.slice(-1)) : stashed
}
