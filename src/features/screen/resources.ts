// What the feature has whether it is on or off: the archive must expire, and be open to its owner, either way.

import { Refusal } from '../../core/runtime/errors.ts'
import type { Localized } from '../../core/text/language.ts'
import { detectSystem } from '../../desktop/detect.ts'
import type { FeatureContext } from '../feature.ts'
import { openAcceptedProviders, type AcceptedProviders } from './accepted-providers.ts'
import { openArchive, type Archive } from './archive.ts'
import { askAside, viewerFor } from './ask-model.ts'
import type { Camera } from './camera/contract.ts'
import { cannotCapture, connectCamera } from './camera/index.ts'
import { consentOf } from './consent.ts'
import { openDailyBudget, type DailyBudget } from './daily-budget.ts'
import { learningPrompt, openLearned, SAMPLES_MAX, samplesOf, type Learned } from './learning.ts'
import type { Recipient } from './run-look.ts'
import type { ScreenSettings } from './settings.ts'

const EXPIRE_MS = 600_000
const RULES_MAX_TOKENS = 3000

export interface Resources {
  archive: Archive
  dailyBudget: DailyBudget
  learned: Learned
  providers: AcceptedProviders
  camera: Camera
  /** Undefined where there is a desktop. */
  noDesktop: Refusal | undefined
  expire: () => Promise<void>
  recipient: () => Promise<Recipient>
  consent: () => Promise<{ provider: string; lines: Localized[] }>
  learn: () => Promise<{ rules: string; samples: number }>
}

const conflict = (cause: Localized, code?: string): Refusal => new Refusal(cause, 409, code)

export function openResources(context: FeatureContext<ScreenSettings>): Resources {
  const { scope, host, store, dataDir, settings, onSettings, announce, peer } = context
  const [archive, dailyBudget, learned] = [
    openArchive(store, dataDir),
    openDailyBudget(store),
    openLearned(store, settings),
  ]
  const providers = openAcceptedProviders(store)
  const system = detectSystem(process.platform, process.env)
  const noDesktop = typeof system === 'string' ? undefined : cannotCapture(system)

  async function expire(): Promise<void> {
    await archive.expire(settings())
    announce()
  }
  onSettings(expire)
  scope.every(EXPIRE_MS, expire)
  scope.run(expire)

  function bridge(): Recipient['bridge'] {
    const running = peer('bridge')
    if (running) return running
    throw conflict(
      {
        en: 'It speaks through the pet. Switch on “Talk through a pet”, and pick a session there.',
        zh: '看屏需要通过桌宠说话。请先开启“通过桌宠对话”并选择一个会话。',
      },
      'off',
    )
  }

  async function recipient(): Promise<Recipient> {
    const session = await bridge().session()
    return { session, bridge: bridge(), viewer: await viewerFor(host.models, session, peer('vision')) }
  }

  return {
    archive,
    dailyBudget,
    learned,
    providers,
    noDesktop,
    expire,
    recipient,
    camera: connectCamera(scope),
    async consent() {
      const { session, viewer } = await recipient()
      const lines = consentOf(settings(), viewer, host.sessions.contextTokens(session))
      return { provider: viewer.route.provider, lines }
    },
    async learn() {
      const { learn, learnedMaxChars, dailyTokens } = settings()
      const rated = archive.rated(SAMPLES_MAX)
      if (!learn) throw conflict({ en: 'Learning is switched off.', zh: '学习功能未开启。' }, 'off')
      if (rated.length === 0) throw conflict({ en: 'Rate some remarks first.', zh: '请先评价几条播报。' })
      const refusal = dailyBudget.overBudget(dailyTokens)
      if (refusal) throw refusal
      // The model that made the remarks, so that they go nowhere new.
      const { route } = (await recipient()).viewer
      if (settings().enabled) providers.check(route.provider)
      const call = { route, system: learningPrompt(learnedMaxChars), parts: [await samplesOf(rated)] }
      const rules = await askAside(
        host.models,
        { ...call, maxTokens: RULES_MAX_TOKENS, signal: scope.signal },
        (tokens) => dailyBudget.add({ tokens }),
      )
      learned.save(rules)
      announce()
      return { rules, samples: rated.length }
    },
  }
}
