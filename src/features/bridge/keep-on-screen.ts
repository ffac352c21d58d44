import type { Localized } from '../../core/text/language.ts'
import type { Confining, PetConfinement } from '../../host/index.ts'
import type { BridgeSettings } from './settings.ts'

const PROBLEMS: Partial<Record<Confining, Localized>> = {
  'no-pet': { en: 'There is no dsh-pet to keep on screen.', zh: '没有检测到 dsh-pet，“不移出屏幕”未生效。' },
  unsupported: {
    en: 'Keeping the pet on screen needs dsh-pet 0.3.8 or newer.',
    zh: '“不移出屏幕”需要 dsh-pet 0.3.8 或更新版本。',
  },
  refused: { en: 'dsh-pet refused the keep-on-screen setting.', zh: 'dsh-pet 拒绝了“不移出屏幕”设置。' },
}

/** Returns the function that pushes the setting, unless it is unset or has been pushed, and says what went wrong. */
export function keepOnScreen(
  confinement: Pick<PetConfinement, 'set'>,
): (settings: BridgeSettings) => Promise<Localized | undefined> {
  let pushed: BridgeSettings['keepOnScreen'] = 'unset'
  return async ({ keepOnScreen: wanted }) => {
    const isDue = wanted !== 'unset' && wanted !== pushed
    const problem = isDue ? PROBLEMS[await confinement.set(wanted === 'on')] : undefined
    pushed = problem ? 'unset' : wanted
    return problem
  }
}
