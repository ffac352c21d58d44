// Whose change it is: that of the tool call which was running, if that call can have made it.

import {
  pathsIn,
  targetsOf,
  type Effect,
  type Naming,
} from '../../../services/workspace/authorship/targets.ts'
import { reachOf } from '../../../services/workspace/authorship/reach.ts'
import { repositoryAround, textIn } from '../../../services/workspace/git/repository.ts'
import { realPath } from '../../../core/storage/paths.ts'
import type { Certainty } from '../contract.ts'
import type { CallStart, TurnKey } from '../protocol.ts'

/** A person seldom saves a file in the very moment of a command this short. */
const QUICK_MS = 1500
/** After this long, a background job is a server or a watcher, which more often reads than writes. */
const YOUNG_JOB_MS = 10_000

export interface Call extends TurnKey {
  isFileTool: boolean
  /** The paths to look at before and after it, whatever is ignored. */
  named: string[]
  /** The same for the files outside all trees that its turn has changed so far. */
  carried: string[]
  turnStartedAt: number
  /** Until it is released, the latest time at which it will be. */
  start: number
  isReleased: boolean
  /** Infinite while it runs. */
  end: number
  /** All events up to its end have been dealt with. */
  isSettled: boolean
  isDetached: boolean
  hasTurnEnded: boolean
  hasFailed: boolean
  names: (path: string, effect: Effect) => Naming
  canWrite: (path: string, root: string) => boolean
  /** Whether someone else has switched branches while it ran. */
  sawCheckout: () => boolean
}

export interface Author extends TurnKey {
  certainty: Certainty
  turnStartedAt: number
}

export function callOf({ session, turn, writer, turnStartedAt, releaseAt }: CallStart): Call {
  const timing = { start: releaseAt, end: Infinity, isReleased: false, isSettled: false }
  const call = {
    session,
    turn,
    turnStartedAt,
    ...timing,
    isDetached: false,
    hasTurnEnded: false,
    hasFailed: false,
    carried: [],
  }
  if ('paths' in writer) {
    const named = writer.paths.map(realPath)
    const names = (path: string): Naming => (named.includes(path) ? 'output' : undefined)
    return { ...call, isFileTool: true, named, names, canWrite: () => false, sawCheckout: () => false }
  }
  const { command, isOpaque } = writer
  const { outputs, files, emptied } = pathsIn(command)
  const gitDir = /\bgit\b/.test(command.text) ? undefined : repositoryAround(command.workdir)?.gitDir
  const head = gitDir && textIn(gitDir, 'HEAD')
  return {
    ...call,
    isFileTool: false,
    named: [...outputs, ...files, ...emptied],
    names: targetsOf(command),
    canWrite: isOpaque ? () => false : reachOf(command),
    sawCheckout: () => gitDir !== undefined && textIn(gitDir, 'HEAD') !== head,
  }
}

interface Change {
  path: string
  root: string
  effect: Effect
  at: number
  /** The person is known to have made it by hand. */
  isByHand: boolean
}

/** The turns that a change is listed in. `calls` are those that ran at its time. */
export function authorsOf({ path, root, effect, at, isByHand }: Change, calls: Call[]): Author[] {
  const isOld = (call: Call): boolean => call.isDetached && at - call.start > YOUNG_JOB_MS
  // A file tool that fails has written nothing, unless it had several files to write.
  const namers = calls.filter(
    (call) => call.names(path, effect) && !(call.isFileTool && call.hasFailed && call.named.length === 1),
  )
  const certain = namers.filter((call) => call.names(path, effect) === 'output')
  const fileTools = certain.filter(({ isFileTool }) => isFileTool)
  const others = (): Call[] =>
    calls.filter(
      (call) => !(call.hasTurnEnded && isOld(call)) && call.canWrite(path, root) && !call.sawCheckout(),
    )
  const suspects =
    [fileTools, certain, isByHand ? [] : namers.filter((call) => !isOld(call))].find(
      ({ length }) => length > 0,
    ) ?? (isByHand ? [] : others())

  const sessions = Map.groupBy(suspects, ({ session }) => session)
  function certaintyOf(call: Call): Certainty {
    if (sessions.size > 1) return 'possible'
    if (certain.includes(call)) return 'sure'
    if (call.isDetached && (isOld(call) || !namers.includes(call))) return 'possible'
    return Math.min(call.end, Date.now()) - call.start <= QUICK_MS ? 'sure' : 'likely'
  }
  return [...sessions.values()].flatMap((own) => {
    const call = own.findLast(({ isDetached }) => !isDetached) ?? own.at(-1)
    return call
      ? {
          session: call.session,
          turn: call.turn,
          turnStartedAt: call.turnStartedAt,
          certainty: certaintyOf(call),
        }
      : []
  })
}
