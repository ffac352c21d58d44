// How each version of dsh hands out its sessions.

import { randomUUID } from 'node:crypto'
import type { AgentEvent, EventPosition } from '../events/vocabulary.ts'
import { number, record, string } from './coerce.ts'
import type { DshAgent, DshContext, DshEvent, DshListedSession, DshRoute, DshSession } from './dsh.ts'

/** Undefined on a host that no longer hands out a session's log. */
export const logOf = (session: DshSession): readonly DshEvent[] | undefined =>
  session.snapshotEvents?.() ?? session.events

/** From 0.2.1 an agent can leave its workspace's folder. */
export const folderOf = (ctx: Pick<DshContext, 'get'>, session: DshSession): string | undefined =>
  ctx.get('workingDirectory')?.get(session) ?? session.header.cwd

export const LOG_START: EventPosition = { at: 0, turn: 0, seq: 0 }

export const positionAfter = (
  { turn }: EventPosition,
  { type, data, time, seq }: DshEvent,
): EventPosition => ({
  at: time,
  turn: type === 'turn/start' ? number(record(data).turn) : turn,
  seq,
})

/** That of a session's latest event. */
export function positionOf(session: DshSession): EventPosition {
  const events = logOf(session) ?? []
  return [events.findLast(({ type }) => type === 'turn/start'), events.at(-1)]
    .filter((event) => event !== undefined)
    .reduce(positionAfter, LOG_START)
}

export const folderMovedTo = ({ type, data }: DshEvent): string | undefined =>
  (type === 'working-directory/change' && string(record(data).cwd)) || undefined

// `agents.resume` is not among these: it would bring the session back without its preset, so without tools.
export async function lookUpAgent(ctx: DshContext, id: string): Promise<DshAgent | undefined> {
  const live = ctx.get('agents')?.get(id)
  if (live) return live
  const controller = ctx.get('sessionController')
  if (!controller) return ctx.get('typert')?.lookups.get('agent')?.resolve(id)
  const { agent, error } = await controller.resolveAgent(id)
  if (error) throw new Error(error.message)
  return agent
}

/** All sessions, the last used first. */
export async function summariesOf(ctx: DshContext): Promise<DshListedSession[]> {
  const list =
    (await ctx.get('sessionController')?.list({})) ??
    (await ctx.get('apiProxy')?.sessions.list({ rpcId: randomUUID(), payload: {} }))?.result.value
  return list?.items ?? []
}

export function isJobRunning(ctx: DshContext, jobId: string, agent: DshAgent): boolean {
  return [agent, agent.session.header.id].some((caller) => {
    try {
      return ['running', 'stopping'].includes(ctx.get('jobs')?.get(jobId, caller).status ?? '')
    } catch {
      // The job is gone, or this host takes the other form of caller.
      return false
    }
  })
}

/**
 * The end of an idle agent's last turn, if its log lacks one. On Node 24, rc.8 fails to log the end
 * of a turn that is stopped while its model request is open.
 */
export function unloggedStop({ session }: DshAgent): AgentEvent | undefined {
  const boundary = logOf(session)?.findLast(({ type }) => type === 'turn/start' || type === 'turn/end')
  return boundary?.type === 'turn/start'
    ? { ...positionOf(session), type: 'turn-ended', outcome: 'stopped' }
    : undefined
}

/** The model that the agent's next request will go to. */
export async function routeOf(
  ctx: DshContext,
  { session, options }: DshAgent,
): Promise<DshRoute | undefined> {
  const { id: sessionId, origin } = session.header
  const proxy = origin === 'subagent' ? undefined : ctx.get('apiProxy')
  const reply = await proxy?.sessions.models({ rpcId: randomUUID(), payload: { sessionId } })
  // The header is that of the last request, so it lags behind a switch of model.
  const route =
    reply?.result.value?.current ??
    ctx.get('sessionProjections')?.stateOf?.(session, 'modelSelection')?.pending ??
    session.requestHeader?.()?.config ??
    (origin === 'subagent' ? options : ctx.get('agentDefaultModel')?.currentSelection?.())
  return route?.provider && route.model ? { provider: route.provider, model: route.model } : undefined
}
