import type { SessionFacts, SessionInfo } from '../events/vocabulary.ts'
import type { DshContext, DshHeader, DshSession } from '../versions/dsh.ts'
import { folderOf } from '../versions/sessions.ts'

export const factsIn = ({ id, cwd, origin, parentSession = '' }: DshHeader): SessionFacts => ({
  id,
  workspace: cwd,
  subagentOf: origin === 'subagent' ? parentSession : undefined,
})

export const sessionInfoOf = (ctx: Pick<DshContext, 'get'>, session: DshSession): SessionInfo => ({
  ...factsIn(session.header),
  // Asked of dsh each time, since it can change.
  get folder() {
    return folderOf(ctx, session)
  },
})
