// dsh-pet-extras' flat configuration, to and from our settings.

import * as z from 'zod'
import type { SettingValues } from '../core/http/contract.ts'

const clamped = (min: number, max: number, otherwise: number) =>
  z
    .union([z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())])
    .transform((value) => Math.min(max, Math.max(min, Math.floor(value > 0 ? value : otherwise))))

/** Its keys that are plainly one of ours. Like that plugin, we bring a number into range, and take 0 for the default. */
export const EXTRAS_KEYS = {
  agentBridgeEnabled: ['bridge', 'enabled', z.boolean()],
  targetSessionId: ['bridge', 'session', z.string()],
  screenshotEnabled: ['screen', 'enabled', z.boolean()],
  sightShareMinGap: ['screen', 'intervalSec', clamped(5, 86_400, 60)],
  screenshotKeep: ['screen', 'keepLoose', clamped(1, 2000, 60)],
  lookLearnEnabled: ['screen', 'learn', z.boolean()],
  lookRulesMaxChars: ['screen', 'learnedMaxChars', clamped(0, 4000, 1200)],
} as const

export function extrasConfigOf(settings: SettingValues): Record<string, unknown> {
  const keepOnScreen = settings.bridge?.keepOnScreen
  return {
    ...Object.fromEntries(
      Object.entries(EXTRAS_KEYS).map(([theirs, [feature, key]]) => [theirs, settings[feature]?.[key]]),
    ),
    agentBridgeTarget: '',
    screenshotIntervalSec: 20,
    confineToScreen: keepOnScreen !== 'off',
    confineManaged: keepOnScreen !== 'unset',
  }
}

export const keepOnScreenOf = ({ confineManaged, confineToScreen }: Record<string, unknown>): string =>
  confineManaged !== true ? 'unset' : confineToScreen === false ? 'off' : 'on'

/** The title counts only where the id has never been written, not even as empty. */
export const legacyTitleOf = (config: Record<string, unknown>): string =>
  !('targetSessionId' in config) && typeof config.agentBridgeTarget === 'string'
    ? config.agentBridgeTarget.trim()
    : ''

/** The one session with that id or title. Of two with one title, neither is guessed at. */
export function sessionNamed(
  sessions: { id: string; title?: string | undefined }[],
  name: string,
): string | undefined {
  const found = sessions.filter(({ id, title }) => id === name || title === name)
  return found.length === 1 ? found[0]?.id : undefined
}
