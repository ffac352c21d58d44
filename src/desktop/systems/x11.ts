import type { Scope } from '../../core/runtime/scope.ts'
import type { ForegroundWindow, System } from '../contract.ts'
import { functionKeyOf, modifierMask, type Hotkey } from '../hotkey.ts'
import { connectSessionBus } from './session-bus.ts'
import { ask, connectDisplay, type ScreenSaver, type XDisplay } from './x11-client.ts'
import { namesOf, propertyOf } from './x11-names.ts'

const SCREEN_SAVER_ON = 1
const MODIFIER_FLAGS = { Shift: 1, Ctrl: 4, Alt: 8, Win: 64 }
/** X counts Caps Lock and Num Lock as modifiers, so each state of theirs needs its own grab. */
const LOCK_STATES = [0, 2, 16, 18]
const KEYSYM_F1 = 0xffbe
/** A key that is held down repeats more often than this. */
const REPEAT_MS = 700

function keysym(hotkey: Hotkey): number {
  const number = functionKeyOf(hotkey)
  return number
    ? KEYSYM_F1 + number - 1
    : (hotkey.key === 'Space' ? ' ' : hotkey.key.toLowerCase()).charCodeAt(0)
}

async function foreground({ client, screen: [{ root }] }: XDisplay): Promise<ForegroundWindow | undefined> {
  const { data: active } = await propertyOf(client, root, '_NET_ACTIVE_WINDOW')
  // Without a window manager there is only the focus, which may be on an unnamed part of a window.
  let window =
    active.length >= 4
      ? active.readUInt32LE()
      : (await ask<{ focus: number }>((done) => client.GetInputFocus(done))).focus
  while (window > 1 && window !== root) {
    const { classes, titles } = await namesOf(client, window)
    if (classes.length + titles.length > 0) return { app: classes.at(-1) ?? '', title: titles[0] ?? '' }
    window = (await ask<{ parent: number }>((done) => client.QueryTree(window, done))).parent
  }
  return undefined
}

/** A grab delivers this one combination and no other key. */
function grabHotkey(display: XDisplay, onHotkey: () => void): System['setHotkey'] {
  const {
    client,
    screen: [{ root }],
    min_keycode: first,
    max_keycode: last,
  } = display
  let grabbed: { code: number; masks: number[] } | undefined
  let lastPress = 0
  client.on('event', ({ name, keycode }: { name: string; keycode: number }) => {
    if (name !== 'KeyPress' || keycode !== grabbed?.code) return
    if (Date.now() - lastPress > REPEAT_MS) onHotkey()
    lastPress = Date.now()
  })

  function ungrab(): void {
    for (const mask of grabbed?.masks ?? []) client.UngrabKey(root, grabbed?.code ?? 0, mask)
    grabbed = undefined
  }

  return async (hotkey) => {
    ungrab()
    // The round trip also makes sure that the server has let the old combination go.
    const keys = await ask<number[][]>((done) => client.GetKeyboardMapping(first, last - first + 1, done))
    if (!hotkey) return 'registered'
    const index = keys.findIndex((symbols) => symbols.includes(keysym(hotkey)))
    if (index < 0) return 'unsupported'
    const [code, masks] = [
      first + index,
      LOCK_STATES.map((locks) => modifierMask(hotkey, MODIFIER_FLAGS) | locks),
    ]
    grabbed = { code, masks }
    const grabs = await Promise.allSettled(
      masks.map((mask) => ask<void>((done) => client.GrabKey(root, 0, mask, code, 1, 1, done))),
    )
    if (grabs.every(({ status }) => status === 'fulfilled')) return 'registered'
    ungrab()
    return 'taken'
  }
}

export async function openX11(scope: Scope, onHotkey: () => void): Promise<System> {
  const display = await connectDisplay()
  const {
    client,
    screen: [{ root }],
  } = display
  client.on('error', scope.fail).on('end', () => scope.fail(new Error('The X server closed the connection.')))
  const saver = await ask<ScreenSaver>((done) => client.require('screen-saver', done)).catch(() => undefined)
  const bus = await connectSessionBus()

  return {
    async presence() {
      if (!saver) return undefined
      const [{ idle, state }, window, locked] = await Promise.all([
        ask<{ state: number; idle: number }>((done) => saver.QueryInfo(root, done)),
        // A window can close while we ask about it.
        foreground(display).catch(() => undefined),
        bus.isLocked(),
      ])
      return { idleMs: idle, locked: locked || state === SCREEN_SAVER_ON, window }
    },
    setHotkey: grabHotkey(display, onHotkey),
  }
}
