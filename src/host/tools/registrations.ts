import * as z from 'zod'
import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import type { Scope } from '../../core/runtime/scope.ts'
import { inputSchemaOf } from '../../core/settings/schema.ts'
import type { Localized } from '../../core/text/language.ts'
import type { PageLanguage } from '../../core/text/page-language.ts'
import type { Connection } from '../connection.ts'
import type { SessionInfo } from '../events/vocabulary.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import type { DshContext, DshServices } from '../versions/dsh.ts'
import { isLeftOutOf } from '../versions/system-prompt.ts'

export interface Command {
  name: string
  description: Localized
  /** What may follow the name, as in "bind | unbind". */
  usage: string
  /** Answers the person; the model is not called. Throw a Refusal for input that is wrong. */
  run: (input: string, session: SessionInfo) => Localized | Promise<Localized>
}

export interface Tool<Parameters extends z.ZodObject = z.ZodObject> {
  name: string
  description: string
  parameters: Parameters
  /** Answers the model. Throw a Refusal for a call that cannot be served. */
  run: (
    args: z.output<Parameters>,
    call: { session: SessionInfo | undefined; signal: AbortSignal },
  ) => string | Promise<string>
  /** Hears of a call whose arguments do not fit `parameters`. */
  onInvalid?: (reason: string, session: SessionInfo | undefined) => void
}

export interface Skill {
  name: string
  description: string
  content: string
}

export interface Registrations {
  addCommand: (command: Command) => Promise<void>
  addTool: <Parameters extends z.ZodObject>(tool: Tool<Parameters>) => Promise<void>
  addSkill: (skill: Skill) => Promise<void>
  /** A feature has one section at most. Empty text adds nothing. `text` must not throw. `onLeftOut` hears of a request that went without it. */
  addPromptSection: (text: () => string, onLeftOut: () => void) => Promise<void>
}

type Dispose = () => unknown

function registerCommand(
  ctx: DshContext,
  commands: DshServices['commands'],
  scope: Scope,
  language: PageLanguage,
  { name, description, usage, run }: Command,
): Dispose {
  return commands.register({
    name,
    description: description[language.get()],
    input: { hint: usage },
    async handler({ agent, rawInput }) {
      try {
        const answer = await run(rawInput.trim(), sessionInfoOf(ctx, agent.session))
        return { kind: 'success', text: answer[language.get()] }
      } catch (error) {
        if (!(error instanceof Refusal)) scope.fail(error)
        return { kind: 'error', text: reasonOf(error)[language.get()] }
      }
    },
  })
}

function registerTool<Parameters extends z.ZodObject>(
  ctx: DshContext,
  tools: DshServices['tools'],
  scope: Scope,
  { name, description, parameters, run, onInvalid }: Tool<Parameters>,
): Dispose {
  const { $schema: _dialect, ...schema } = inputSchemaOf(parameters)
  return tools.register({
    name,
    description,
    parameters: schema,
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute(args, { agent, signal }) {
      // dsh checks arguments only for tools made with its own helper, which we cannot import.
      const checked = parameters.safeParse(args)
      const session = agent && sessionInfoOf(ctx, agent.session)
      if (!checked.success) {
        const reason = `Invalid arguments. ${z.prettifyError(checked.error)}`
        scope.run(() => onInvalid?.(reason, session))
        throw new Error(reason)
      }
      try {
        return await run(checked.data, { session, signal })
      } catch (error) {
        if (!(error instanceof Refusal) && !signal.aborted && !scope.closed) scope.fail(error)
        throw signal.aborted ? error : new Error(reasonOf(error).en)
      }
    },
  })
}

/** After dsh's own sections, whose orders reach 10,200. */
const SECTION_ORDER = 1_000_000

/** The text goes in as a variable. dsh would read `{{…}}` in a section as one, and fail the turn. */
function registerPromptSection(
  prompt: DshServices['systemPrompt'],
  name: string,
  text: () => string,
): Dispose {
  const disposers = [
    prompt.variable(`tandem_${name}`, text),
    prompt.section({ name: `tandem:${name}`, order: SECTION_ORDER, text: `{{tandem_${name}}}` }),
  ]
  return () => disposers.toReversed().forEach((dispose) => dispose())
}

export function createRegistrations(
  { ctx, scope, name, relyOn }: Connection,
  language: PageLanguage,
): Registrations {
  /** Registers now, or whenever the service appears. A profile may lack it for good. */
  const whenPresent = <Name extends keyof DshServices>(
    service: Name,
    register: (service: DshServices[Name]) => () => unknown,
  ) =>
    ctx.inject(
      [service],
      scope.guard((inner) => inner.effect(() => register((inner as Pick<DshServices, Name>)[service]))),
    )

  return {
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
      await whenPresent('skills', (skills) => skills.register({ ...skill, source: 'runtime' }))
    },
    async addPromptSection(text, onLeftOut) {
      const fired = relyOn('systemPrompt')
      let given = ''
      await whenPresent('systemPrompt', (prompt) =>
        registerPromptSection(prompt, name, () => (fired(), (given = text()))),
      )
      ctx.on('llm/stream', (request, next) => {
        scope.run(() => given && given === text() && isLeftOutOf(request, given) && onLeftOut())
        return next()
      })
    },
  }
}
