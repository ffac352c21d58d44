import { Refusal } from '../../core/runtime/errors.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import type { DshAgent, DshContext, DshStepDecision } from '../versions/dsh.ts'

const DENIAL = 'No tool can be used in this turn. Answer in words.'
/** One for the answer, and one more after a refused call. */
const STEPS_MAX = 2

/** While `applies`, no tool runs for `agent`. A guard's refusal is one that no other plugin can overrule. */
export function withholdTools(
  ctx: Pick<DshContext, 'on' | 'get'>,
  scope: Scope,
  agent: DshAgent,
  applies: () => boolean,
): void {
  const tools = ctx.get('tools')
  if (!tools?.guard || !agent.inbox)
    throw new Refusal({
      en: 'This version of dsh cannot keep tools out of a turn.',
      zh: '当前版本的 dsh 无法在单个回合中禁用工具。',
    })
  const isOurs = (other: DshAgent | undefined): boolean => other?.session === agent.session && applies()
  scope.defer(tools.guard((call) => (isOurs(call.agent) ? DENIAL : undefined)))
  // Guards come after approval, which the person must not be asked for.
  ctx.on(
    'tools/pre-execute',
    async (call, next) => (isOurs(call.agent) ? { kind: 'deny', reason: DENIAL } : next()),
    { prepend: true },
  )

  ctx.on(
    'agent/pre-step',
    async ({ agent: other, messages, step }, next): Promise<DshStepDecision> => {
      if (!isOurs(other) || step === 1) return next()
      if (messages.length === 0) return step > STEPS_MAX ? { kind: 'reject' } : next()
      // What has come in meanwhile, such as the person's steering, gets a turn of its own, with tools.
      for (const message of messages) scope.run(() => agent.followup(message))
      return { kind: 'enter', messages: [] }
    },
    { prepend: true },
  )
}
