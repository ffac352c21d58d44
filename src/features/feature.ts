import type * as z from 'zod'
import type { Routes } from '../core/http/router.ts'
import type { OfferUndo } from '../core/http/undo.ts'
import type { Scope } from '../core/runtime/scope.ts'
import type { Configurable, FeatureSchema } from '../core/settings/schema.ts'
import type { Lease } from '../core/storage/lease.ts'
import type { Store } from '../core/storage/store.ts'
import type { Language, Localized } from '../core/text/language.ts'
import type { Host } from '../host/index.ts'
import type { Services } from '../services/index.ts'
import type { Exchange } from './offers.ts'

/** All that a running feature may use. Anything that fails in `scope` fails this feature and no other. */
export interface FeatureContext<Values = Record<string, unknown>> extends Exchange {
  scope: Scope
  host: Host
  store: Store
  lease: Lease
  services: Services
  /** `$DSH_HOME/tandem`. */
  dataDir: string
  /** The language of the dsh page used last. */
  language: () => Language
  settings: () => Values
  /** A request that changes this feature's settings is answered once `listener` has finished. */
  onSettings: (listener: () => unknown) => void
  saveSettings: (values: Partial<Values>) => Promise<void>
  /** Serves `/tandem/NAME`, behind the guard. */
  serve: (define: (routes: Routes) => void) => void
  offerUndo: OfferUndo
  /** `stepOf` says what the person has to do before the feature is of any use, if anything. */
  checkSetup: (stepOf: () => Promise<Localized | undefined>) => void
  /** Tells open pages that this feature's state changed: for one session, or for all. */
  announce: (sessionId?: string) => void
  /** Whether any page is open. */
  hasListeners: () => boolean
  /** Sets or, with undefined, clears one cause of reduced service. Health shows `degraded` while any is set. */
  degrade: (cause: string, reason: Localized | undefined) => void
}

export interface Feature<Schema extends FeatureSchema = FeatureSchema> extends Configurable {
  settings: Schema
  /** SQL for the feature's tables, applied before it starts. Only ever append. */
  migrations?: readonly string[]
  /** Its routes, from `/`, that the command line's token opens. */
  tokenRoutes?: readonly string[]
  /** Its routes that answer an approval or a question, which that token must never do. */
  answerRoutes?: readonly string[]
  /** Its routes that take a file's bytes in place of JSON. */
  uploadRoutes?: readonly string[]
  start(context: FeatureContext<z.output<Schema>>): void | Promise<void>
  /** Runs instead of `start` while the feature is off or has failed, for such things as a command to turn it on. */
  standBy?(context: FeatureContext<z.output<Schema>>): void | Promise<void>
}
