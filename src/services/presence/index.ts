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
  /** How long the person has been away, by all that is known now. It starts no helper. */
  awayMs: () => Promise<number>
  /** The person has come back to a page from another window. */
  returned: Signal
  /** `terminalSession` is given for a key in the terminal pane. */
  reportFromPage: (event: 'input' | 'return', terminalSession?: string) => void
  /** Keeps the desktop's helper process running until `scope` closes. */
  useDesktop: (scope: Scope, onStatus?: (status: DesktopStatus) => void) => DesktopPresence
}

export function createPresence(connect = connectDesktop): Presence {
  const [returned, statusChanged] = [createSignal(), createSignal<[DesktopStatus]>()]
  let lastPageInput = -Infinity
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

  return {
    returned,
    awayMs: async () => (await sample())?.awayMs ?? pageIdleMs(),
    reportFromPage(event, inTerminalOf) {
      terminalSession = inTerminalOf
      lastPageInput = Date.now()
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
