import type { HttpApp } from '../core/http/app.ts'
import type { HostPolicy } from '../core/http/guard.ts'
import type { Scope } from '../core/runtime/scope.ts'
import { PET_PATH } from './pet/client.ts'
import type { DshContext } from './versions/dsh.ts'
import { admitOwnCalls, originOf, OWN_GUARD, policyOf } from './versions/web-server.ts'

/** Serves an app on dsh's own server for as long as there is one. The headless profile has none. */
export function serveWhenPossible(
  ctx: DshContext,
  scope: Scope,
  createApp: (policy: HostPolicy) => HttpApp,
  onListening: (url: string) => void,
): void {
  void ctx.inject(
    ['webServer', 'connection'],
    scope.guard((web) => {
      const { webServer } = web
      const app = createApp(policyOf(web))
      web.effect(() =>
        webServer.register({ kind: 'prefix', path: app.path, handler: app.handle, ...OWN_GUARD }),
      )
      web.effect(() =>
        webServer.registerUpgrade({ path: app.upgradePath, handler: app.upgrade, ...OWN_GUARD }),
      )
      admitOwnCalls(web, scope, PET_PATH)
      onListening(originOf(webServer))
    }),
  )
}
