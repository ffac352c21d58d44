import { Refusal } from '../../core/runtime/errors.ts'
import type { Localized } from '../../core/text/language.ts'
import type { ModelEntry, ModelRoute, Models } from '../../host/index.ts'

export const HOW_TO_ADD = {
  en: 'In dsh, open Settings, Models, and add a provider that has one.',
  zh: '请在 dsh 的“设置 → 模型”中添加带视觉模型的提供方。',
}

export const idOf = ({ provider, model }: ModelRoute): string => `${provider}/${model}`

/** Added providers come first. Among equals, the session's own model and provider do, and then dsh's order. */
function ranked(all: ModelEntry[], own: ModelRoute | undefined): ModelEntry[] {
  const rank = ({ provider, model, isAdded }: ModelEntry): number =>
    (isAdded ? 4 : 0) + (provider === own?.provider ? 2 + Number(model === own.model) : 0)
  return all.filter(({ takesImages }) => takesImages).toSorted((a, b) => rank(b) - rank(a))
}

function causeOf(wanted: string, isKnown: boolean, others: string): Localized {
  if (isKnown)
    return { en: `The vision model ${wanted} does not accept images.`, zh: `视觉模型 ${wanted} 不支持图片。` }
  if (wanted) return { en: `dsh has no model ${wanted}.`, zh: `dsh 中没有模型 ${wanted}。` }
  return others
    ? {
        en: 'No model accepts images at the provider in use, or at one that you added.',
        zh: '正在使用的提供方和你添加的提供方都没有支持图片的模型。',
      }
    : { en: 'No model in dsh accepts images.', zh: 'dsh 中没有支持图片的模型。' }
}

function remedyOf(models: Models, wanted: string, others: string): Localized {
  if (wanted && others)
    return {
      en: `Pick one that accepts images, such as ${others}, under Settings, Tandem, Describe images.`,
      zh: `请在“设置 → Tandem → 让模型看图”中选择支持图片的模型，例如 ${others}。`,
    }
  const allow = models.howToAllowImages()
  return {
    en: `${HOW_TO_ADD.en} ${allow.en}${others && ` Or pick ${others} under Settings, Tandem, Describe images.`}`,
    zh: `${HOW_TO_ADD.zh}${allow.zh}${others && `也可以在“设置 → Tandem → 让模型看图”中选择 ${others}。`}`,
  }
}

/**
 * `wanted` is `provider/model` or a model alone, and no other model ever stands in for it. When it is empty,
 * pictures go only to a provider that the person added or that the session uses. Without a session,
 * that is the provider with which a new one would start.
 */
export async function chooseModel(models: Models, wanted: string, sessionId?: string): Promise<ModelRoute> {
  const all = await models.list()
  const named = all.find((entry) => idOf(entry) === wanted)
  const own = named ?? (sessionId ? await models.ofSession(sessionId) : models.ofNewSession())
  const sighted = ranked(all, own)
  const found =
    named ??
    sighted.find(({ provider, model, isAdded }) =>
      wanted ? model === wanted : isAdded || provider === own?.provider,
    )
  if (found && (await models.takesImages(found))) return { provider: found.provider, model: found.model }
  const others = sighted.slice(0, 3).map(idOf).join(', ')
  const [cause, remedy] = [causeOf(wanted, found !== undefined, others), remedyOf(models, wanted, others)]
  throw new Refusal({ en: `${cause.en} ${remedy.en}`, zh: cause.zh + remedy.zh }, 409)
}
