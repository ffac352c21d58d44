// The entry point of the process that shows or withdraws one notification on Linux, so that no fault of D-Bus reaches dsh.

import dbus from 'dbus-native'
import { serveParent } from '../../core/ipc/rpc-server.ts'
import { messageOf } from '../../core/runtime/errors.ts'
import type { BusNotifier, ShownToast, Toast } from './contract.ts'

const SERVICE = {
  destination: 'org.freedesktop.Notifications',
  path: '/org/freedesktop/Notifications',
  interface: 'org.freedesktop.Notifications',
}
const BUS = {
  destination: 'org.freedesktop.DBus',
  path: '/org/freedesktop/DBus',
  interface: 'org.freedesktop.DBus',
}
const DEFAULT_TIMEOUT = -1

const asMarkup = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

async function notify({ title, body, sound }: Toast): Promise<ShownToast> {
  const bus = dbus.sessionBus()
  const capabilities = await bus.invoke<string[]>({ ...SERVICE, member: 'GetCapabilities' })
  // The title is always plain text. The body is markup wherever the desktop says so.
  const text = capabilities.includes('body-markup') ? asMarkup(body) : body
  const hint = sound ? ['sound-name', ['s', 'message-new-instant']] : ['suppress-sound', ['b', true]]
  const id = await bus.invoke<number>({
    ...SERVICE,
    member: 'Notify',
    signature: 'susssasa{sv}i',
    body: ['dsh', 0, 'dialog-information', title, text, [], [hint], DEFAULT_TIMEOUT],
  })
  const daemon = await bus.invoke<string>({
    ...BUS,
    member: 'GetNameOwner',
    signature: 's',
    body: [SERVICE.destination],
  })
  return { daemon, id }
}

async function withdraw({ daemon, id }: ShownToast): Promise<void> {
  await dbus
    .sessionBus()
    .invoke({ ...SERVICE, destination: daemon, member: 'CloseNotification', signature: 'u', body: [id] })
}

serveParent((): BusNotifier => ({ notify: (toast) => notify(toast).catch(messageOf), withdraw }))
