import { createScope, type Scope } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import type { DshContext } from '../versions/dsh.ts'
import type { Events } from './listen.ts'
import type { AgentEvent } from './vocabulary.ts'

/** Hooks that dsh does not promise to keep. Listening for a hook that is gone raises no error. */
export type Hook = 'agent/pre-step' | 'tools/execute' | 'tools/result' | 'llm/stream' | 'systemPrompt'

/** For each hook, the pair of logged events between which it must have fired. */
const PROOFS: Record<Hook, { from: AgentEvent['type']; isDue: (event: AgentEvent) => boolean }> = {
  'agent/pre-step': { from: 'turn-started', isDue: (event) => event.type === 'step-started' },
  'tools/execute': { from: 'tool-called', isDue: (event) => event.type === 'tool-finished' && !event.failed },
  'tools/result': { from: 'tool-called', isDue: (event) => event.type === 'tool-finished' && !event.failed },
  'llm/stream': { from: 'step-started', isDue: (event) => event.type === 'reply' },
  systemPrompt: { from: 'turn-started', isDue: (event) => event.type === 'reply' },
}

/** Reports a reason while `hook` has been due but has never fired, and undefined once it does fire. Returns the function that says so. */
export function checkHook(
  ctx: DshContext,
  scope: Scope,
  events: Events,
  hook: Hook,
  report: (reason: Localized | undefined) => void,
): () => void {
  const { from, isDue } = PROOFS[hook]
  const begun = new Set<string>()
  // Once the hook has fired, the check takes itself away and costs nothing more.
  const checking = createScope(scope.fail)
  scope.defer(checking.close)
  const fired = checking.guard(() => {
    void checking.close()
    report(undefined)
  })

  if (hook === 'tools/result') checking.defer(ctx.on(hook, fired))
  else if (hook !== 'systemPrompt') {
    checking.defer(
      ctx.on(hook, <Result>(_payload: unknown, next: () => Result): Result => {
        fired()
        return next()
      }),
    )
  }

  events.listen(checking, ({ id }, event) => {
    if (event.type === from) begun.add(id)
    else if (isDue(event) && begun.has(id)) {
      report({
        en: `This version of dsh does not call the "${hook}" hook that the feature relies on.`,
        zh: `当前版本的 dsh 不会调用此功能依赖的“${hook}”钩子。`,
      })
    }
  })
  return fired
}
