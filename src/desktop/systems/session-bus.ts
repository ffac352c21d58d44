import { within } from '../../core/runtime/scope.ts'

const ANSWER_MAX_MS = 80
const NO_AUTO_START = 2
const SCREEN_SAVERS = ['org.freedesktop', 'org.gnome', 'org.cinnamon', 'org.mate', 'org.xfce'].map(
  (owner) => `${owner}.ScreenSaver`,
)

/** What Linux desktops tell over D-Bus. With no bus, or no such service, there is simply no answer. */
export interface SessionBus {
  isLocked: () => Promise<boolean>
  gnomeIdleMs: () => Promise<number | undefined>
}

export async function connectSessionBus(): Promise<SessionBus> {
  let bus = process.env.DBUS_SESSION_BUS_ADDRESS?.startsWith('unix:')
    ? (await import('dbus-native')).default.sessionBus()
    : undefined
  bus?.connection.on('error', () => (bus = undefined))

  async function call(destination: string, member: string, object = ''): Promise<unknown> {
    const path = `/${destination.replaceAll('.', '/')}${object}`
    const reply = bus?.invoke<unknown>({
      destination,
      path,
      interface: destination,
      member,
      flags: NO_AUTO_START,
    })
    return (
      reply &&
      within(
        ANSWER_MAX_MS,
        reply.catch(() => undefined),
      )
    )
  }

  return {
    isLocked: async () =>
      (await Promise.all(SCREEN_SAVERS.map((saver) => call(saver, 'GetActive')))).includes(true),
    async gnomeIdleMs() {
      const idle = await call('org.gnome.Mutter.IdleMonitor', 'GetIdletime', '/Core')
      return idle === undefined ? undefined : Number(idle)
    },
  }
}
