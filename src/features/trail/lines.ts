// How a change is told to the model and in trail.txt. The browser reads it back: no Node imports.

import { countOf } from '../../core/language.ts'
import { clip } from '../../core/text.ts'
import type { Attribution, Author, Burst, Entry } from './contract.ts'
import { describeBurst, OMISSIONS, shownPath } from './wording.ts'

const COMMAND_MAX_CHARS = 100

export const BYLINES: Record<Author, string> = {
  user: 'by the user',
  'other-session': 'by another session',
  unknown: 'changed outside this conversation, unknown author',
}

/** Quoted, so that a line break in a name cannot start an entry of its own. */
const quoted = (workspace: string | undefined, path: string): string =>
  JSON.stringify(shownPath(workspace, path))

function byline({ author, command }: Attribution): string {
  return `(${BYLINES[author]}${command ? `, while the agent's command ${JSON.stringify(clip(command, COMMAND_MAX_CHARS))} was running` : ''})`
}

export function entryLine(entry: Entry, workspace: string | undefined): string {
  const { kind, path, from, files, omission } = entry
  return [
    kind,
    files !== undefined && 'folder',
    from !== undefined && `${quoted(workspace, from)} to`,
    quoted(workspace, path),
    files && `with ${countOf(files, 'file')}`,
    omission ? `${byline(entry)}; no diff: ${OMISSIONS[omission].en}` : byline(entry),
  ]
    .filter(Boolean)
    .join(' ')
}

export function burstLine(burst: Burst, workspace: string | undefined): string {
  return `${describeBurst(burst).en} in ${quoted(workspace, burst.folder)} ${byline(burst)}`
}
