import type { Scope } from '../../core/runtime/scope.ts'
import type { System } from '../contract.ts'
import { framework, openFoundation } from './core-foundation.ts'
import { carbonHotkey } from './macos-hotkey.ts'
import { frontOf, macosWindows } from './macos-windows.ts'

const COMBINED_SESSION_STATE = 0
const ANY_INPUT_EVENT = 0xffffffff

export function openMacos(scope: Scope, onHotkey: () => void): System {
  const [foundation, graphics] = [openFoundation(), framework('CoreGraphics')]
  const secondsSinceInput = graphics(
    'double CGEventSourceSecondsSinceLastEventType(int32_t state, uint32_t type)',
  )
  const copySession = graphics<unknown>('void *CGSessionCopyCurrentDictionary()')
  const mayRecordScreen = graphics<boolean>('bool CGPreflightScreenCaptureAccess()')
  const askToRecordScreen = graphics<boolean>('bool CGRequestScreenCaptureAccess()')
  const listWindows = macosWindows(foundation)

  return {
    presence() {
      const locked = foundation.reading(copySession(), (session) =>
        foundation.flagIn(session, 'CGSSessionScreenIsLocked'),
      )
      // No session: this process is not on the desktop.
      if (locked === undefined) return undefined
      const idleMs = secondsSinceInput(COMBINED_SESSION_STATE, ANY_INPUT_EVENT) * 1000
      const front = frontOf(listWindows() ?? [])
      return {
        idleMs,
        locked,
        titlesAllowed: mayRecordScreen(),
        window: front && { app: front.app, title: front.title },
      }
    },
    // Only this shows the prompt, and enters the app in the list in System Settings.
    askToCapture() {
      if (!mayRecordScreen()) askToRecordScreen()
    },
    setHotkey: carbonHotkey(scope, framework('Carbon'), onHotkey),
  }
}
