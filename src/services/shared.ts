import { createScope, type Scope } from '../core/runtime/scope.ts'
import type { Localized } from '../core/text/language.ts'

/** A feature, or another service. It uses a service until its scope closes. */
export interface ServiceUser {
  scope: Scope
  degrade: (cause: string, reason: Localized | undefined) => void
}

interface Run<Api> {
  scope: Scope
  users: Set<ServiceUser>
  problems: Map<string, Localized>
  api: Api
}

/**
 * A service that is started by its first user and stopped with its last. It has no health of its own: its
 * problems degrade its users, and its failure fails them.
 */
export function sharedService<Api>(start: (self: ServiceUser) => Api): (user: ServiceUser) => Api {
  let current: Run<Api> | undefined

  function launch(first: ServiceUser): Run<Api> {
    const [users, problems] = [new Set([first]), new Map<string, Localized>()]
    const scope = createScope((error) => {
      if (current?.scope === scope) current = undefined
      void scope.close()
      for (const user of users) user.scope.fail(error)
    })
    function degrade(cause: string, reason: Localized | undefined): void {
      if (reason) problems.set(cause, reason)
      else problems.delete(cause)
      for (const user of users) user.degrade(cause, reason)
    }
    try {
      return { scope, users, problems, api: start({ scope, degrade }) }
    } catch (error) {
      void scope.close()
      throw error
    }
  }

  return ({ scope, degrade }) => {
    const user = { scope, degrade }
    const run = (current ??= launch(user))
    run.users.add(user)
    run.problems.forEach((reason, cause) => degrade(cause, reason))
    scope.defer(() => {
      run.users.delete(user)
      for (const cause of run.problems.keys()) degrade(cause, undefined)
      if (run.users.size > 0) return undefined
      if (current === run) current = undefined
      return run.scope.close()
    })
    return run.api
  }
}
