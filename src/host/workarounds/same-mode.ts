// Before 0.1.7, dsh fails a call that asks for the sandbox mode which it already has, and many models always ask.

import type { Adapter } from '../connection.ts'
import { record, string } from '../versions/coerce.ts'
import type { DshContext, DshToolCall } from '../versions/dsh.ts'

/** dsh gives these before the tool has done anything. Hosts that have the fix give their errors a code. */
const REFUSED_UNRUN =
  /^(?:sandbox escalation to "[\w-]+" is not strictly wider|invalid (?:escalation|justification): )/

function asksForItsOwnMode(ctx: DshContext, { agent, arguments: args }: DshToolCall): boolean {
  const asked = record(args).sandbox_permissions
  try {
    return (
      asked !== undefined &&
      agent !== undefined &&
      asked === ctx.get('sandboxPolicy')?.resolve({ session: agent.session }).mode
    )
  } catch {
    // A host that keeps its policy elsewhere has the fix too.
    return false
  }
}

export const sameModeFix: Adapter = ({ ctx, scope }) => {
  /** As the last wrapper, its `next` is the tool alone. So every policy has had its say, once, and covers the second try. */
  async function retryWithoutAsking(call: DshToolCall, next: () => Promise<unknown>): Promise<unknown> {
    const result = await next()
    const { message, info } = record(record(result).error)
    if (scope.closed || info || !REFUSED_UNRUN.test(string(message)) || !asksForItsOwnMode(ctx, call))
      return result
    const asked = call.arguments
    const { sandbox_permissions: _mode, justification: _reason, ...plain } = record(asked)
    if (!Reflect.set(call, 'arguments', plain)) return result
    try {
      return await next()
    } finally {
      Reflect.set(call, 'arguments', asked)
    }
  }

  let stopWrapping = ctx.on('tools/execute', retryWithoutAsking)
  // Another plugin may have added a wrapper since.
  ctx.on('tools/pre-execute', (call, next) => {
    scope.run(() => {
      if (!asksForItsOwnMode(ctx, call)) return
      stopWrapping()
      stopWrapping = ctx.on('tools/execute', retryWithoutAsking)
    })
    return next()
  })
}
