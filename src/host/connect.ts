import type { Scope } from '../core/runtime/scope.ts'
import type { Store } from '../core/storage/store.ts'
import type { PageLanguage } from '../core/text/page-language.ts'
import type { Adapter, Connection, HostUser } from './connection.ts'
import { openChannel } from './delivery/channel.ts'
import type { ContextSource, SendNow } from './delivery/context-source.ts'
import { createConversation, type Conversation } from './delivery/conversation.ts'
import { joinSteps } from './delivery/steps.ts'
import { checkHook, type Hook } from './events/hook-checks.ts'
import {
  listenToNewSessions,
  listenToPrompts,
  shareEvents,
  type EventListener,
  type MoveListener,
  type NewSessionListener,
  type PromptListener,
} from './events/listen.ts'
import { createModels, type Models } from './models/index.ts'
import { sweepSidePictures } from './models/side-pictures.ts'
import { createSessions, type Sessions } from './sessions/index.ts'
import { recordOwners } from './sessions/session-owners.ts'
import { listenToFileTools, type FileToolListener } from './tools/file-writes.ts'
import { createRegistrations, type Registrations } from './tools/registrations.ts'
import { listenToShell, type ShellListener } from './tools/shell-commands.ts'
import type { DshContext } from './versions/dsh.ts'

/** dsh as one feature or service sees it. Whatever that adds goes away when it stops. */
export interface Host extends Registrations {
  sessions: Sessions
  models: Models
  conversation: Conversation
  onEvent: (listener: EventListener) => void
  onPrompt: (listener: PromptListener) => void
  onNewSession: (listener: NewSessionListener) => void
  onMove: (listener: MoveListener) => void
  onFileTool: (listener: FileToolListener) => void
  onShell: (listener: ShellListener) => void
  /** A feature has one source at most. */
  addContext: (source: ContextSource) => SendNow
  use: <Api>(adapter: Adapter<Api>) => Api
}

interface HostOptions {
  scope: Scope
  store: Store
  language: PageLanguage
  /** Hears the type of each event that is not in a form which we know. */
  onUnreadable: (type: string) => void
}

/** Starts a child plugin that lasts as long as the user's scope. */
async function startPlugin(parent: DshContext, { name, scope }: HostUser): Promise<DshContext> {
  let child: DshContext | undefined
  const fiber = parent.plugin({ name: `tandem-${name}`, apply: (ctx) => void (child = ctx) })
  scope.defer(() => fiber.dispose())
  await fiber
  if (!child) throw new Error(`dsh did not start the plugin tandem-${name}`)
  return child
}

/** Starts what all users of dsh share. Returns the function that connects one of them. */
export function openHost(
  root: DshContext,
  { scope, store, language, onUnreadable }: HostOptions,
): (user: HostUser) => Promise<Host> {
  const events = shareEvents(root, scope, onUnreadable)
  const sessions = createSessions(root, store)
  const addToSteps = joinSteps(root, scope)
  recordOwners(root, scope, events, store)
  scope.run(() => sweepSidePictures(store, (instance) => store.instances.stateOf(instance) === 'gone'))

  return async ({ name, scope: own, degrade }) => {
    const ctx = await startPlugin(root, { name, scope: own, degrade })
    const checked = new Map<Hook, () => void>()
    function relyOn(hook: Hook): () => void {
      const fired = checked.get(hook) ?? checkHook(ctx, own, events, hook, (reason) => degrade(hook, reason))
      checked.set(hook, fired)
      return fired
    }
    const connection: Connection = { name, scope: own, degrade, ctx, store, events, relyOn }

    return {
      ...createRegistrations(connection, language),
      sessions,
      models: createModels(connection),
      conversation: createConversation(connection, sessions),
      onEvent: (listener) => events.listen(own, listener),
      onPrompt: (listener) => listenToPrompts(ctx, own, listener),
      onNewSession: (listener) => listenToNewSessions(ctx, own, listener),
      onMove: (listener) => events.moved.listen(own, listener),
      onFileTool: (listener) => listenToFileTools(connection, listener),
      onShell: (listener) => listenToShell(connection, listener),
      addContext(source) {
        const channel = openChannel(connection, sessions, source)
        relyOn('agent/pre-step')
        addToSteps(channel)
        return channel.sendNow
      },
      use: (adapter) => adapter(connection),
    }
  }
}
