// Tells displays apart. On Windows and macOS a name cannot: two may share it, and that of an unnamed one changes.

import { hash } from 'node:crypto'
import type { Monitor } from 'node-screenshots'
import { openFoundation } from './systems/core-foundation.ts'
import { displayUuids } from './systems/macos-displays.ts'
import { devicePaths } from './systems/windows-displays.ts'

/** What the library calls a display without a name. The number is its handle. */
const UNNAMED = /^Unknown Monitor \d+$/
const TAG_CHARS = 6

export interface Display {
  /** For `screen.display`. It outlasts a restart and a new arrangement. */
  id: string
  name: string
  left: number
  top: number
  width: number
  height: number
}

let devicePathOf: ReturnType<typeof devicePaths> | undefined
let uuidOf: ReturnType<typeof displayUuids> | undefined

/** Empty on Linux, where the name is that of the socket. */
function tagOf(monitor: Monitor): string {
  if (process.platform === 'linux') return ''
  const identify =
    process.platform === 'win32'
      ? (devicePathOf ??= devicePaths())
      : (uuidOf ??= displayUuids(openFoundation()))
  // Where the system knows no more, as of some virtual displays, its place has to do.
  const identity = identify(monitor.id()) || `${monitor.x()},${monitor.y()}`
  return ` #${hash('sha256', identity).slice(0, TAG_CHARS)}`
}

export function describeDisplay(monitor: Monitor): Display {
  const name = monitor.name().replace(UNNAMED, 'Display')
  return {
    id: name + tagOf(monitor),
    name,
    left: monitor.x(),
    top: monitor.y(),
    width: monitor.width(),
    height: monitor.height(),
  }
}

/** The display with this id or this name. An empty one means the primary. */
export function findDisplay(monitors: Monitor[], chosen: string): Monitor | undefined {
  if (!chosen) return monitors.find((each) => each.isPrimary()) ?? monitors[0]
  // The tag alone decides, since macOS translates names and numbers those that are alike.
  const hasTag = (monitor: Monitor): boolean => {
    const tag = tagOf(monitor)
    return tag !== '' && chosen.endsWith(tag)
  }
  return monitors.find((each) => each.name() === chosen) ?? monitors.find(hasTag)
}
