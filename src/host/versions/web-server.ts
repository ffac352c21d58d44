// dsh's server and its sign-in, which has had three forms: none, `requestRejection` from 0.1.2, and `admit` alone from 0.2.3.

import { randomUUID } from 'node:crypto'
import { UNKNOWN_SIGN_IN, type HostPolicy, type RequestHead } from '../../core/http/guard.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import type { DshContext, DshServices } from './dsh.ts'

type Admission = ReturnType<HostPolicy['verdict']>

/** From 0.2.3 dsh would refuse our token before our guard sees it. Only for a handler behind that guard. */
export const OWN_GUARD = { auth: 'anonymous' } as const

export const originOf = (server: DshServices['webServer']): string =>
  server.getOrigin?.() ?? `http://127.0.0.1:${server.port}`

/** The hosts without a sign-in are known by a service that went when it came. That a method is missing proves nothing. */
const hasNoSignIn = (ctx: DshContext): boolean => ctx.get('apiProxy') !== undefined

/** 503 means that the sender is trusted, and that the sign-in could not be checked. */
const verdictFor = (status: number): Admission =>
  status === 401 || status === 503 ? 'signed-out' : 'untrusted'

function verdictOf(ctx: DshContext, request: RequestHead): Admission {
  const connection = ctx.get('connection')
  if (connection?.admit) {
    const { rejection, peer } = connection.admit(request)
    if (rejection !== undefined) return verdictFor(rejection)
    // A guest of dsh is allowed some sessions. Our routes reach all of them, and the screen.
    return !peer ? 'unknown' : (peer.principal?.kind ?? 'owner') === 'owner' ? 'allowed' : 'signed-out'
  }
  if (!connection?.requestRejection) return hasNoSignIn(ctx) ? undefined : 'unknown'
  const status = connection.requestRejection(request)
  return status === undefined ? 'allowed' : verdictFor(status)
}

export function policyOf(ctx: DshContext): HostPolicy {
  // From 0.2.3, `admit` works only for a plugin that has asked for this second service.
  let asking = ctx
  void ctx.inject(['connection', 'connection.authentication'], (inner) => void (asking = inner))
  return {
    // Never injected: the service is gone from 0.2.1, where `verdict` covers it.
    trustedHosts: () => ctx.get('webRuntime')?.trustedHosts ?? [],
    verdict(request) {
      try {
        return verdictOf(asking, request)
      } catch {
        // A check that has changed its form lets nobody in.
        return 'unknown'
      }
    },
  }
}

export function signInProblem(ctx: DshContext): Localized | undefined {
  const connection = ctx.get('connection')
  const isKnown = !connection || connection.admit || connection.requestRejection || hasNoSignIn(ctx)
  return isKnown ? undefined : UNKNOWN_SIGN_IN
}

const OWN_CALL = 'x-tandem-call'

/** For our calls to another plugin's routes on this host. The value never leaves this process otherwise. */
export const ownCallHeaders = { [OWN_CALL]: randomUUID() }

/** From 0.2.3 every plugin's routes ask for a sign-in. This lets our own calls to those below `path` pass. */
export function admitOwnCalls(ctx: DshContext, scope: Scope, path: string): void {
  void ctx.inject(
    ['connection', 'connection.authentication'],
    scope.guard((inner) => {
      let peer: unknown
      inner.get('connection.authentication')?.register({
        authenticate: ({ url, headers }) =>
          headers[OWN_CALL] === ownCallHeaders[OWN_CALL] && url?.startsWith(`${path}/`)
            ? (peer ??= inner.connection.createPeer?.({ principal: { kind: 'owner' }, interactions: 'none' }))
            : undefined,
      })
    }),
  )
}
