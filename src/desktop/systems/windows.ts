import { win32 } from 'node:path'
import type { Scope } from '../../core/runtime/scope.ts'
import type { ForegroundWindow, System } from '../contract.ts'
import { functionKeyOf, modifierMask, type Hotkey } from '../hotkey.ts'
import { library, loadKoffi, wideText } from '../koffi.ts'

const POLL_MS = 100
const TEXT_CHARS = 1024
const GW_OWNER = 4
const HOTKEY_ID = 1
const MODIFIER_FLAGS = { Alt: 1, Ctrl: 2, Shift: 4, Win: 8 }
const MOD_NOREPEAT = 0x4000
const WM_HOTKEY = 0x312
const PM_REMOVE = 1
const DESKTOP_READOBJECTS = 1
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
const VK_F1 = 0x70
const WTS_CURRENT_SESSION = 0xffffffff
const WTS_CONNECT_STATE = 8
const WTS_DISCONNECTED = 4

function virtualKey(hotkey: Hotkey): number {
  const number = functionKeyOf(hotkey)
  return number ? VK_F1 + number - 1 : (hotkey.key === 'Space' ? ' ' : hotkey.key).charCodeAt(0)
}

/** The result gives the file name of a process's program, or an empty one if Windows does not tell. */
export function programNames(): (pid: number) => string {
  const kernel = library('kernel32.dll')
  const openProcess = kernel<unknown>(
    'void * __stdcall OpenProcess(uint32_t access, int inherit, uint32_t pid)',
  )
  const getImageName = kernel(
    'int __stdcall QueryFullProcessImageNameW(void *process, uint32_t flags, void *name, void *size)',
  )
  const closeHandle = kernel('int __stdcall CloseHandle(void *handle)')

  return (pid) => {
    const process = openProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid)
    if (!process) return ''
    const name = Buffer.alloc(TEXT_CHARS * 2)
    getImageName(process, 0, name, Uint32Array.of(TEXT_CHARS))
    closeHandle(process)
    return win32.basename(wideText(name))
  }
}

/** The result tells whether a window really has no title. A failed call gives the length 0 too. */
export function untitledWindows(): (window: number) => boolean {
  const kernel = library('kernel32.dll')
  const setLastError = kernel<void>('void __stdcall SetLastError(uint32_t code)')
  const getLastError = kernel('uint32_t __stdcall GetLastError()')
  const titleLength = library('user32.dll')('int __stdcall GetWindowTextLengthW(uintptr_t window)')

  return (window) => {
    setLastError(0)
    return titleLength(window) === 0 && getLastError() === 0
  }
}

/** The result gives the title of the window that a dialog belongs to, then of that one's owner, and so on. */
export function ownerTitles(): (window: number) => string[] {
  const user = library('user32.dll')
  const getWindow = user('uintptr_t __stdcall GetWindow(uintptr_t window, uint32_t relation)')
  const getWindowText = user('int __stdcall GetWindowTextW(uintptr_t window, void *text, int size)')

  return function titlesAbove(window): string[] {
    const [owner, title] = [getWindow(window, GW_OWNER), Buffer.alloc(TEXT_CHARS * 2)]
    if (!owner) return []
    getWindowText(owner, title, TEXT_CHARS)
    return [wideText(title), ...titlesAbove(owner)]
  }
}

/** The result tells whether Remote Desktop has left this session. It is false if Windows does not tell. */
function disconnection(): () => boolean {
  const sessions = library('wtsapi32.dll')
  const querySession = sessions(
    'int __stdcall WTSQuerySessionInformationW(void *server, uint32_t session, int kind, _Out_ void **answer, void *size)',
  )
  const freeMemory = sessions<void>('void __stdcall WTSFreeMemory(void *memory)')
  const koffi = loadKoffi()

  return () => {
    const answer: unknown[] = [null]
    if (!querySession(null, WTS_CURRENT_SESSION, WTS_CONNECT_STATE, answer, new Uint32Array(1))) return false
    const state: unknown = koffi.decode(answer[0], 'int32_t')
    freeMemory(answer[0])
    return state === WTS_DISCONNECTED
  }
}

export function openWindows(scope: Scope, onHotkey: () => void): System {
  const [user, kernel] = [library('user32.dll'), library('kernel32.dll')]
  const getLastInputInfo = user('int __stdcall GetLastInputInfo(void *info)')
  const getTickCount = kernel('uint32_t __stdcall GetTickCount()')
  const getForegroundWindow = user<unknown>('void * __stdcall GetForegroundWindow()')
  const getWindowText = user('int __stdcall GetWindowTextW(void *window, void *text, int size)')
  const getWindowProcess = user('uint32_t __stdcall GetWindowThreadProcessId(void *window, void *pid)')
  const openInputDesktop = user<unknown>(
    'void * __stdcall OpenInputDesktop(uint32_t flags, int inherit, uint32_t access)',
  )
  const closeDesktop = user('int __stdcall CloseDesktop(void *desktop)')
  const registerHotKey = user(
    'int __stdcall RegisterHotKey(void *window, int id, uint32_t modifiers, uint32_t key)',
  )
  const unregisterHotKey = user('int __stdcall UnregisterHotKey(void *window, int id)')
  const peekMessage = user(
    'int __stdcall PeekMessageW(void *message, void *window, uint32_t first, uint32_t last, uint32_t remove)',
  )

  const [programOf, isDisconnected] = [programNames(), disconnection()]

  function foreground(): ForegroundWindow | undefined {
    const window = getForegroundWindow()
    if (!window) return undefined
    const [title, pid] = [Buffer.alloc(TEXT_CHARS * 2), new Uint32Array(1)]
    getWindowProcess(window, pid)
    getWindowText(window, title, TEXT_CHARS)
    return { app: programOf(pid[0] ?? 0), title: wideText(title) }
  }

  /** The sign-in prompt is on a desktop that is closed to us; the picture before it is an ordinary program. */
  function isLocked(window: ForegroundWindow | undefined): boolean {
    const desktop = openInputDesktop(0, 0, DESKTOP_READOBJECTS)
    if (desktop) closeDesktop(desktop)
    return !desktop || window?.app.toLowerCase() === 'lockapp.exe' || isDisconnected()
  }

  // With no window, the hotkey's message waits in this thread's queue.
  const message = Buffer.alloc(64)
  scope.every(POLL_MS, () => {
    while (peekMessage(message, null, WM_HOTKEY, WM_HOTKEY, PM_REMOVE)) onHotkey()
  })

  return {
    presence() {
      const info = Uint32Array.of(8, 0)
      if (!getLastInputInfo(info)) return undefined
      const window = foreground()
      // Both are 32-bit counters that wrap every 49 days.
      return { idleMs: (getTickCount() - (info[1] ?? 0)) >>> 0, locked: isLocked(window), window }
    },
    setHotkey(hotkey) {
      unregisterHotKey(null, HOTKEY_ID)
      if (!hotkey) return 'registered'
      // Windows keeps it for debuggers, even while none runs.
      if (hotkey.key === 'F12') return 'reserved'
      return registerHotKey(
        null,
        HOTKEY_ID,
        modifierMask(hotkey, MODIFIER_FLAGS) | MOD_NOREPEAT,
        virtualKey(hotkey),
      )
        ? 'registered'
        : 'taken'
    },
  }
}
