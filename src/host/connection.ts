import type { Scope } from '../core/runtime/scope.ts'
import type { Store } from '../core/storage/store.ts'
import type { Localized } from '../core/text/language.ts'
import type { Hook } from './events/hook-checks.ts'
import type { Events } from './events/listen.ts'
import type { DshContext } from './versions/dsh.ts'

/** A feature or a service that uses dsh. */
export interface HostUser {
  name: string
  scope: Scope
  degrade: (cause: string, reason: Localized | undefined) => void
}

/** One user's child plugin in dsh, as the code in `host/` sees it. */
export interface Connection extends HostUser {
  ctx: DshContext
  store: Store
  events: Events
  /** Degrades the user while `hook` is due and has never fired. Returns the function that says it has. */
  relyOn: (hook: Hook) => () => void
}

/** A workaround, or a way to another plugin, that a feature starts with `host.use`. */
export type Adapter<Api = void> = (connection: Connection) => Api
