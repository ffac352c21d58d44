// How a change is told to the model and in trail.txt. The browser reads it back: no Node imports.

import { clip } from '../../core/text/format.ts'
import { countOf } from '../../core/text/language.ts'
import { OMISSIONS, shownPath } from '../../services/workspace/wording.ts'
import type { Attribution, Author, Burst, Entry } from './contract.ts'
import type { Whereabouts } from './protocol.ts'
import { conflictsIn, describeBurst, describeGit, ONLY, sizeOf } from './wording.ts'

const COMMAND_MAX_CHARS = 100
/** A batch with no known cause is told by its folder. A few names are added while they are a fair sample of it. */
const [SAMPLE_NAMES, SAMPLED_MAX] = [3, 99]

export const IN_MAIN_CHECKOUT = ' in the main checkout'

export const BYLINES: Record<Author, string> = {
  user: 'by the user',
  'other-session': 'by another session',
  unknown: 'changed outside this conversation, unknown author',
}

/** Quoted, so that a line break in a name cannot start an entry of its own. */
const quoted = ({ folder }: Whereabouts, path: string): string => JSON.stringify(shownPath(folder, path))

function located(where: Whereabouts, path: string): string {
  const isIn = (folder: string | undefined): boolean => shownPath(folder, path) !== path
  return (
    quoted(where, path) +
    (isIn(where.checkouts?.main) && !isIn(where.checkouts?.worktree) ? IN_MAIN_CHECKOUT : '')
  )
}

const whileRunning = (command: string | undefined): string =>
  command ? `, while the agent's command ${JSON.stringify(clip(command, COMMAND_MAX_CHARS))} was running` : ''

const byline = ({ author, command }: Attribution): string => `(${BYLINES[author]}${whileRunning(command)})`

const listed = (names: string[], total: number): string =>
  names.join(', ') + (total > names.length ? ` and ${total - names.length} more` : '')

/** Without `hasByline`, for a file under a line that says who changed it. */
export function entryLine(entry: Entry, where: Whereabouts, hasByline = true): string {
  const { kind, path, from, files, omission, only } = entry
  return [
    kind,
    files !== undefined && 'folder',
    from !== undefined && `${quoted(where, from)} to`,
    located(where, path),
    files && `with ${countOf(files, 'file')}`,
    [hasByline && byline(entry), only && ONLY[only].en, omission && `no diff: ${OMISSIONS[omission].en}`]
      .filter(Boolean)
      .join('; '),
  ]
    .filter(Boolean)
    .join(' ')
}

function gitLine(burst: Burst, where: Whereabouts): string {
  const { conflicts = [], conflictCount = 0 } = burst.operations?.at(-1) ?? {}
  const isHere =
    where.folder !== undefined &&
    shownPath(burst.folder, where.folder) !== where.folder &&
    burst.folder !== where.checkouts?.main
  return [
    describeGit(burst),
    isHere ? '' : ` in ${located(where, burst.folder)}`,
    burst.author === 'other-session' ? ` ${byline(burst)}` : '',
    `: ${describeBurst(burst).en}`,
    conflictCount > 0
      ? `; ${
          conflictsIn(
            listed(
              conflicts.map((path) => quoted(where, path)),
              conflictCount,
            ),
          ).en
        }`
      : '',
  ].join('')
}

export function burstLine(burst: Burst, where: Whereabouts): string {
  const { cause, only, command, folder, names = [] } = burst
  if (cause === 'git') return gitLine(burst, where)
  const [what, size] = [describeBurst(burst).en, sizeOf(burst)]
  const first = (count: number): string =>
    listed(
      names.slice(0, count).map((path) => quoted(where, path)),
      size,
    )
  if (cause) return `${what}${whileRunning(command)}: ${first(names.length)}`
  const sample = names.length > 0 && size <= SAMPLED_MAX ? `: ${first(SAMPLE_NAMES)}` : ''
  return `${what} in ${located(where, folder)} ${byline(burst)}${only ? `; ${ONLY[only].en}` : ''}${sample}`
}
