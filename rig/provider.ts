import { isOldHost } from './hosts.ts'
import { startModel, type ModelReply, type Script, type ScriptedModel } from './model.ts'
import { waitFor } from './wait.ts'
import type { World } from './world.ts'

export interface Provider extends ScriptedModel {
  /** What its side requests get next. After these, they get "Account N". */
  answers: (ModelReply | Script)[]
}

interface Route {
  provider: string
  model: string
}

/** DeepSeek's model that takes no images on any host. */
export const TEXT_ONLY = ['deepseek-official', 'deepseek-v4-pro'] as const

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

/** The model of a new session. `sessionId` is one that has made no choice of its own. */
async function defaultModel({ dsh }: World, sessionId: string): Promise<Route> {
  if (isOldHost(dsh.host))
    return (await dsh.call<{ current: Route }>('session.models', { sessionId })).current
  return (await dsh.call<{ default: Route }>('session.modelCatalog', {})).default
}

/** dsh makes a session's choice its default as well. Newer hosts save that after they have answered. */
async function choose(world: World, sessionId: string, route: Route): Promise<void> {
  await world.dsh.call('session.selectModel', { sessionId, ...route })
  await waitFor('dsh to save its default model', async () => {
    const { provider, model } = await defaultModel(world, sessionId)
    return provider === route.provider && model === route.model
  })
}

/** Sessions that are made from now on take no images, on any host. */
export async function defaultToTextOnly(world: World): Promise<void> {
  const [provider, model] = TEXT_ONLY
  await choose(world, (await world.session()).id, { provider, model })
}

/** For one session, leaving dsh's default as it was. */
export async function selectModel(
  world: World,
  session: { id: string },
  provider: string,
  model = 'm',
): Promise<void> {
  const other = await world.session()
  const before = await defaultModel(world, other.id)
  await choose(world, session.id, { provider, model })
  await choose(world, other.id, before)
}
