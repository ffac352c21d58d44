import type { Database } from '../core/database.ts'
import { messageOf, Refusal } from '../core/errors.ts'
import { estimateTokens } from '../core/text.ts'
import { refuseIfHeldElsewhere } from './holders.ts'
import { sessionInfoOf, storedInfoOf } from './session-info.ts'
import { isArchived, listSessions, type ListedSession } from './session-list.ts'
import type {
  DshAgent,
  DshContext,
  DshEvent,
  DshHeader,
  DshServices,
  DshSession,
  DshStoredSession,
} from './versions/dsh.ts'
import { folderMovedTo, logOf, lookUpAgent, unloggedStop } from './versions/sessions.ts'
import { translateEvent } from './versions/translate.ts'
import type { AgentEvent, SessionInfo } from './vocabulary.ts'

export interface Sessions {
  /** The past of a session that is in memory, up to the event being handled; otherwise undefined. */
  liveHistory: (id: string) => AgentEvent[] | undefined
  /** The past of any session, read without waking it. Undefined when dsh has none to give. */
  history: (id: string) => Promise<AgentEvent[] | undefined>
  /** Any session's workspace and parent, read without waking it. */
  info: (id: string) => Promise<SessionInfo | undefined>
  /** The folders that it has worked in, the present one first. */
  foldersOf: (id: string) => Promise<string[]>
  list: () => Promise<ListedSession[]>
  isArchived: (id: string) => boolean
  /** How long its present turn has run; 0 when it is idle. */
  busyMs: (id: string) => number
  /** The number of its latest event; 0 for a session that is stored. */
  lastSeq: (id: string) => number
  /** An estimate of what a request of a session in memory costs. */
  contextTokens: (id: string) => number
  /** Undefined until dsh has given it one. */
  title: (id: string) => Promise<string | undefined>
  /** Brings a stored session into memory with its own tools. Starts no turn. */
  resume: (id: string) => Promise<SessionInfo>
  /** The id of the session that a subagent works for, through any depth; for other sessions, their own. */
  topOf: (session: SessionInfo) => string
  /** Its own id, then those of the sessions that it works for or was forked from. */
  lineageOf: (id: string) => Promise<string[]>
}

function translateAll(events: readonly DshEvent[]): AgentEvent[] {
  let folder: string | undefined
  return events.flatMap((raw) => {
    folder = folderMovedTo(raw) ?? folder
    return translateEvent(raw, { folder }) ?? []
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

export async function resumeAgent(ctx: DshContext, database: Database, id: string): Promise<DshAgent> {
  refuseIfHeldElsewhere(database, id, ctx.get('agents')?.get(id) !== undefined)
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

export function createSessions(ctx: DshContext, database: Database): Sessions {
  function liveHistory(id: string): AgentEvent[] | undefined {
    const session = ctx.get('sessions')?.get(id)
    const agent = ctx.get('agents')?.get(id)
    const stop = agent?.status === 'idle' && unloggedStop(agent)
    return session && [...(historyOf(session) ?? []), ...(stop ? [stop] : [])]
  }

  async function query<T>(
    ask: (service: DshServices['sessionQuery']) => Promise<T> | undefined,
  ): Promise<T | undefined> {
    try {
      return await ask(ctx.get('sessionQuery') ?? {})
    } catch {
      // dsh throws for an unknown session and for an unreadable one. Neither is our failure.
      return undefined
    }
  }

  const stored = (id: string): Promise<DshStoredSession | undefined> =>
    query((service) => service.readSession?.(id))

  const headerOf = async (id: string): Promise<DshHeader | undefined> =>
    ctx.get('sessions')?.get(id)?.header ?? (await stored(id))?.session

  async function lineageOf(id: string): Promise<string[]> {
    const parent = (await headerOf(id))?.parentSession
    return [id, ...(parent ? await lineageOf(parent) : [])]
  }

  function topOf({ id, subagentOf }: SessionInfo): string {
    const parent = subagentOf === undefined ? undefined : ctx.get('sessions')?.get(subagentOf)
    return parent ? topOf(sessionInfoOf(ctx, parent)) : (subagentOf ?? id)
  }

  return {
    liveHistory,
    lineageOf,
    list: () => listSessions(ctx),
    isArchived: (id) => isArchived(ctx, id),
    contextTokens: (id) => contextTokensOf(ctx.get('sessions')?.get(id)),
    lastSeq(id) {
      const session = ctx.get('sessions')?.get(id)
      return (session && logOf(session)?.at(-1)?.seq) ?? 0
    },
    busyMs(id) {
      const agent = ctx.get('agents')?.get(id)
      if (agent?.status !== 'running') return 0
      return Date.now() - (logOf(agent.session)?.findLast(({ type }) => type === 'turn/start')?.time ?? 0)
    },
    topOf,
    async history(id) {
      const live = liveHistory(id)
      if (live) return live
      const events = (await stored(id))?.events
      return events && translateAll(events)
    },
    async info(id) {
      const live = ctx.get('sessions')?.get(id)
      if (live) return sessionInfoOf(ctx, live)
      const log = await stored(id)
      return log && storedInfoOf(log)
    },
    async foldersOf(id) {
      const live = ctx.get('sessions')?.get(id)
      const log = live ? { session: live.header, events: logOf(live) ?? [] } : await stored(id)
      const visited = [log?.session.cwd, ...(log?.events ?? []).map(folderMovedTo)]
      return [...new Set(visited.filter((folder) => folder !== undefined).reverse())]
    },
    title: async (id) => (await query((service) => service.readTitle?.(id)))?.title,
    resume: async (id) => sessionInfoOf(ctx, (await resumeAgent(ctx, database, id)).session),
  }
}
