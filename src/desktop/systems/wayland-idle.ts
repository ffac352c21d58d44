// Just enough of Wayland's wire protocol to be told when the seat goes idle. A message is an object's
// id, its size and opcode in one word, and arguments in whole words.

import { connect } from 'node:net'
import { resolve } from 'node:path'
import { within } from '../../core/runtime/scope.ts'

const IDLE_AFTER_MS = 1000
const HANDSHAKE_MAX_MS = 2000
const [DISPLAY, REGISTRY, SYNC, SEAT, NOTIFIER, NOTIFICATION] = [1, 2, 3, 4, 5, 6]

interface Global {
  name: number
  version: number
}

function message(object: number, opcode: number, ...args: (number | string)[]): Buffer {
  const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer)
  const text = (value: string): Buffer =>
    Buffer.concat([word(value.length + 1), Buffer.from(value)], 4 + ((value.length + 4) & ~3))
  const body = Buffer.concat(args.map((arg) => (typeof arg === 'number' ? word(arg) : text(arg))))
  return Buffer.concat([word(object), word(((body.length + 8) << 16) | opcode), body])
}

/** The requests that subscribe to idleness, by the standard protocol or by the older one of KDE and sway. */
function subscription(globals: Map<string, Global>): Buffer[] | undefined {
  const bind = (name: string, id: number, version = 1): Buffer =>
    message(REGISTRY, 0, globals.get(name)?.name ?? 0, name, version, id)
  const standard = globals.get('ext_idle_notifier_v1')
  if (!globals.has('wl_seat')) return undefined
  if (standard) {
    // Version 2 has a request that counts input alone, whether or not a video keeps the screen awake.
    const version = Math.min(standard.version, 2)
    return [
      bind('wl_seat', SEAT),
      bind('ext_idle_notifier_v1', NOTIFIER, version),
      message(NOTIFIER, version, NOTIFICATION, IDLE_AFTER_MS, SEAT),
    ]
  }
  if (!globals.has('org_kde_kwin_idle')) return undefined
  return [
    bind('wl_seat', SEAT),
    bind('org_kde_kwin_idle', NOTIFIER),
    message(NOTIFIER, 0, NOTIFICATION, SEAT, IDLE_AFTER_MS),
  ]
}

/** Returns the function that gives the idle time, to the second; undefined if the compositor offers none. */
export async function watchWaylandIdle(onLost: (error: Error) => void): Promise<(() => number) | undefined> {
  const socket = connect(
    resolve(process.env.XDG_RUNTIME_DIR ?? '/', process.env.WAYLAND_DISPLAY ?? 'wayland-0'),
  )
  const globals = new Map<string, Global>()
  const listed = Promise.withResolvers<void>()
  let idleSince: number | undefined
  let unread = Buffer.alloc(0)

  function handle(object: number, opcode: number, body: Buffer): void {
    if (object === SYNC) listed.resolve()
    if (object === NOTIFICATION) idleSince = opcode === 0 ? Date.now() - IDLE_AFTER_MS : undefined
    if (object === REGISTRY && opcode === 0) {
      const name = body.toString('utf8', 8, 8 + body.readUInt32LE(4) - 1)
      globals.set(name, { name: body.readUInt32LE(0), version: body.readUInt32LE(body.length - 4) })
    }
  }

  socket.on('error', () => listed.resolve())
  socket.on('data', (chunk: Buffer) => {
    unread = Buffer.concat([unread, chunk])
    while (unread.length >= 8 && unread.length >= unread.readUInt16LE(6)) {
      const size = Math.max(unread.readUInt16LE(6), 8)
      handle(unread.readUInt32LE(0), unread.readUInt16LE(4), unread.subarray(8, size))
      unread = unread.subarray(size)
    }
  })
  socket.write(Buffer.concat([message(DISPLAY, 1, REGISTRY), message(DISPLAY, 0, SYNC)]))
  await within(HANDSHAKE_MAX_MS, listed.promise)

  const requests = subscription(globals)
  if (!requests) return void socket.destroy()
  socket.on('close', () => onLost(new Error('The compositor closed the connection.')))
  socket.write(Buffer.concat(requests))
  return () => (idleSince === undefined ? 0 : Date.now() - idleSince)
}
