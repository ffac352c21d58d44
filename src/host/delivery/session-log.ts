import type { DshContext, DshSession } from '../versions/dsh.ts'

/** From log format 3 on, a log with a message before its first step's system prompt can be neither opened nor migrated to. */
export const takesMessages = ({ surface }: DshSession): boolean => surface?.nodes.length !== 0

/** A logged message counts only once the log is on disk. */
export async function reachesDisk(ctx: DshContext, session: DshSession): Promise<boolean> {
  try {
    await ctx.get('sessions')?.flush?.(session)
    return true
  } catch {
    // dsh reports its own failed write. The delivery stays open until the log can be trusted.
    return false
  }
}
