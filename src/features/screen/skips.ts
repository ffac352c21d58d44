import type { Localized } from '../../core/text/language.ts'
import type { DesktopState } from '../../desktop/index.ts'
import type { NoShot } from './camera/contract.ts'

export type Skip = NoShot | 'locked' | 'away' | 'busy' | 'stopped' | 'no-permission' | 'presence-unknown'

export const SKIPS: Record<Skip, Localized> = {
  unchanged: { en: 'The screen has not changed.', zh: '屏幕没有变化。' },
  locked: { en: 'The screen is locked.', zh: '屏幕已锁定。' },
  away: { en: 'You were away.', zh: '你不在电脑前。' },
  busy: { en: 'The session is busy.', zh: '会话正忙。' },
  stopped: { en: 'The look was called off.', zh: '这次看屏已取消。' },
  'all-excluded': { en: 'An excluded window fills the screen.', zh: '整个屏幕都是要涂黑的窗口。' },
  'presence-unknown': {
    en: 'Nothing is captured, because this desktop does not say whether you are there.',
    zh: '当前桌面不提供你是否在场的信息，因此不会截屏。',
  },
  'no-such-display': { en: 'The chosen display is not connected.', zh: '所选的显示器没有连接。' },
  'windows-unknown': {
    en: 'Frames are skipped, because windows cannot be listed here, so none can be blacked out. Empty the list of windows to black out to capture everything.',
    zh: '这里无法列出窗口，也就无法涂黑，因此跳过截屏。清空“要涂黑的窗口”后才会截取整个屏幕。',
  },
  'no-permission': {
    en: 'macOS does not allow capture. In System Settings, Privacy & Security, Screen Recording, allow the app that runs dsh, and restart it.',
    zh: 'macOS 不允许截屏。请在“系统设置 → 隐私与安全性 → 录屏”中允许运行 dsh 的应用，然后重启它。',
  },
}

/** These will not pass by themselves, so health shows them. */
export const isFault = (skip: Skip): boolean =>
  ['presence-unknown', 'no-such-display', 'windows-unknown', 'no-permission'].includes(skip)

/** `awayMs` is undefined for a look that the person has asked for. Someone at a page on another computer is not at this screen. */
export function skipFor(presence: DesktopState | undefined, awayMs: number | undefined): Skip | undefined {
  if (presence?.titlesAllowed === false) return 'no-permission'
  if (presence?.locked) return 'locked'
  if (awayMs === undefined) return undefined
  return !presence ? 'presence-unknown' : presence.idleMs >= awayMs ? 'away' : undefined
}
