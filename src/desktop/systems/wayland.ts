import type { Scope } from '../../core/runtime/scope.ts'
import type { System } from '../contract.ts'
import { connectSessionBus } from './session-bus.ts'
import { watchWaylandIdle } from './wayland-idle.ts'

/** Wayland shows a program neither other programs' windows nor their keys, so there is only idle time. */
export async function openWayland(scope: Scope): Promise<System> {
  const [bus, compositorIdleMs] = await Promise.all([connectSessionBus(), watchWaylandIdle(scope.fail)])
  return {
    async presence() {
      const [idleMs, locked] = await Promise.all([compositorIdleMs?.() ?? bus.gnomeIdleMs(), bus.isLocked()])
      return idleMs === undefined ? undefined : { idleMs, locked }
    },
    setHotkey: (hotkey) => (hotkey ? 'unsupported' : 'registered'),
  }
}
