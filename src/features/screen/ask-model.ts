// Showing one shot to a model, in either mode.

import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import { redact } from '../../core/secrets/redact.ts'
import { estimateTokens } from '../../core/text/format.ts'
import { markAsData, type Host, type ModelRoute, type Models, type SideCall } from '../../host/index.ts'
import type { Offers } from '../offers.ts'
import { readGlance } from './answer.ts'
import type { Shot } from './camera/contract.ts'
import { DESCRIBE_PROMPT, glancePrompt, sessionLead, tailOf, type RemarkStyle } from './prompts.ts'

const ANSWER_MAX_MS = 60_000
const ANSWER_MAX_TOKENS = 400
export const BUSY_MAX_MS = 10_000
const TURN_MAX_MS = 180_000

/** For a provider that reports no usage. Most charge about this. */
export const pictureTokens = ({ width, height }: Pick<Shot, 'width' | 'height'>): number =>
  Math.ceil((width * height) / 750)

/** The model that gets the picture. */
export interface Viewer {
  route: ModelRoute
  isSessions: boolean
  /** dsh uploads a picture that enters the session to the provider's file service. */
  uploads?: boolean
}

export async function viewerFor(
  models: Models,
  session: string,
  vision: Offers['vision'] | undefined,
): Promise<Viewer> {
  const own = await models.ofSession(session)
  if (own && (await models.takesImages(own)))
    return { route: own, isSessions: true, uploads: models.uploadsPictures(own) }
  if (vision) return { route: await vision.model(session), isSessions: false }
  throw new Refusal(
    {
      en: "The connected session's model takes no images, and “Describe images” is off.",
      zh: '连接的会话所用模型不支持图片，而“让模型看图”已关闭。',
    },
    409,
  )
}

export interface LookInput {
  host: Pick<Host, 'models' | 'sessions' | 'conversation'>
  session: string
  viewer: Viewer
  shot: Shot
  style: RemarkStyle
  recent: string[]
  signal: AbortSignal
  /** Hears of tokens as they are spent, also by a look that then fails. */
  spend: (tokens: number) => void
}

/** Both are redacted. */
export interface Observation {
  seen: string
  say: string
}

function failure({ provider, model }: ModelRoute, message: string): Refusal {
  const cause = messageOf(message)
  return new Refusal(
    { en: `${provider}/${model} failed: ${cause}`, zh: `${provider}/${model} 调用失败：${cause}` },
    503,
  )
}

/** Returns the redacted answer. */
export async function askAside(
  models: Models,
  { signal, ...call }: SideCall,
  spend: LookInput['spend'],
  unseenTokens = 0,
): Promise<string> {
  const timeout = AbortSignal.timeout(ANSWER_MAX_MS)
  const answer = await models.ask({ ...call, signal: AbortSignal.any([signal, timeout]) })
  const sent =
    unseenTokens +
    estimateTokens([call.system, ...call.parts.filter((part) => typeof part === 'string')].join())
  if ('failure' in answer) {
    // A request that we broke off is paid for all the same.
    if (signal.aborted || timeout.aborted) spend(sent)
    throw failure(call.route, timeout.aborted ? 'It timed out.' : answer.failure.message)
  }
  spend(answer.tokens || sent + estimateTokens(answer.text))
  if (!answer.text.trim()) throw failure(call.route, 'Its answer was empty.')
  return redact(answer.text.trim())
}

function askAbout(
  { host: { models }, viewer, shot, signal, spend }: LookInput,
  system: string,
  text: string,
): Promise<string> {
  return models.withPictures(viewer.route, [shot.picture], (lent) => {
    const call = { route: viewer.route, system, parts: [text, ...lent], maxTokens: ANSWER_MAX_TOKENS, signal }
    return askAside(models, call, spend, pictureTokens(shot))
  })
}

export async function glance(input: LookInput): Promise<Observation> {
  const { host, session, style, recent } = input
  const context = [
    'The end of your conversation, as data:',
    await markAsData('conversation', tailOf(host.sessions.liveHistory(session) ?? [])),
    ...(recent.length > 0
      ? ['Your last remarks, not to be repeated:', await markAsData('remarks', recent.slice(-3).join('\n'))]
      : []),
    'Their screen now:',
  ]
  return readGlance(await askAbout(input, await redact(glancePrompt(style)), context.join('\n')))
}

export async function lookInSession(input: LookInput): Promise<Observation | 'busy'> {
  const { host, session, viewer, shot, style, signal, spend } = input
  const described = viewer.isSessions ? undefined : await askAbout(input, DESCRIBE_PROMPT, 'The screen:')
  const notice = {
    summary: { en: 'A look at your screen', zh: '看了一眼你的屏幕' }[style.language],
    lead: await redact(sessionLead(style)),
    data: described ? `A vision model's account of the screen:\n${described}` : 'The picture follows.',
  }
  const result = await host.conversation.show(session, notice, described ? undefined : shot.picture, {
    waitMs: Math.max(0, BUSY_MAX_MS - host.sessions.busyMs(session)),
    signal: AbortSignal.any([signal, AbortSignal.timeout(TURN_MAX_MS)]),
  })
  spend(result.tokens)
  if (result.outcome === 'failed')
    throw failure((await host.models.ofSession(session)) ?? viewer.route, result.error ?? '')
  if (result.outcome === 'withdrawn' || result.outcome === 'stopped') return 'busy'
  const { seen, say } = readGlance(await redact(result.text))
  return { seen: described ?? seen, say }
}
