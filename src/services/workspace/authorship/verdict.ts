import type { Author } from '../contract.ts'
import type { CommandSpan } from './commands.ts'
import {
  leavesRoomForUser,
  WEAK_EVIDENCE_MS,
  type EventSample,
  type Evidence,
  type Subject,
} from './evidence.ts'

/** Input this fresh in a window that names the file may well have been its save. */
const TYPING_MS = 2000
/** After this long, the person may have left the window in which they saved. */
const REACTION_MS = 80
/** A command that is still running after this is a server or a watcher, which more often reads than writes. */
const LONG_RUNNING_MS = 10_000

/** A change that is news to the asker. */
export interface Outside {
  kind: 'outside'
  author: Author
  /** The asker's own command that may have made it. */
  command?: string | undefined
  isLongRunning?: boolean | undefined
  /** Set when no person can have made it by hand: it came with that command, or while no one was there. */
  cause?: 'sweep' | 'background' | undefined
  /** The person was typing in this very file. */
  isTyped?: boolean | undefined
}

/** `own`: the session's own agent did it, and need not be told. */
export type Verdict = { kind: 'own' } | Outside

/** Who is asking. */
export interface Viewpoint {
  /** Tells the asker's own agents from others. */
  isOwn: (session: string) => boolean
  /** After this long without input, the person counts as away. */
  humanWindowMs: number
}

export interface Circumstances extends Subject {
  /** Between these times the change was made. It may be several changes that came too fast to see apart. */
  first: number
  last: number
  /** Empty where there is no source of presence. */
  samples: EventSample[]
  evidence: Evidence | undefined
  /** Set when the person was typing in this very file for one of those changes at least. */
  inHand: Evidence | undefined
  /** The commands that ran in that time and can write there, newest first. */
  commands: CommandSpan[]
  /** Earlier ones that may have left a process running. */
  lingering: CommandSpan[]
}

export const byAgentOf = (isOwn: boolean): Verdict =>
  isOwn ? { kind: 'own' } : { kind: 'outside', author: 'other-session' }

const isYoung = ({ started }: CommandSpan, { last }: Circumstances): boolean =>
  last - started <= LONG_RUNNING_MS

function namersOf(change: Circumstances): CommandSpan[] {
  return change.commands.filter((command) => {
    const naming = command.names(change.path, change.effect)
    return naming === 'output' || (naming === 'argument' && isYoung(command, change))
  })
}

/** The session whose command alone accounts for the change, if there is one. */
function commandSessionOf(
  change: Circumstances,
  namers: CommandSpan[],
  humanWindowMs: number,
): string | undefined {
  const { path, effect, first, last, inHand, samples } = change
  const isCovered =
    namers.some(({ started }) => started <= first) && namers.some(({ ended }) => last <= ended)
  const isOutput = namers.some(({ names }) => names(path, effect) === 'output')
  const isInPersonsHands = inHand !== undefined && inHand.idleMs <= (isOutput ? TYPING_MS : humanWindowMs)
  const mayHaveTurnedAway = samples.some(({ lateMs, idleMs }) => lateMs > REACTION_MS && idleMs < lateMs)
  const sessions = new Set(namers.map(({ session }) => session))
  return isCovered && !isInPersonsHands && !mayHaveTurnedAway && sessions.size === 1
    ? namers[0]?.session
    : undefined
}

/** Against a command that has just begun, only input since then will do, and not in a terminal. */
function outweighsCommands(change: Circumstances): boolean {
  const { path, effect, evidence, commands, lingering } = change
  if (!evidence || lingering.some(({ names }) => names(path, effect))) return false
  const isAtIt = evidence.kind !== 'folder' && evidence.idleMs <= TYPING_MS
  return commands.every(
    (command) => !isYoung(command, change) || (isAtIt && evidence.inputAt >= command.started),
  )
}

/**
 * Who made a change that neither a file tool nor git claims.
 * Every doubt ends in `unknown`, which is delivered: wrongly the agent's loses an edit, and wrongly
 * the person's puts words in their mouth.
 */
export function judge(found: Circumstances, { isOwn, humanWindowMs }: Viewpoint): Verdict {
  const change = (found.evidence?.idleMs ?? 0) > humanWindowMs ? { ...found, evidence: undefined } : found
  const { path, samples, evidence, commands } = change
  const namers = namersOf(change)
  const commandSession = commandSessionOf(change, namers, humanWindowMs)
  if (commandSession !== undefined) return byAgentOf(isOwn(commandSession))

  const suspect = [...namers, ...commands].find(({ session }) => isOwn(session))
  const during = suspect && { command: suspect.text, isLongRunning: !isYoung(suspect, change) || undefined }
  if (namers.length === 0 && outweighsCommands(change))
    return { kind: 'outside', author: 'user', ...during, isTyped: evidence?.kind === 'file' || undefined }

  const withinMs = during?.isLongRunning ? humanWindowMs : Math.min(WEAK_EVIDENCE_MS, humanWindowMs)
  const isAway = samples.length > 0 && samples.every(({ awayMs }) => awayMs > humanWindowMs)
  const isNotByHand =
    samples.length > 0 && !evidence && !samples.some((sample) => leavesRoomForUser(sample, path, withinMs))
  const cause = during && (isAway || isNotByHand) ? 'sweep' : isAway ? 'background' : undefined
  return {
    kind: 'outside',
    author: 'unknown',
    ...during,
    cause,
    isTyped: (change.inHand && change.inHand.idleMs <= TYPING_MS) || undefined,
  }
}

/** What git did is an agent's if its command asked for just that. */
export function judgeGit(actions: string[], commands: CommandSpan[], { isOwn }: Viewpoint): Verdict {
  const asker = commands.find(({ asksGitFor }) => actions.every(asksGitFor))
  return asker ? byAgentOf(isOwn(asker.session)) : { kind: 'outside', author: 'unknown' }
}
