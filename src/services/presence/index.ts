// Whether the person is there: by their last input in any dsh page and, while a user of this service needs it, on this desktop.

import type { Scope } from '../../core/runtime/scope.ts'
import { createSignal, type Signal } from '../../core/runtime/signal.ts'
import { isBrowser } from '../../desktop/apps.ts'
import type { Hotkey } from '../../desktop/hotkey.ts'
import { connectDesktop, type Desktop, type DesktopState, type DesktopStatus } from '../../desktop/index.ts'
import { sharedService } from '../shared.ts'

/** For this long after a key in the terminal pane, that is where the person is. */
const TERMINAL_MS = 5000

/** What is known of the person at one moment. `idleMs` is for this desktop alone, and infinite while it is locked. */
export interface PresenceSample extends DesktopState {
  /** Since their last input anywhere. They may be at a page on another computer. */
  awayMs: number
  /** Set while their last input was in the terminal pane of a dsh page, on any computer: the session that it belongs to. */
  terminalSession?: string | undefined
  /** The folder of that session, for those who look it up. */
  terminalFolder?: string | undefined
}

export interface DesktopPresence extends Pick<Desktop, 'askToCapture' | 'tried'> {
  /** Undefined where the desktop does not tell. A quiet page alone does not show that the person is away. */
  sample: () => Promise<PresenceSample | undefined>
  /** There is one hotkey. It goes when the user that set it does. */
  setHotkey: (hotkey: Hotkey | undefined, onPress: () => unknown) => Promise<void>
}

export interface Presence {
  /** Whether the screen is locked or behind its saver, or there has been no input for `limitMs`. It starts no helper. */
  hasLeft: (limitMs: number) => Promise<boolean>
  /** Input in a page. It carries the time of the input before, and whether they were found to have left since. */
  pageInput: Signal<[previousAt: number, hadLeft: boolean]>
  /** The person has come back to a page from another window. */
  returned: Signal
  /** `terminalSession` is given for a key in the terminal pane. */
  reportFromPage: (event: 'load' | 'input' | 'return', terminalSession?: string) => void
  /** Keeps the desktop's helper process running until `scope` closes. */
  useDesktop: (scope: Scope, onStatus?: (status: DesktopStatus) => void) => DesktopPresence
}

export function createPresence(connect = connectDesktop): Presence {
  const [returned, statusChanged] = [createSignal(), createSignal<[DesktopStatus]>()]
  const pageInput: Presence['pageInput'] = createSignal()
  let [lastPageInput, lastPageLoad] = [-Infinity, -Infinity]
  /** When the present lock was first seen. */
  let lockedAt: number | undefined
  let hadLeft = false
  let terminalSession: string | undefined
  let running: Desktop | undefined
  let status: DesktopStatus | undefined
  let hotkeyOwner: { scope: Scope; onPress: () => unknown } | undefined

  const useHelper = sharedService(({ scope }) => {
    status = undefined
    const desktop = connect(scope, {
      onHotkey: () => hotkeyOwner?.scope.run(hotkeyOwner.onPress),
      onStatus: (latest) => statusChanged.emit((status = latest)),
    })
    scope.defer(() => running === desktop && (running = undefined))
    return (running = desktop)
  })

  const pageIdleMs = (): number => Date.now() - lastPageInput

  async function sample(): Promise<PresenceSample | undefined> {
    const state = await running?.presence()
    const isElsewhere = state?.window && !isBrowser(state.window) && state.idleMs < pageIdleMs()
    if (terminalSession && pageIdleMs() < TERMINAL_MS && !isElsewhere)
      return { idleMs: pageIdleMs(), awayMs: pageIdleMs(), locked: false, terminalSession }
    if (!state) return undefined
    const idleMs = state.locked ? Infinity : state.idleMs
    return { ...state, idleMs, awayMs: Math.min(idleMs, pageIdleMs()) }
  }

  async function hasLeft(limitMs: number): Promise<boolean> {
    const [state, now] = [await running?.presence(), Date.now()]
    const desktopInputAt = state ? now - state.idleMs : -Infinity
    if (state)
      lockedAt = state.locked
        ? lockedAt !== undefined && lockedAt > desktopInputAt
          ? lockedAt
          : now
        : undefined
    // A page that is used after that is on another computer.
    const isLockedOut = state?.locked === true && lastPageInput < (lockedAt ?? now)
    const isGone = isLockedOut || now - Math.max(lastPageInput, lastPageLoad, desktopInputAt) >= limitMs
    hadLeft ||= isGone
    return isGone
  }

  return {
    returned,
    pageInput,
    hasLeft,
    reportFromPage(event, inTerminalOf) {
      if (event === 'load') return void (lastPageLoad = Date.now())
      const previous = [lastPageInput, hadLeft] as const
      ;[terminalSession, lastPageInput, hadLeft] = [inTerminalOf, Date.now(), false]
      pageInput.emit(...previous)
      if (event === 'return') returned.emit()
    },
    useDesktop(scope, onStatus = () => {}) {
      const desktop = useHelper({ scope, degrade() {} })
      statusChanged.listen(scope, onStatus)
      if (status) onStatus(status)
      scope.defer(() => {
        if (hotkeyOwner?.scope !== scope) return undefined
        hotkeyOwner = undefined
        return desktop.setHotkey(undefined)
      })
      return {
        sample,
        tried: desktop.tried,
        askToCapture: desktop.askToCapture,
        async setHotkey(hotkey, onPress) {
          hotkeyOwner = { scope, onPress }
          await desktop.tried()
          if (hotkeyOwner?.scope === scope) await desktop.setHotkey(hotkey)
        },
      }
    },
  }
}
