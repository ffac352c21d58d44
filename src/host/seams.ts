import type { Words } from '../core/language.ts'
import { createScope, type Scope } from '../core/scope.ts'
import type { Events } from './events.ts'
import type { DshContext } from './versions/dsh.ts'
import type { AgentEvent } from './vocabulary.ts'

/** Hooks that dsh does not promise to keep. Listening for a hook that is gone raises no error. */
export type Seam = 'agent/pre-step' | 'tools/execute' | 'tools/result' | 'llm/stream' | 'systemPrompt'

/** For each hook, the pair of logged events between which it must have fired. */
const PROOFS: Record<Seam, { from: AgentEvent['type']; isDue: (event: AgentEvent) => boolean }> = {
  'agent/pre-step': { from: 'turn-started', isDue: (event) => event.type === 'step-started' },
  'tools/execute': { from: 'tool-called', isDue: (event) => event.type === 'tool-finished' && !event.failed },
  'tools/result': { from: 'tool-called', isDue: (event) => event.type === 'tool-finished' && !event.failed },
  'llm/stream': { from: 'step-started', isDue: (event) => event.type === 'reply' },
  systemPrompt: { from: 'turn-started', isDue: (event) => event.type === 'reply' },
}

/** Reports a reason while `seam` has been due but has never fired, and undefined once it does fire. Returns the function that says so. */
export function checkSeam(
  ctx: DshContext,
  scope: Scope,
  events: Events,
  seam: Seam,
  report: (reason: Words | undefined) => void,
): () => void {
  const { from, isDue } = PROOFS[seam]
  const begun = new Set<string>()
  // Once the hook has fired, the check takes itself away and costs nothing more.
  const checking = createScope(scope.fail)
  scope.defer(checking.close)
  const fired = checking.guard(() => {
    void checking.close()
    report(undefined)
  })

  if (seam === 'tools/result') checking.defer(ctx.on(seam, fired))
  else if (seam !== 'systemPrompt') {
    checking.defer(
      ctx.on(seam, <Result>(_payload: unknown, next: () => Result): Result => {
        fired()
        return next()
      }),
    )
  }

  events.listen(checking, ({ id }, event) => {
    if (event.type === from) begun.add(id)
    else if (isDue(event) && begun.has(id)) {
      report({
        en: `This version of dsh does not call the "${seam}" hook that the feature relies on.`,
        zh: `当前版本的 dsh 不会调用此功能依赖的“${seam}”钩子。`,
      })
    }
  })
  return fired
}
