// One look, from the reasons against it to the remark.

import { pause } from '../../core/runtime/scope.ts'
import type { DesktopPresence } from '../../services/presence/index.ts'
import type { Offers } from '../offers.ts'
import type { Archive } from './archive.ts'
import { BUSY_MAX_MS, glance, lookInSession, type LookInput, type Viewer } from './ask-model.ts'
import type { Camera, Shot } from './camera/contract.ts'
import type { Sample } from './camera/gate.ts'
import type { LookReply } from './contract.ts'
import type { DailyBudget } from './daily-budget.ts'
import type { RemarkStyle } from './prompts.ts'
import { humanRemark } from './remarks.ts'
import type { ScreenSettings } from './settings.ts'
import { skipFor, type Skip } from './skips.ts'

const RECENT_MAX = 8
/** For a page to draw a turn that has ended. */
const DRAWN_MS = 1000

/** Where a look goes. */
export interface Recipient {
  session: string
  viewer: Viewer
  bridge: Offers['bridge']
}

export interface LookOptions {
  host: LookInput['host']
  camera: Pick<Camera, 'shoot'>
  presence: DesktopPresence['sample']
  archive: Pick<Archive, 'add'>
  dailyBudget: Pick<DailyBudget, 'add'>
  settings: () => ScreenSettings
  style: () => RemarkStyle
  hasPage: () => boolean
  /** Hears of a session before a picture enters it. */
  onPictureSent: (session: string) => void
}

export interface LookRunner {
  /** With `isAsked`, the person wants it now, changed or not. A failure of the camera or a model is a Refusal. */
  look: (recipient: Recipient, isAsked: boolean, signal: AbortSignal) => Promise<LookReply | Skip>
  /** A picture that no model sees. */
  capture: () => Promise<Shot | Skip>
  forget: () => void
}

export function createLookRunner({
  host,
  camera,
  presence,
  archive,
  dailyBudget,
  settings,
  style,
  hasPage,
  onPictureSent,
}: LookOptions): LookRunner {
  let previous: Sample | undefined
  let recent: string[] = []
  let lookedAt = 0

  /** Then whatever has changed on the screen may well be our own doing. */
  const isUntouched = async (): Promise<boolean> => ((await presence())?.idleMs ?? 0) >= Date.now() - lookedAt

  /** A look's own turn changes an open chat, which would cause the next look. */
  async function takeAsSeen(signal: AbortSignal): Promise<void> {
    await pause(DRAWN_MS, signal)
    const shot = (await isUntouched()) && (await shoot(true).catch(() => undefined))
    if (typeof shot === 'object') previous = shot.sample
  }

  async function shoot(isAsked: boolean): Promise<Shot | Skip> {
    const { display, exclude, maxSide, awayAfterMin } = settings()
    const skipNow = async (): Promise<Skip | undefined> =>
      skipFor((await presence()) ?? (await presence()), isAsked ? undefined : awayAfterMin * 60_000)
    const request = { display, exclude, maxSide: Math.min(maxSide, host.models.maxPictureSide()) }
    const shot =
      (await skipNow()) ?? (await camera.shoot({ ...request, previous: isAsked ? undefined : previous }))
    // The screen may have been locked in that half second.
    return typeof shot === 'string' ? shot : ((await skipNow()) ?? shot)
  }

  return {
    capture: () => shoot(true),
    forget: () => void (recent = []),
    async look({ session, viewer, bridge }, isAsked, signal) {
      const { mode } = settings()
      if ((!isAsked || mode === 'session') && host.sessions.busyMs(session) >= BUSY_MAX_MS) return 'busy'
      if (!isAsked && bridge.isSpeaking() && (await isUntouched())) return 'unchanged'
      const shot = await shoot(isAsked)
      if (typeof shot === 'string') return shot
      if (signal.aborted) return 'stopped'
      lookedAt = Date.now()
      if (mode === 'session' && viewer.isSessions) onPictureSent(session)

      let tokens = 0
      function spend(more: number): void {
        tokens += more
        dailyBudget.add({ tokens: more })
      }
      const picture = settings().archive ? shot.picture.bytes : undefined
      const input = { host, session, viewer, shot, style: style(), recent, signal, spend }
      const observation = await (mode === 'glance' ? glance : lookInSession)(input).catch(
        async (error: unknown) => {
          if (signal.aborted) return 'stopped' as const
          if (picture) await archive.add({ picture })
          throw error
        },
      )
      if (typeof observation === 'string') return observation
      if (signal.aborted) return 'stopped'

      previous = shot.sample
      const [{ seen }, remark] = [observation, humanRemark(observation.say, recent)]
      dailyBudget.add({ looks: 1 })
      if (mode === 'session' && hasPage()) await takeAsSeen(signal)
      if (remark) recent = [...recent, remark].slice(-RECENT_MAX)
      if (remark) await bridge.remark(remark)
      const owedTo = mode === 'glance' ? session : undefined
      if (picture || owedTo) await archive.add({ seen, remark, picture, owedTo })
      return { seen, remark, tokens }
    },
  }
}
