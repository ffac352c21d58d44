// Works out what an undo or a redo will write, and what it has to leave alone.

import { dirname } from 'node:path'
import { isWithin, realPath, withFolders } from '../../../core/storage/paths.ts'
import type { Direction, Effect, Obstacle, Outcome, UndoRequest } from '../contract.ts'
import type { History, Transition, Undo } from '../store/history.ts'
import { isFileOrLink, isSame, type Maybe } from '../store/state.ts'
import { afterOf, beforeOf, certaintyOf, changesOf, isOfFile, noCopyOf, type FileChange } from './changes.ts'
import type { Contents } from './contents.ts'

/** The taking back of one file's change in one turn. */
export interface Move {
  turn: number
  file: string
  /** Two for a file that was moved. */
  transitions: Transition[]
  /** For a redo: the undos that it ends. */
  undos: number[]
  isMerged: boolean
  isInDoubt: boolean
}

export interface Plan {
  session: string
  direction: Direction
  hunk: number | null
  /** In the order in which they build on each other. */
  moves: Move[]
  left: Outcome['left']
}

export interface Planning {
  history: History
  contents: Contents
  look: (path: string) => Maybe | undefined
  /** The heading of the hunk that the request names. */
  heading: string | undefined
}

/** `resolve` gives the paths' new states from their present ones, and may `overwrite` those. */
interface Candidate extends Pick<Move, 'turn' | 'file' | 'undos' | 'isInDoubt'> {
  paths: string[]
  isFolder: boolean
  obstacle?: Obstacle | undefined
  resolve: (now: Maybe[]) => (Maybe | undefined)[]
  overwrite: Maybe[]
}

function undoOf(
  change: FileChange,
  turn: number,
  isNamed: boolean,
  { contents, heading }: Planning,
): Candidate {
  const { path, from, steps } = change
  const common = {
    turn,
    file: path,
    undos: [],
    isFolder: !isOfFile(change),
    isInDoubt: certaintyOf(change) !== 'sure',
  }
  const isStored = { has: (hash: string) => contents.bytesOf({ type: 'file', mode: 0, hash }) !== undefined }
  const obstacle =
    noCopyOf(change, isStored) ?? (certaintyOf(change) === 'possible' && !isNamed ? 'in-doubt' : undefined)
  const lessHunk = heading !== undefined && !obstacle && contents.withoutHunk(change, heading)
  if (lessHunk) {
    const resolve = ([now = null]: Maybe[]) => [
      contents.without([{ before: lessHunk, after: afterOf(change) }], now),
    ]
    return { ...common, paths: [path], resolve, overwrite: [lessHunk] }
  }
  const base = obstacle ? beforeOf(change) : contents.baseOf(change)
  if (from === undefined)
    return {
      ...common,
      obstacle,
      paths: [path],
      resolve: ([now = null]) => [contents.without(steps, now)],
      overwrite: [base],
    }
  return {
    ...common,
    obstacle,
    paths: [path, from],
    resolve: ([now, inOldPlace]) => (now && !inOldPlace ? [null, contents.without(steps, now)] : [undefined]),
    overwrite: [null, base],
  }
}

function redoOf(undos: Undo[], turn: number, { contents }: Planning): Candidate {
  const byPath = [...Map.groupBy(undos, ({ path }) => path)]
  const states = undos.flatMap(({ before, after }) => [before, after]).filter(isFileOrLink)
  const [arrival = [], departure] = byPath.map(([, own]) => own)
  // A file that was moved back is moved again, with what has been written in it since.
  const moved = departure && [
    ...arrival.slice(0, -1),
    { before: arrival.at(-1)?.before ?? null, after: departure[0]?.after ?? null },
  ]
  const isPlainMove = departure?.[0]?.before === null
  return {
    turn,
    file: undos[0]?.file ?? '',
    undos: undos.map(({ id }) => id),
    isInDoubt: false,
    isFolder: states.length === 0,
    paths: byPath.map(([path]) => path),
    obstacle: states.every((state) => contents.bytesOf(state)) ? undefined : 'copy-gone',
    resolve: (now) =>
      moved && isPlainMove && !now[0] && now[1]
        ? [contents.without(moved, now[1]), null]
        : byPath.map(([, own], index) => contents.without(own, now[index] ?? null)),
    overwrite: byPath.map(([, [first]]) => first?.before ?? null),
  }
}

function candidatesIn(
  direction: Direction,
  turn: number,
  { session, paths, hunk }: UndoRequest,
  planning: Planning,
): Candidate[] {
  const undos = Map.groupBy(planning.history.undosOf({ session, turn }), ({ file }) => file)
  const named = paths && new Set(paths)
  const around = withFolders(paths ?? [], '')
  const isWanted = (change: FileChange): boolean =>
    !named ||
    named.has(change.path) ||
    named.has(change.from ?? '') ||
    (!isOfFile(change) && around.has(change.path))
  return changesOf(planning.history.stepsOf({ session, turn }), planning.contents.undoable)
    .filter(isWanted)
    .flatMap((change) => {
      const own = undos.get(change.path) ?? []
      if (direction === 'undo')
        return own.some((each) => each.hunk === null || each.hunk === hunk)
          ? []
          : undoOf(change, turn, named !== undefined, planning)
      const wanted = own.filter((each) => hunk === undefined || each.hunk === hunk)
      return wanted.length > 0 ? redoOf(wanted, turn, planning) : []
    })
}

/** The moves that share no path with `blocked`, nor with a move that does. A file is taken back all the way or not at all. */
export function movesApartFrom(moves: Move[], blocked: Set<string>): Move[] {
  const touches = ({ transitions }: Move): boolean => transitions.some(({ path }) => blocked.has(path))
  const hit = moves.filter(touches)
  if (hit.length === 0) return moves
  const rest = moves.filter((move) => !touches(move))
  return movesApartFrom(rest, new Set(hit.flatMap(({ transitions }) => transitions.map(({ path }) => path))))
}

/** `turns` come newest first. */
export function planOf(
  direction: Direction,
  turns: number[],
  request: UndoRequest,
  planning: Planning,
): Plan {
  const [states, left, moves] = [
    new Map<string, Maybe | undefined>(),
    new Map<string, Obstacle>(),
    [] as Move[],
  ]
  const blocked = new Set<string>()
  const stateAt = (path: string): Maybe | undefined =>
    states.has(path) ? states.get(path) : planning.look(path)
  const inOrder = direction === 'undo' ? turns : turns.toReversed()
  const candidates = inOrder.flatMap((turn) => candidatesIn(direction, turn, request, planning))
  /** A link that this very plan takes away is not in the way. */
  const isBehindLink = (path: string): boolean =>
    realPath(dirname(path)) !== dirname(path) &&
    !candidates.some(
      ({ file }) => file !== path && isWithin(file, path) && planning.look(file)?.type === 'link',
    )

  function attempt(candidate: Candidate): Obstacle | undefined {
    const { paths, obstacle, resolve, overwrite, turn, file, undos, isInDoubt } = candidate
    if (obstacle) return obstacle
    const isLinked = paths.map(isBehindLink)
    if (isLinked.includes(true)) return 'behind-link'
    const now = paths.map((path) =>
      realPath(dirname(path)) === dirname(path) ? stateAt(path) : (states.get(path) ?? null),
    )
    if (!now.every((state) => state !== undefined)) return 'unreadable'
    // What is written over has to be stored, or there would be no way back.
    const noCopy = now.find((state) => state?.noCopy)?.noCopy
    if (noCopy) return noCopy
    const merged = resolve(now)
    const next = merged.every((state) => state !== undefined)
      ? merged
      : request.force && !candidate.isFolder && overwrite
    if (!next) return 'changed-since'
    const transitions = paths.map((path, index) => ({
      path,
      before: now[index] ?? null,
      after: next[index] ?? null,
    }))
    for (const { path, after } of transitions) states.set(path, after)
    const isMerged = next.some((state, index) => !isSame(state, overwrite[index] ?? null))
    moves.push({ turn, file, undos, isInDoubt, transitions, isMerged })
    return undefined
  }

  for (const candidate of candidates) {
    const obstacle = attempt(candidate)
    if (!obstacle || candidate.isFolder) continue
    if (!left.has(candidate.file)) left.set(candidate.file, obstacle)
    // A change that may be someone else's is merged around, as any of theirs is.
    if (obstacle !== 'in-doubt') for (const path of candidate.paths) blocked.add(path)
  }
  const kept = movesApartFrom(moves, blocked)
  for (const { file } of new Set(moves).difference(new Set(kept)))
    if (!left.has(file)) left.set(file, 'changed-since')
  const { session, hunk = null } = request
  return {
    session,
    direction,
    hunk,
    moves: kept,
    left: [...left].map(([path, obstacle]) => ({ path, obstacle })),
  }
}

/** One for each path that ends up different. */
export function writesOf(moves: Move[]): Transition[] {
  const byPath = Map.groupBy(
    moves.flatMap(({ transitions }) => transitions),
    ({ path }) => path,
  )
  return [...byPath]
    .map(([path, own]) => ({ path, before: own[0]?.before ?? null, after: own.at(-1)?.after ?? null }))
    .filter(({ before, after }) => !isSame(before, after))
}

export function outcomeOf(moves: Move[], left: Outcome['left']): Outcome {
  const pathsWhere = (test: (move: Move) => boolean): Set<string> =>
    new Set(moves.filter(test).flatMap(({ transitions }) => transitions.map(({ path }) => path)))
  const [merged, doubtful] = [
    pathsWhere(({ isMerged }) => isMerged),
    pathsWhere(({ isInDoubt }) => isInDoubt),
  ]
  const done = writesOf(moves).flatMap(({ path, before, after }) => {
    if (!isFileOrLink(before) && !isFileOrLink(after)) return []
    const effect: Effect = !isFileOrLink(after)
      ? 'deleted'
      : !isFileOrLink(before)
        ? 'recreated'
        : merged.has(path)
          ? 'merged'
          : 'restored'
    return { path, effect, isInDoubt: doubtful.has(path) || undefined }
  })
  return { done, left }
}
