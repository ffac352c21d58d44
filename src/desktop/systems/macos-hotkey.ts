import type { Scope } from '../../core/runtime/scope.ts'
import type { System } from '../contract.ts'
import { functionKeyOf, modifierMask, type Hotkey } from '../hotkey.ts'
import { loadKoffi, type library } from '../koffi.ts'

const POLL_MS = 100
const MODIFIER_FLAGS = { Win: 0x100, Shift: 0x200, Alt: 0x800, Ctrl: 0x1000 }
const EXCLUSIVE = 1
const KEYBOARD_CLASS = 0x6b657962
const HOTKEY_PRESSED = 5
const HOTKEY_ID = { signature: 0x746e646d, id: 1 }

/** Virtual key codes are places on the ANSI keyboard; each key's code is its index here. */
const KEYS_BY_CODE = 'ASDFHGZXCV_BQWERYT123465_97_80_OU_IP_LJ_K____NM__ '
const FUNCTION_KEYS = [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111]

function keyCode(hotkey: Hotkey): number | undefined {
  const number = functionKeyOf(hotkey)
  return number ? FUNCTION_KEYS[number - 1] : KEYS_BY_CODE.indexOf(hotkey.key === 'Space' ? ' ' : hotkey.key)
}

/** Carbon's hotkeys see no other key and need no permission. They work on a process's main thread only. */
export function carbonHotkey(
  scope: Scope,
  carbon: ReturnType<typeof library>,
  onHotkey: () => void,
): System['setHotkey'] {
  loadKoffi().struct('EventHotKeyID', { signature: 'uint32_t', id: 'uint32_t' })
  const dispatcher = carbon<unknown>('void *GetEventDispatcherTarget()')
  const register = carbon(
    'int32_t RegisterEventHotKey(uint32_t code, uint32_t modifiers, EventHotKeyID id, void *target, uint32_t options, _Out_ void **hotkey)',
  )
  const unregister = carbon('int32_t UnregisterEventHotKey(void *hotkey)')
  const receive = carbon(
    'int32_t ReceiveNextEvent(unsigned long count, void *types, double timeout, bool pull, _Out_ void **event)',
  )
  const classOf = carbon('uint32_t GetEventClass(void *event)')
  const kindOf = carbon('uint32_t GetEventKind(void *event)')
  const release = carbon<void>('void ReleaseEvent(void *event)')
  const registered: unknown[] = [null]

  scope.every(POLL_MS, () => {
    const event: unknown[] = [null]
    while (registered[0] && receive(0, null, 0, true, event) === 0) {
      if (classOf(event[0]) === KEYBOARD_CLASS && kindOf(event[0]) === HOTKEY_PRESSED) onHotkey()
      release(event[0])
    }
  })

  return (hotkey) => {
    if (registered[0]) unregister(registered[0])
    registered[0] = null
    if (!hotkey) return 'registered'
    const status = register(
      keyCode(hotkey),
      modifierMask(hotkey, MODIFIER_FLAGS),
      HOTKEY_ID,
      dispatcher(),
      EXCLUSIVE,
      registered,
    )
    return status === 0 ? 'registered' : 'taken'
  }
}
