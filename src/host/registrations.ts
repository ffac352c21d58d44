import * as z from 'zod'
import { reasonOf, Refusal } from '../core/errors.ts'
import type { Words } from '../core/language.ts'
import type { PageLanguage } from '../core/page-language.ts'
import type { Scope } from '../core/scope.ts'
import { inputSchemaOf } from '../core/settings/schema.ts'
import { sessionInfoOf } from './session-info.ts'
import type { DshContext, DshServices } from './versions/dsh.ts'
import type { SessionInfo } from './vocabulary.ts'

export interface Command {
  name: string
  description: Words
  /** What may follow the name, as in "bind | unbind". */
  usage: string
  /** Answers the person; the model is not called. Throw a Refusal for input that is wrong. */
  run: (input: string, session: SessionInfo) => Words | Promise<Words>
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

type Dispose = () => unknown

export function registerCommand(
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

export function registerTool<Parameters extends z.ZodObject>(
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

export function registerSkill(skills: DshServices['skills'], skill: Skill): Dispose {
  return skills.register({ ...skill, source: 'runtime' })
}

/** After dsh's own sections, whose orders reach 10,200. */
const SECTION_ORDER = 1_000_000

/** The text goes in as a variable. dsh would read `{{…}}` in a section as one, and fail the turn. */
export function registerPromptSection(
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
