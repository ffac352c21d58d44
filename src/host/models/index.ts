import { Refusal } from '../../core/runtime/errors.ts'
import { unlessAborted, within } from '../../core/runtime/scope.ts'
import type { Localized } from '../../core/text/language.ts'
import type { Connection } from '../connection.ts'
import { sideMessage } from '../delivery/messages.ts'
import { resumeAgent } from '../sessions/index.ts'
import { number, record, string } from '../versions/coerce.ts'
import type { DshContext, DshRoute, DshServices } from '../versions/dsh.ts'
import { uploadsPictures } from '../versions/file-uploads.ts'
import { howToAllowImages } from '../versions/image-input.ts'
import { routeOf } from '../versions/sessions.ts'
import { lendPictures, type LentPicture, type SidePictures } from './side-pictures.ts'

const LIST_MAX_MS = 5000
/** rc.8's own limits, for a host that does not tell. */
const DEFAULT_SIDE = 2000

export type ModelRoute = DshRoute

export interface ModelEntry extends ModelRoute {
  /** For people: the provider's name and the model's. */
  label: string
  takesImages: boolean
  /** The person added its provider in dsh's settings, as opposed to one that comes with dsh. */
  isAdded: boolean
}

/** One question outside any session. Nothing of it is logged by dsh. */
export interface SideCall {
  route: ModelRoute
  system: string
  parts: (string | LentPicture)[]
  maxTokens: number
  signal: AbortSignal
}

export interface SideFailure {
  message: string
  /** A 429 or a 5xx. */
  mayPass: boolean
  retryAfterMs: number
}

export type SideAnswer = { text: string; isCutOff: boolean; tokens: number } | { failure: SideFailure }

/** The models that dsh is configured with. Their keys stay with dsh. */
export interface Models {
  list: () => Promise<ModelEntry[]>
  /** Their ids. */
  providers: () => string[]
  /** The model that a session's next request will go to. It wakes a stored session. */
  ofSession: (sessionId: string) => Promise<ModelRoute | undefined>
  ofNewSession: () => ModelRoute | undefined
  takesImages: (route: ModelRoute) => Promise<boolean>
  /** How the person marks a model of their own as one that takes images. */
  howToAllowImages: () => Localized
  /** Whether dsh uploads a session's pictures to this provider's file service. */
  uploadsPictures: (route: ModelRoute) => boolean
  /** The longest side of a picture that dsh accepts. */
  maxPictureSide: () => number
  /** Makes pictures fit to be part of side calls to one model while `work` runs. */
  withPictures: SidePictures
  /** Never rejects for the model's failure, nor for an abort. */
  ask: (call: SideCall) => Promise<SideAnswer>
}

/** dsh tries an image on a model that does not say, and so do we. */
export async function takesImages(ctx: DshContext, { provider, model }: ModelRoute): Promise<boolean> {
  const info = await ctx
    .get('llm')
    ?.resolveModelInfo(provider, model)
    .catch(() => undefined)
  return info?.inputModalities?.includes('image') ?? true
}

export const tokensIn = (usage: unknown): number =>
  ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'].reduce(
    (sum, key) => sum + number(record(usage)[key]),
    0,
  )

function failureOf(raw: unknown): SideFailure {
  const { message, code, status, providerRetryAfterMs } = record(raw)
  return {
    message: string(message),
    mayPass: code === 'RATE_LIMIT' || code === 'SERVER' || number(status) >= 500,
    retryAfterMs: number(providerRetryAfterMs),
  }
}

async function converse(
  llm: DshServices['llm'],
  { route, system, parts, maxTokens, signal }: SideCall,
): Promise<SideAnswer> {
  const { reasoning } = await llm.resolveModelInfo(route.provider, route.model)
  // Thinking would use up the tokens before a word is said.
  const effort = reasoning?.efforts.find(({ id }) => id === 'off') && { reasoningEffort: 'off' }
  let [text, tokens] = ['', 0]
  for await (const chunk of llm.stream({
    ...route,
    ...effort,
    system,
    messages: [sideMessage(parts)],
    maxTokens,
    signal,
  })) {
    const { type, text: piece, usage, reason } = record(chunk)
    if (type === 'text-delta') text += string(piece)
    if (type === 'usage') tokens = tokensIn(usage)
    if (type !== 'finish') continue
    const { kind, failure } = record(reason)
    return failure ? { failure: failureOf(failure) } : { text, tokens, isCutOff: kind === 'max-tokens' }
  }
  return { text, tokens, isCutOff: true }
}

export function createModels({ ctx, store, degrade }: Connection): Models {
  async function modelsOf(
    llm: DshServices['llm'],
    { id: provider, name }: { id: string; name: string },
  ): Promise<ModelEntry[]> {
    // One provider that is set up wrongly must not hide the others.
    const models = await within(
      LIST_MAX_MS,
      llm.listModels(provider).catch(() => []),
    )
    // An added provider is an entry in a list of the settings. A built-in one has a section to itself.
    const place = llm.listConfigurableProviders?.().find((entry) => entry.provider === provider)
    return (models ?? []).map((model) => ({
      provider,
      model: model.id,
      label: `${name} · ${model.name}`,
      takesImages: model.inputModalities?.includes('image') ?? false,
      isAdded: Boolean(place?.settingsPath.length),
    }))
  }

  return {
    async list() {
      const llm = ctx.get('llm')
      return llm
        ? (await Promise.all(llm.listProviders().map((provider) => modelsOf(llm, provider)))).flat()
        : []
    },
    providers: () => (ctx.get('llm')?.listProviders() ?? []).map(({ id }) => id),
    ofSession: async (sessionId) =>
      routeOf(ctx, ctx.get('agents')?.get(sessionId) ?? (await resumeAgent(ctx, store, sessionId))),
    ofNewSession: () => ctx.get('agentDefaultModel')?.currentSelection?.(),
    takesImages: (route) => takesImages(ctx, route),
    howToAllowImages: () => howToAllowImages(ctx),
    uploadsPictures: ({ provider }) => uploadsPictures(ctx, provider),
    maxPictureSide: () => ctx.get('attachments')?.imageLimits?.maxImageDimension ?? DEFAULT_SIDE,
    withPictures: lendPictures(ctx, store, (reason) => degrade('attachments', reason)),
    async ask(call) {
      const llm = ctx.get('llm')
      if (!llm)
        throw new Refusal({ en: 'This dsh has no model service.', zh: '当前 dsh 没有模型服务。' }, 503)
      const answer = converse(llm, call).catch((error: unknown) => ({ failure: failureOf(error) }))
      return (await unlessAborted(call.signal, answer)) ?? { failure: failureOf({ message: 'Stopped.' }) }
    },
  }
}
