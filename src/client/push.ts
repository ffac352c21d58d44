import type { PushFrame, PushWish } from '../core/http/contract.ts'
import type { Scope } from '../core/runtime/scope.ts'
import { createSignal } from '../core/runtime/signal.ts'
import { socketAddressOf } from './dsh/addresses.ts'
import { pageLanguage } from './language.ts'
import { request } from './request.ts'
import { openSocket, type Socket } from './socket.ts'

const POLL_MS = 1000
const RECONNECT_MIN_MS = 500
const RECONNECT_MAX_MS = 15_000

/** Carries what changed, or nothing when anything may have. */
export const changes = createSignal<[frame?: PushFrame]>()

const wishes = new Map<Scope, string>()
/** Undefined unless it is open. */
let open: Socket | undefined

function sendWishes(): void {
  const wish: PushWish = { follow: [...wishes.values()], language: pageLanguage() }
  open?.send(JSON.stringify(wish))
}

/** Has the pushes of `topic` carry its state. While dsh draws a step, a GET's reply waits some 80 ms for its turn. */
export function wishForState(scope: Scope, topic: string): void {
  wishes.set(scope, topic)
  sendWishes()
  scope.defer(() => {
    wishes.delete(scope)
    sendWishes()
  })
}

/** Feeds `changes` from one WebSocket for the tab, and from a timer whenever that is not open. */
export function connectPush(scope: Scope): void {
  let socket: Socket | undefined
  let delay = RECONNECT_MIN_MS

  function onOpen(): void {
    open = socket
    delay = RECONNECT_MIN_MS
    sendWishes()
    changes.emit()
  }

  function disconnect(): void {
    socket?.close()
    open = undefined
  }

  function onClose(): void {
    disconnect()
    scope.after(delay, connect)
    delay = Math.min(delay * 2, RECONNECT_MAX_MS)
  }

  function connect(): void {
    const address = socketAddressOf('/push')
    if (!address) return
    socket = openSocket(
      address,
      scope.guard((event) => {
        if (event.type === 'message') changes.emit(JSON.parse(event.data) as PushFrame)
        else if (event.type === 'open') onOpen()
        else onClose()
      }),
    )
  }

  async function poll(): Promise<void> {
    changes.emit()
    // Without a socket, the host has no other sign that a page is open.
    await request('/page/poll', 'POST', {})
  }

  scope.every(POLL_MS, () => open ?? poll())
  scope.defer(disconnect)
  scope.run(connect)
}
