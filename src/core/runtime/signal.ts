// Shared with the browser: no Node imports.

import type { Scope } from './scope.ts'

/** A list of listeners. Each belongs to a scope, which takes its failures and ends its subscription. */
export interface Signal<Args extends unknown[] = []> {
  listen: (scope: Scope, listener: (...args: Args) => unknown) => void
  emit: (...args: Args) => void
}

export function createSignal<Args extends unknown[] = []>(): Signal<Args> {
  const listeners = new Set<(...args: Args) => void>()
  return {
    listen(scope, listener) {
      const guarded = scope.guard(listener)
      listeners.add(guarded)
      scope.defer(() => listeners.delete(guarded))
    },
    emit(...args) {
      for (const listener of listeners) listener(...args)
    },
  }
}
