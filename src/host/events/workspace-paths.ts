import { isAbsolute, relative, resolve, sep } from 'node:path'
import { isWithin } from '../../core/storage/paths.ts'
import type { Action, AgentEvent } from './vocabulary.ts'

function shortened(path: string, workspace: string, folder: string): string {
  const full = resolve(folder, path)
  if (!isWithin(resolve(workspace), full)) return isAbsolute(path) ? path : full
  return relative(workspace, full).replaceAll(sep, '/') || '.'
}

function actionWithin(action: Action, workspace: string, folder: string): Action {
  // For a search or a command, no path means the session's folder.
  const spelled = (path: string): string =>
    path === '' && (folder === workspace || 'paths' in action || action.kind === 'read')
      ? path
      : shortened(path, workspace, folder)
  if ('paths' in action) return { ...action, paths: action.paths.map(spelled) }
  if ('path' in action) return { ...action, path: spelled(action.path) }
  return action.kind === 'shell' ? { ...action, workdir: spelled(action.workdir) } : action
}

/** Gives each file in a call one spelling: relative inside the workspace, and absolute outside it. */
export function withWorkspacePaths(event: AgentEvent, workspace: string | undefined): AgentEvent {
  if (event.type !== 'tool-called' || workspace === undefined) return event
  return { ...event, action: actionWithin(event.action, workspace, event.folder ?? workspace) }
}
