import type { Database } from '../core/database.ts'
import { guarded } from '../core/http/app.ts'
import type { Router } from '../core/http/router.ts'
import type { Scope } from '../core/scope.ts'
import { borrowName, type Borrowing } from './borrowed-names.ts'
import { createModels, type Models } from './models.ts'
import { confinementOf, confinePet, type Confining } from './pet/client.ts'
import { createSessions, type Sessions } from './sessions.ts'
import type { DshContext } from './versions/dsh.ts'
import { profileUserAgents } from './versions/provider-profiles.ts'
import { OWN_GUARD, policyOf } from './versions/web-server.ts'

type Terms = Omit<Borrowing, 'take'>

/** dsh as `compat/` sees it. */
export interface CompatHost {
  sessions: Sessions
  models: Pick<Models, 'ofSession' | 'takesImages' | 'list'>
  pet: { confinement: () => Promise<boolean | undefined>; confine: (toScreen: boolean) => Promise<Confining> }
  /** The User-Agent in a provider's own profile, or nothing. */
  userAgentOf: (provider: string) => string
  /** Serves `path` behind our guard, unless its owner is there. */
  borrowRoute: (path: string, fetch: Router['fetch'], terms: Terms) => void
  /** Gives one of our commands a second name, unless its owner is there. */
  borrowCommand: (alias: { name: string; sameAs: string; usage: string }, terms: Terms) => void
}

export function connectCompatHost(ctx: DshContext, scope: Scope, database: Database): CompatHost {
  return {
    sessions: createSessions(ctx, database),
    models: createModels(ctx, database, (_route, _pictures, work) => work([])),
    pet: { confinement: () => confinementOf(ctx), confine: (toScreen) => confinePet(ctx, toScreen) },
    userAgentOf: profileUserAgents(ctx),
    borrowRoute: (path, fetch, terms) =>
      void ctx.inject(
        ['webServer', 'connection'],
        scope.guard((web) => {
          const handler = guarded(fetch, policyOf(web))
          const take = () => web.webServer.register({ kind: 'prefix', path, handler, ...OWN_GUARD })
          borrowName(web, scope, { ...terms, take })
        }),
      ),
    borrowCommand: ({ name, sameAs, usage }, terms) =>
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
          borrowName(inner, scope, { ...terms, take })
        }),
      ),
  }
}
