import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import { keepRecent } from '../../core/runtime/lru.ts'
import type { Store } from '../../core/storage/store.ts'
import { estimateTokens } from '../../core/text/format.ts'
import type { AgentEvent, SessionFacts, SessionInfo } from '../events/vocabulary.ts'
import type { DshAgent, DshContext, DshEvent, DshHeader, DshSession } from '../versions/dsh.ts'
import {
  folderMovedTo,
  LOG_START,
  logOf,
  lookUpAgent,
  positionAfter,
  positionOf,
  unloggedStop,
} from '../versions/sessions.ts'
import { notedValue, storedHeader, storedLog, titleInLog, untilOpened } from '../versions/stored-sessions.ts'
import { translateEvent } from '../versions/translate.ts'
import { attachedTo, type Attached } from './attachments.ts'
import { factsIn, sessionInfoOf } from './info.ts'
import { archivedSet, listSessions, type ListedSession } from './list.ts'
import { ownershipRefusal } from './session-owners.ts'

const HEADERS_KEPT = 100
/** A header never changes, but its session can be deleted. */
const HEADER_FRESH_MS = 10_000

export interface Sessions {
  /** The past of a session that is in memory, up to the event being handled; otherwise undefined. */
  liveHistory: (id: string) => AgentEvent[] | undefined
  /**
   * The past of any session, read without waking it, which for a stored one takes time. Undefined when dsh has none to give.
   * If a page `mayBeOpening` it, dsh gets a moment to load it first.
   */
  history: (id: string, options?: { mayBeOpening: boolean }) => Promise<AgentEvent[] | undefined>
  /** It reads no log. */
  info: (id: string) => Promise<SessionFacts | undefined>
  /** The folders that it has worked in, the present one first. Only the others may take the reading of its log. */
  foldersOf: (id: string) => AsyncIterable<string>
  /** The images and files in a session that is in memory. */
  attachedTo: (id: string) => Attached[]
  list: () => Promise<ListedSession[]>
  /** Ask once for a whole list, since each look-up of a dsh service takes time. */
  archived: () => Set<string>
  /** Another host on this home has opened it, so this one must not write to it. */
  isOwnedElsewhere: (id: string) => boolean
  /** How long its present turn has run; 0 when it is idle. */
  busyMs: (id: string) => number
  /** Stops its present turn, as the person's Stop button does. */
  stop: (id: string) => void
  /** The number of its latest event; 0 for a session that is stored. */
  lastSeq: (id: string) => number
  /** An estimate of what a request of a session in memory costs. */
  contextTokens: (id: string) => number
  /** Undefined until dsh has given it one. */
  title: (id: string) => Promise<string | undefined>
  /** The titles of those of dsh's automation tasks that still exist. */
  scheduleTitles: (ids: string[]) => Promise<string[]>
  /** Brings a stored session into memory with its own tools. Starts no turn. */
  resume: (id: string) => Promise<SessionInfo>
  /** The id of the session that a subagent works for, through any depth; for other sessions, their own. */
  topOf: (session: SessionFacts) => string
  /** Its own id, then those of the sessions that it works for or was forked from. */
  lineageOf: (id: string) => Promise<string[]>
}

function translateAll(events: readonly DshEvent[]): AgentEvent[] {
  let folder: string | undefined
  let position = LOG_START
  return events.flatMap((raw) => {
    folder = folderMovedTo(raw) ?? folder
    position = positionAfter(position, raw)
    const body = translateEvent(raw, folder)
    return body ? { ...body, ...position } : []
  })
}

/** About what dsh's system prompt and tools add to a request. */
const PREAMBLE_TOKENS = 9000

export const contextTokensOf = (session: DshSession | undefined): number =>
  PREAMBLE_TOKENS + estimateTokens(JSON.stringify(session?.deriveMessages?.() ?? ''))

export function historyOf(session: DshSession): AgentEvent[] | undefined {
  const events = logOf(session)
  return events && translateAll(events)
}

export async function resumeAgent(ctx: DshContext, store: Store, id: string): Promise<DshAgent> {
  const refusal = ownershipRefusal(ctx, store, id)
  if (refusal) throw refusal
  try {
    const agent = await lookUpAgent(ctx, id)
    if (!agent) throw new Error('dsh does not know it')
    return agent
  } catch (error) {
    const cause = messageOf(error)
    throw new Refusal(
      { en: `Session ${id} cannot be opened: ${cause}`, zh: `无法打开会话 ${id}：${cause}` },
      404,
    )
  }
}

export function createSessions(ctx: DshContext, store: Store): Sessions {
  const live = (id: string): DshSession | undefined => ctx.get('sessions')?.get(id)
  /** A page that opens a stored session asks for its header many times at once. */
  const storedHeaders = new Map<string, { at: number; reading: Promise<DshHeader | undefined> }>()

  async function headerOf(id: string): Promise<DshHeader | undefined> {
    if (live(id)) return live(id)?.header
    let entry = storedHeaders.get(id)
    if (!entry || Date.now() - entry.at > HEADER_FRESH_MS)
      entry = { at: Date.now(), reading: storedHeader(ctx, id) }
    keepRecent(storedHeaders, id, entry, HEADERS_KEPT)
    const header = await entry.reading
    // As dsh starts, its store of sessions may not be there yet.
    if (!header) storedHeaders.delete(id)
    return header
  }

  function liveHistory(id: string): AgentEvent[] | undefined {
    const [session, agent] = [live(id), ctx.get('agents')?.get(id)]
    const stop = agent?.status === 'idle' && unloggedStop(agent)
    return session && [...(historyOf(session) ?? []), ...(stop ? [stop] : [])]
  }

  async function* foldersOf(id: string): AsyncGenerator<string> {
    const [header, session] = [await headerOf(id), live(id)]
    if (!header) return
    const canMove = ctx.get('workingDirectory') !== undefined
    const present = !session && canMove && (await notedValue(ctx, header, 'workingDirectory'))
    if (present) yield present
    const log = canMove ? await (session ? logOf(session) : storedLog(ctx, id)) : undefined
    for (const folder of new Set([header.cwd, ...(log ?? []).map(folderMovedTo)].reverse()))
      if (folder && folder !== present) yield folder
  }

  async function lineageOf(id: string): Promise<string[]> {
    const parent = (await headerOf(id))?.parentSession
    return [id, ...(parent ? await lineageOf(parent) : [])]
  }

  function topOf({ id, subagentOf }: SessionFacts): string {
    const parent = subagentOf === undefined ? undefined : live(subagentOf)
    return parent ? topOf(factsIn(parent.header)) : (subagentOf ?? id)
  }

  return {
    liveHistory,
    foldersOf,
    lineageOf,
    topOf,
    attachedTo: (id) => attachedTo(ctx, id),
    list: () => listSessions(ctx),
    archived: () => archivedSet(ctx),
    isOwnedElsewhere: (id) => ownershipRefusal(ctx, store, id) !== undefined,
    contextTokens: (id) => contextTokensOf(live(id)),
    stop: (id) => ctx.get('agents')?.get(id)?.cancel({ kind: 'user' }, { keepInbox: true }),
    lastSeq(id) {
      const session = live(id)
      return session ? positionOf(session).seq : 0
    },
    busyMs(id) {
      const agent = ctx.get('agents')?.get(id)
      if (agent?.status !== 'running') return 0
      return Date.now() - (logOf(agent.session)?.findLast(({ type }) => type === 'turn/start')?.time ?? 0)
    },
    async history(id, options) {
      if (options?.mayBeOpening && (await headerOf(id))) await untilOpened(ctx, id)
      const events = live(id) ? undefined : await storedLog(ctx, id)
      return events ? translateAll(events) : liveHistory(id)
    },
    async info(id) {
      const header = await headerOf(id)
      return header && factsIn(header)
    },
    async title(id) {
      const header = !live(id) && (await headerOf(id))
      return (header && (await notedValue(ctx, header, 'title'))) || titleInLog(ctx, id)
    },
    async scheduleTitles(ids) {
      const all = await ctx
        .get('schedule')
        ?.catalog?.()
        .catch(() => [])
      return (all ?? []).flatMap(({ id, title }) => (ids.includes(id) ? title : []))
    },
    resume: async (id) => sessionInfoOf(ctx, (await resumeAgent(ctx, store, id)).session),
  }
}
