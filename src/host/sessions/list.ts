import type { DshContext } from '../versions/dsh.ts'
import { summariesOf } from '../versions/sessions.ts'

const LISTED_MAX = 100

export interface ListedSession {
  id: string
  title: string | undefined
  workspace: string | undefined
  /** Nothing has been said in it. */
  isBlank?: boolean | undefined
}

export const archivedSet = (ctx: DshContext): Set<string> =>
  new Set(ctx.get('workspaceRegistry')?.archivedSessionIds)

/** The sessions that are not archived, the last used first. */
export async function listSessions(ctx: DshContext): Promise<ListedSession[]> {
  const summaries = await summariesOf(ctx).catch(() => [])
  const archived = archivedSet(ctx)
  return summaries
    .filter(({ sessionId, origin }) => origin !== 'subagent' && !archived.has(sessionId))
    .slice(0, LISTED_MAX)
    .map(({ sessionId, cwd, blank, projections }) => ({
      id: sessionId,
      title: projections?.values.title ?? undefined,
      workspace: cwd,
      isBlank: blank,
    }))
}
