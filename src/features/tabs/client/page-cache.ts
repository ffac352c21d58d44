import type { Scope } from '../../../core/runtime/scope.ts'

/**
 * A page in the back/forward cache keeps dsh's hot-reload stream, one of the browser's six connections.
 * With an address for each session, a few visits would use them all up.
 */
export function stayOutOfPageCache(scope: Scope): void {
  addEventListener('unload', () => {}, { signal: scope.signal })
  // Browsers are giving that event up. They also drop a cached page that is sent a message.
  const channel = new BroadcastChannel('tandem-pages')
  channel.addEventListener('message', () => {})
  channel.postMessage('loaded')
  scope.defer(() => channel.close())
}
