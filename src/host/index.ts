import type * as z from 'zod'
import type { Database } from '../core/database.ts'
import type { Words } from '../core/language.ts'
import type { PageLanguage } from '../core/page-language.ts'
import type { Scope } from '../core/scope.ts'
import { createConversation, type Conversation } from './conversation.ts'
import { deliverContext, type ContextSource, type SendNow } from './delivery.ts'
import {
  listenToForks,
  listenToPrompts,
  type EventListener,
  type Events,
  type ForkListener,
  type PromptListener,
} from './events.ts'
import { listenToFileTools, type FileToolListener } from './file-writes.ts'
import { filterImages, type ImageStandIn } from './image-filter.ts'
import { createModels, type Models } from './models.ts'
import { connectPet, type Pet, type PetOptions } from './pet/index.ts'
import {
  registerCommand,
  registerPromptSection,
  registerSkill,
  registerTool,
  type Command,
  type Skill,
  type Tool,
} from './registrations.ts'
import { checkSeam, type Seam } from './seams.ts'
import { attachedTo, type Attached } from './session-attachments.ts'
import { createSessions, type Sessions } from './sessions.ts'
import { listenToShell, type ShellListener } from './shell-commands.ts'
import { lendPictures } from './side-pictures.ts'
import { overrideUserAgent, type UserAgentOverride } from './user-agent.ts'
import type { DshContext, DshServices } from './versions/dsh.ts'
import { allowSameMode } from './versions/same-mode.ts'
import { isLeftOutOf } from './versions/system-prompt.ts'

export type { ContextSource, Occasion, SendNow } from './delivery.ts'
export { markAsData, type Notice } from './messages.ts'
export type { ModelEntry, ModelRoute, Models, SideCall } from './models.ts'
export type { Confining } from './pet/client.ts'
export type { Pet } from './pet/index.ts'
export type { CompatHost } from './compat-host.ts'
export type { Attached } from './session-attachments.ts'
export type { ListedSession } from './session-list.ts'
export type { TurnResult } from './turns.ts'
export type { Command, Tool } from './registrations.ts'
export type { Picture } from './side-pictures.ts'
export type { UserAgent } from './user-agent.ts'
export type * from './vocabulary.ts'
export { withWorkspacePaths } from './workspace-paths.ts'

/** dsh as one feature sees it. Whatever the feature adds goes away when it stops. */
export interface Host {
  sessions: Sessions
  models: Models
  conversation: Conversation
  connectPet: (options: PetOptions) => Pet
  onEvent: (listener: EventListener) => void
  onPrompt: (listener: PromptListener) => void
  onFork: (listener: ForkListener) => void
  onFileTool: (listener: FileToolListener) => void
  onShell: (listener: ShellListener) => void
  /** A feature has one source at most. */
  addContext: (source: ContextSource) => SendNow
  addCommand: (command: Command) => Promise<void>
  addTool: <Parameters extends z.ZodObject>(tool: Tool<Parameters>) => Promise<void>
  addSkill: (skill: Skill) => Promise<void>
  /** A feature has one section at most. Empty text adds nothing. `text` must not throw. `onLeftOut` hears of a request that went without it. */
  addPromptSection: (text: () => string, onLeftOut: () => void) => Promise<void>
  /** Keeps images, from tools or from other plugins, out of sessions whose model cannot take them. */
  replaceImages: (standIn: ImageStandIn) => void
  /** The images and files in a session that is in memory. */
  attachedTo: (sessionId: string) => Attached[]
  allowSameMode: () => void
  overrideUserAgent: (override: UserAgentOverride) => void
}

export interface HostOptions {
  feature: string
  scope: Scope
  events: Events
  database: Database
  language: PageLanguage
  degrade: (cause: string, reason: Words | undefined) => void
}

/** Starts a child plugin that lasts as long as `scope`. */
async function startChild(parent: DshContext, scope: Scope, name: string): Promise<DshContext> {
  let child: DshContext | undefined
  const fiber = parent.plugin({ name, apply: (ctx) => void (child = ctx) })
  scope.defer(() => fiber.dispose())
  await fiber
  if (!child) throw new Error(`dsh did not start the plugin ${name}`)
  return child
}

export async function connectHost(parent: DshContext, options: HostOptions): Promise<Host> {
  const { feature, scope, events, database, language, degrade } = options
  const ctx = await startChild(parent, scope, `tandem-${feature}`)

  const checked = new Map<Seam, () => void>()
  function relyOn(seam: Seam): () => void {
    const fired = checked.get(seam) ?? checkSeam(ctx, scope, events, seam, (reason) => degrade(seam, reason))
    checked.set(seam, fired)
    return fired
  }

  /** Registers now, or whenever the service appears. A profile may lack it for good. */
  const whenPresent = <Name extends keyof DshServices>(
    name: Name,
    register: (service: DshServices[Name]) => () => unknown,
  ) =>
    ctx.inject(
      [name],
      scope.guard((inner) => inner.effect(() => register((inner as Pick<DshServices, Name>)[name]))),
    )

  return {
    sessions: createSessions(ctx, database),
    models: createModels(
      ctx,
      database,
      lendPictures(ctx, database, (reason) => degrade('attachments', reason)),
    ),
    conversation: createConversation(ctx, scope, database, feature),
    connectPet(petOptions) {
      relyOn('llm/stream')
      return connectPet(ctx, scope, petOptions)
    },
    onEvent: (listener) => events.listen(scope, listener),
    onPrompt: (listener) => listenToPrompts(ctx, scope, listener),
    onFork: (listener) => listenToForks(ctx, scope, listener),
    onFileTool(listener) {
      relyOn('tools/execute')
      relyOn('tools/result')
      listenToFileTools(ctx, scope, listener)
    },
    onShell(listener) {
      relyOn('tools/execute')
      relyOn('tools/result')
      listenToShell(ctx, scope, listener)
    },
    addContext(source) {
      relyOn('agent/pre-step')
      return deliverContext({ ctx, scope, events, database, feature, source })
    },
    async addCommand(command) {
      let unregister: (() => unknown) | undefined
      let register: (() => void) | undefined
      // dsh takes one description, so a change of language needs a new registration.
      language.changed.listen(scope, () => {
        unregister?.()
        register?.()
      })
      await whenPresent('commands', (commands) => {
        register = () => void (unregister = registerCommand(ctx, commands, scope, language, command))
        register()
        return () => {
          register = undefined
          return unregister?.()
        }
      })
    },
    async addTool(tool) {
      await whenPresent('tools', (tools) => registerTool(ctx, tools, scope, tool))
    },
    async addSkill(skill) {
      await whenPresent('skills', (skills) => registerSkill(skills, skill))
    },
    async addPromptSection(text, onLeftOut) {
      const fired = relyOn('systemPrompt')
      let given = ''
      await whenPresent('systemPrompt', (prompt) =>
        registerPromptSection(prompt, feature, () => (fired(), (given = text()))),
      )
      ctx.on('llm/stream', (request, next) => {
        scope.run(() => given && given === text() && isLeftOutOf(request, given) && onLeftOut())
        return next()
      })
    },
    replaceImages: (standIn) => filterImages(ctx, scope, standIn),
    attachedTo: (sessionId) => attachedTo(ctx, sessionId),
    allowSameMode: () => allowSameMode(ctx, scope),
    overrideUserAgent(override) {
      relyOn('llm/stream')
      overrideUserAgent(ctx, scope, override)
    },
  }
}
