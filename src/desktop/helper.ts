// The entry point of the desktop helper process.

import { serveParent } from '../core/ipc/rpc-server.ts'
import type { Helper, HelperParent, System } from './contract.ts'
import { openMacos } from './systems/macos.ts'
import { openWayland } from './systems/wayland.ts'
import { openWindows } from './systems/windows.ts'
import { openX11 } from './systems/x11.ts'

const OPENERS = { windows: openWindows, macos: openMacos, x11: openX11, wayland: openWayland }

serveParent<HelperParent>((scope, parent): Helper => {
  let system: System | undefined
  return {
    async open(name) {
      system = await OPENERS[name](
        scope,
        scope.guard(() => parent('hotkeyPressed')),
      )
      return true
    },
    askToCapture: () => system?.askToCapture?.(),
    presence: () => system?.presence(),
    setHotkey: (hotkey) => system?.setHotkey(hotkey) ?? 'unsupported',
  }
})
