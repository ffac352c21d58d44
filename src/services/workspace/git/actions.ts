// What git did between two states, in git's own words: "switch main → fix", "pull on main, 1a2b3c4 → 5d6e7f8".

import { maskSecrets } from '../../../core/secrets/secret-patterns.ts'
import { clip } from '../../../core/text/format.ts'
import { NOT_FINISHED } from '../contract.ts'
import { isNone } from './objects.ts'
import type { GitState } from './state.ts'

const LOG_LINE =
  /^(?<from>[a-f\d]+) (?<to>[a-f\d]+) [^\t]*(?:\t(?<head>[^\s:]*)(?<detail>(?:(?!: ).)*)(?:: (?<rest>.*))?)?$/s
/** These write a line for each commit. */
const REPEATING = ['commit', 'rebase', 'pull', 'cherry-pick', 'revert', 'am']
const SUBJECT_MAX_CHARS = 60

/** One move of HEAD. */
export interface Move {
  verb: string
  /** What followed the verb, before the colon and after it. */
  detail: string
  rest: string
  from: string
  to: string
}

const short = (name: string): string => (/^[a-f\d]{40,}$/.test(name) ? name.slice(0, 7) : name)

function moveIn(line: string): Move {
  const { from = '', to = '', head = '', detail = '', rest = '' } = LOG_LINE.exec(line)?.groups ?? {}
  // The first line of a new worktree has no message.
  const verb = head.toLowerCase() || (isNone(from) ? 'worktree add' : 'update-ref')
  return { verb: verb === 'checkout' ? 'switch' : verb, detail: detail.trim(), rest, from, to }
}

/** From HEAD's log or, in a repository that keeps none as a file, from the two states alone. */
export function movesBetween(earlier: GitState, later: GitState, newLines: string[]): Move[] {
  const moves = newLines.map(moveIn).filter(({ to }) => !isNone(to))
  if (
    moves.length > 0 ||
    !(earlier.commit || later.commit) ||
    (earlier.commit === later.commit && earlier.branch === later.branch)
  )
    return moves
  const [from, to] = [earlier.commit, later.commit]
  const rest = `moving from ${earlier.branch || from} to ${later.branch || to}`
  return [
    { verb: earlier.branch === later.branch || !from ? 'moved HEAD' : 'switch', detail: '', rest, from, to },
  ]
}

/** Making a stash or a worktree, and giving an operation up, each end with a reset to where HEAD is. */
export const isInPlace = ({ verb, from, to }: Move): boolean => verb === 'reset' && from === to

function runsOf(moves: Move[]): Move[][] {
  const runs: Move[][] = []
  for (const move of moves) {
    const run = runs.at(-1)
    if (run?.[0]?.verb === move.verb && REPEATING.includes(move.verb)) run.push(move)
    else runs.push([move])
  }
  return runs
}

function commandOf({ verb, detail, rest }: Move, last: Move): string {
  if (last.detail.endsWith('(abort)')) return `${verb} --abort`
  if (verb === 'commit') return detail === '(amend)' ? 'commit --amend' : verb
  if (verb === 'merge') return `merge ${detail.split(' ').map(short).join(' ')}`
  if (verb === 'reset') return `reset to ${short(rest.replace(/^moving to /, ''))}`
  if (verb === 'branch') return 'branch --move'
  if (verb === 'rebase' && detail.endsWith('(start)'))
    return `rebase onto ${short(rest.replace(/^checkout /, ''))}`
  return verb
}

export const onBranch = (branch: string): string => (branch ? ` on ${branch}` : '')

function describeMoves(moves: Move[], firstBranch: string, lastBranch: string): string[] {
  let branch = firstBranch
  return runsOf(moves).flatMap((run, index, runs) => {
    const [first, last] = [run[0], run.at(-1)]
    if (!first || !last) return []
    const [, left, entered] = /^moving from (\S+) to (\S+)$/.exec(first.rest) ?? []
    if (first.verb === 'switch' && left && entered) {
      branch = entered === short(entered) ? entered : ''
      return `switch ${short(left)} → ${short(entered)}`
    }
    if (index === runs.length - 1) branch = lastBranch
    const range = [...new Set([first.from, last.to])].filter((id) => !isNone(id)).map(short)
    const subject =
      first.verb === 'commit' ? JSON.stringify(clip(maskSecrets(last.rest), SUBJECT_MAX_CHARS)) : ''
    const count = first.verb === 'commit' && run.length > 1 ? ` ×${run.length}` : ''
    return `${commandOf(first, last)}${count}${onBranch(branch)} (${range.join(' → ')}${subject && ` ${subject}`})`
  })
}

/** Empty when HEAD has not moved and no operation has begun or been given up. */
export function actionsBetween(
  earlier: GitState,
  later: GitState,
  moves: Move[],
  hasStashed: boolean,
): string[] {
  const [begun, ended] = [later.unfinished, !later.unfinished && earlier.unfinished]
  const meaning = hasStashed ? 'stash' : ended && `${ended.command.split(' ')[0]} --abort`
  const isExplained = meaning || moves[0]?.verb === 'worktree add'
  const actions = describeMoves(
    isExplained ? moves.filter((move) => !isInPlace(move)) : moves,
    earlier.branch,
    later.branch,
  )
  const reset = moves.findIndex(isInPlace)
  // A stash of some paths alone resets nothing.
  if (meaning && (reset >= 0 || hasStashed))
    actions.splice(Math.min(Math.max(reset, 0), actions.length), 0, `${meaning}${onBranch(earlier.branch)}`)

  if (!begun || (earlier.unfinished && moves.length === 0)) return actions
  const isLogged = REPEATING.includes(moves.at(-1)?.verb ?? '') && moves.at(-1)?.verb !== 'commit'
  const last = isLogged
    ? actions.pop()
    : `${`${begun.command} ${begun.source}`.trim()}${onBranch(later.branch)}`
  return [...actions, `${last}${NOT_FINISHED}`]
}
