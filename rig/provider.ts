import { isOldHost } from './hosts.ts'
import { startModel, type ModelReply, type Script, type ScriptedModel } from './model.ts'
import type { World } from './world.ts'

export interface Provider extends ScriptedModel {
  /** What its side requests get next. After these, they get "Account N". */
  answers: (ModelReply | Script)[]
}

/** A second provider on loopback, with the one model `NAME/m`. Its sessions share the world's replies. */
export async function startProvider(
  world: World,
  name: string,
  input = ['text', 'image'],
): Promise<Provider> {
  const answers: Provider['answers'] = []
  const takeFrom =
    (list: Provider['answers'], otherwise: () => string): Script =>
    (request) => {
      const reply = list.shift() ?? { text: otherwise() }
      return typeof reply === 'function' ? reply(request) : reply
    }
  const model: ScriptedModel = await startModel(
    takeFrom(world.replies, () => 'Done.'),
    takeFrom(answers, () => `Account ${model.sideRequests.length}`),
  )
  const profile = {
    api: 'openai-completions',
    baseURL: model.env.DEEPSEEK_BASE_URL,
    apiKeyEnv: 'DEEPSEEK_API_KEY',
    models: [{ id: 'm', input, contextWindow: 1_000_000 }],
  }
  await world.dsh.call('settings.update', { ns: 'llm-pi-ai', patch: { providers: { [name]: profile } } })
  return { ...model, answers }
}

/** The model of a new session on the host that runs. */
async function defaultModel({ dsh }: World, sessionId: string): Promise<object> {
  if (isOldHost(dsh.host))
    return (await dsh.call<{ current: object }>('session.models', { sessionId })).current
  return (await dsh.call<{ default: object }>('session.modelCatalog', {})).default
}

/** dsh also makes the choice its default, so that is put back. */
export async function selectModel(
  world: World,
  { id: sessionId }: { id: string },
  provider: string,
  model = 'm',
): Promise<void> {
  const other = await world.session()
  const before = await defaultModel(world, other.id)
  await world.dsh.call('session.selectModel', { sessionId, provider, model })
  await world.dsh.call('session.selectModel', { sessionId: other.id, ...before })
}
