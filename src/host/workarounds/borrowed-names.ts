// Names that another plugin may want. dsh throws for a name that is taken, and exits if a plugin throws as it starts, so we must never be first.

import { guarded } from '../../core/http/app.ts'
import type { Router } from '../../core/http/router.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import type { Adapter } from '../connection.ts'
import { record, string } from '../versions/coerce.ts'
import type { DshContext } from '../versions/dsh.ts'
import { OWN_GUARD, policyOf } from '../versions/web-server.ts'

export interface Terms {
  /** Matches the id or the package of the plugin whose name it is. */
  owner: RegExp
  onYield: () => void
}

/** Takes a name once all plugins have started, and gives it back if its owner is loaded later. `take` throws if it is taken. */
function borrowName(
  ctx: DshContext,
  scope: Scope,
  { owner, onYield }: Terms,
  take: () => () => unknown,
): void {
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

/** Serves `path` behind our guard, unless its owner is there. */
export const borrowedRoute =
  (path: string, fetch: Router['fetch'], terms: Terms): Adapter =>
  ({ ctx, scope }) =>
    void ctx.inject(
      ['webServer', 'connection'],
      scope.guard((web) => {
        const handler = guarded(fetch, policyOf(web))
        const take = () => web.webServer.register({ kind: 'prefix', path, handler, ...OWN_GUARD })
        borrowName(web, scope, terms, take)
      }),
    )

/** Gives one of our commands a second name, unless its owner is there. */
export const borrowedCommand =
  ({ name, sameAs, usage }: { name: string; sameAs: string; usage: string }, terms: Terms): Adapter =>
  ({ ctx, scope }) =>
    void ctx.inject(
      ['commands'],
      scope.guard((inner) => {
        const take = () =>
          inner.commands.register({
            name,
            description: `= /${sameAs}`,
            input: { hint: usage },
            handler: async (call) =>
              (await inner.commands.find(undefined, sameAs)?.handler(call)) ?? {
                kind: 'error',
                text: `There is no /${sameAs} just now.`,
              },
          })
        borrowName(inner, scope, terms, take)
      }),
    )
