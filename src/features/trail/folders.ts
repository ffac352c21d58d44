// The folders that are watched for a session, which from dsh 0.2.1 can leave its workspace.

import { homedir, tmpdir } from 'node:os'
import { isWithin, realPath } from '../../core/storage/paths.ts'
import { repositoryAround } from '../../services/workspace/git/repository.ts'
import type { StoredBinding } from './bindings.ts'
import type { Whereabouts } from './protocol.ts'

/** What has to be watched besides the workspace. A worktree inside it is, since it usually ignores itself. */
export function movedRootOf({ workspace, folder }: StoredBinding, dshHome: string): string | undefined {
  if (!workspace || !folder) return undefined
  const top = repositoryAround(folder)?.top
  if (isWithin(workspace, folder)) return top && !isWithin(top, workspace) ? top : undefined
  // A step into such a folder is no leave to read all that lies below it.
  const isTooWide = (root: string): boolean =>
    isWithin(dshHome, root) ||
    [workspace, dshHome, realPath(homedir()), realPath(tmpdir())].some((inner) => isWithin(root, inner))
  return [top, folder].find((root) => root !== undefined && !isTooWide(root))
}

export function whereaboutsOf({ workspace, folder }: StoredBinding): Whereabouts {
  const [here, home] = folder && workspace ? [folder, workspace].map(repositoryAround) : []
  const isInWorktree = here && home && here.top !== home.top && here.commonDir === home.gitDir
  return {
    folder: folder ?? workspace ?? undefined,
    checkouts: isInWorktree ? { worktree: here.top, main: home.top } : undefined,
  }
}
