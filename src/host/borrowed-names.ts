// Names that another plugin may want. dsh throws for a name that is taken, and exits if a plugin throws as it starts, so we must never be first.

import type { Scope } from '../core/scope.ts'
import { record, string } from './loose.ts'
import type { DshContext } from './versions/dsh.ts'

export interface Borrowing {
  /** Matches the id or the package of the plugin whose name it is. */
  owner: RegExp
  /** Throws if the name is taken. */
  take: () => () => unknown
  onYield: () => void
}

/** Takes a name once all plugins have started, and gives it back if its owner is loaded later. */
export function borrowName(ctx: DshContext, scope: Scope, { owner, take, onYield }: Borrowing): void {
  let release: (() => unknown) | undefined
  let isOver = false
  const isOwner = (entry: unknown): boolean => {
    const { id, name } = record(record(entry).options)
    return owner.test(string(id)) || owner.test(string(name))
  }
  ctx.effect(() => () => ((isOver = true), release?.()))
  ctx.on(
    'internal/plugin',
    scope.guard((fiber) => {
      if (!release || !record(fiber).uid || !isOwner(record(fiber).entry)) return
      release()
      release = undefined
      onYield()
    }),
  )

  scope.run(async () => {
    const loader = ctx.get('loader')
    await loader?.await().catch(() => {})
    if (isOver || scope.closed) return
    if ([...(loader?.entries() ?? [])].some((entry) => isOwner(entry) && record(entry).fiber))
      return onYield()
    try {
      release = take()
    } catch {
      onYield()
    }
  })
}
