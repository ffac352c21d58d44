import type { DshContext, DshHeader, DshSession, DshStoredSession } from './versions/dsh.ts'
import { folderMovedTo, folderOf } from './versions/sessions.ts'
import type { SessionInfo } from './vocabulary.ts'

const subagentOf = ({ origin, parentSession = '' }: DshHeader): string | undefined =>
  origin === 'subagent' ? parentSession : undefined

export const sessionInfoOf = (ctx: Pick<DshContext, 'get'>, session: DshSession): SessionInfo => ({
  id: session.header.id,
  workspace: session.header.cwd,
  subagentOf: subagentOf(session.header),
  // Asked of dsh only when it is needed, since this is made for every event.
  get folder() {
    return folderOf(ctx, session)
  },
})

export const storedInfoOf = ({ session: header, events }: DshStoredSession): SessionInfo => ({
  id: header.id,
  workspace: header.cwd,
  subagentOf: subagentOf(header),
  folder: events.map(folderMovedTo).findLast(Boolean) ?? header.cwd,
})
