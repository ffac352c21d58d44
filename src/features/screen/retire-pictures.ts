// A picture that stays in a session's context is paid for with every request, and dsh refuses to switch that session to a text-only model.

import type { FeatureContext } from '../feature.ts'
import type { ScreenSettings } from './settings.ts'

const KEY = 'screen.pictured'
const SESSIONS_KEPT = 20
/** dsh turns idle just after a turn has ended. */
const IDLE_MS = 50

/** Retires the picture of each session that looks no longer go to. Returns the function that notes a session as having one. */
export function retireOldPictures({
  scope,
  host,
  store,
  settings,
  onSettings,
  onPeer,
  peer,
}: FeatureContext<ScreenSettings>): (session: string) => void {
  let withPictures = (store.recall(KEY) as string[] | undefined) ?? []
  const save = (sessions: string[]): void =>
    store.remember(KEY, (withPictures = sessions.slice(-SESSIONS_KEPT)))

  async function retire(): Promise<void> {
    if (withPictures.length === 0) return
    const { enabled, mode } = settings()
    const connected =
      enabled &&
      mode === 'session' &&
      (await peer('bridge')
        ?.session()
        .catch(() => undefined))
    for (const session of withPictures)
      if (session !== connected && (await host.conversation.retirePictures(session)))
        save(withPictures.filter((each) => each !== session))
  }

  if (settings().enabled || withPictures.length > 0) {
    host.onEvent(
      ({ id }, { type }) =>
        type === 'turn-ended' && withPictures.includes(id) && scope.after(IDLE_MS, retire),
    )
    onSettings(retire)
    onPeer(retire)
    if (!settings().enabled) scope.run(retire)
  }
  return (session) => save([...withPictures.filter((each) => each !== session), session])
}
