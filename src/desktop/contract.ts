import type { Hotkey } from './hotkey.ts'

export interface ForegroundWindow {
  /** The program's name, as the system gives it. */
  app: string
  title: string
}

export interface Rectangle {
  left: number
  top: number
  width: number
  height: number
}

export interface DesktopState {
  /** Since the last key or pointer input. No key is ever seen. */
  idleMs: number
  locked: boolean
  /** Undefined where the system does not tell, as on Wayland. */
  window?: ForegroundWindow | undefined
  /** macOS only: whether the permission that window titles need has been given. */
  titlesAllowed?: boolean
}

export type HotkeyResult = 'registered' | 'taken' | 'reserved' | 'unsupported'

export type SystemName = 'windows' | 'macos' | 'x11' | 'wayland'

/** One operating system's desktop, as the helper process sees it. */
export interface System {
  /** Undefined when the desktop does not offer the idle time. */
  presence: () => DesktopState | undefined | Promise<DesktopState | undefined>
  /** Replaces the hotkey; undefined leaves none. */
  setHotkey: (hotkey: Hotkey | undefined) => HotkeyResult | Promise<HotkeyResult>
  /** Has the system ask the person to allow capture, where that is needed and not yet allowed. */
  askToCapture?: () => void
}

export interface Helper extends Required<System> {
  open: (system: SystemName) => Promise<true>
}

export interface HelperParent {
  hotkeyPressed: () => void
}
