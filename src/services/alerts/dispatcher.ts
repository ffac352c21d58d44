import { join } from 'node:path'
import { keepRecent } from '../../core/runtime/lru.ts'
import { untilAborted } from '../../core/runtime/scope.ts'
import { appendLog } from '../../core/storage/log.ts'
import type { Language, Localized } from '../../core/text/language.ts'
import { showToast } from '../../desktop/toast/index.ts'
import type { ServiceUser } from '../shared.ts'
import type { Attention, AttentionSettings } from './attention.ts'
import type { Alert, AlertEvent, Answer, Webhook } from './contract.ts'
import { createPushes, type Pushes } from './push/index.ts'
import { actionsFor, type Tabs } from './tabs.ts'

const SWITCHES = {
  done: 'onDone',
  failed: 'onFailed',
  'cut-short': 'onCutShort',
  'needs-you': 'onNeedsYou',
  message: 'onMessage',
} as const satisfies Record<AlertEvent, string>

const SESSIONS_KEPT = 100

export const STILL: Localized = { en: 'Reminder · ', zh: '再次提醒 · ' }

export interface AlertSettings extends AttentionSettings, Record<(typeof SWITCHES)[AlertEvent], boolean> {
  enabled: boolean
  minDurationSec: number
  automations: 'all' | 'problems'
  sound: boolean
  publicUrl: string
  webhooks: Webhook[]
}

export interface DispatcherOptions extends ServiceUser {
  dataDir: string
  settings: () => AlertSettings
  language: () => Language
  announce: () => void
  attention: Attention
  tabs: Tabs
}

export type Withheld = 'switched-off' | 'too-short' | 'quiet-hours' | 'rate-limited' | 'watching'

/** What became of an alert on this computer. `title` means that only a tab's title shows it. */
export type Delivery = { via: 'browser' | 'native' } | { via: 'title' | 'nothing'; cause: Localized }

export interface Sent {
  delivery: Delivery
  /** For each webhook, why it failed, once that is known. */
  pushes: Promise<Localized | undefined>[]
}

export interface Circumstances {
  durationMs?: number
  isAutomation?: boolean
  /** For an approval or a question: aborts once it no longer waits. */
  over?: AbortSignal
  /** For the same: its wording by the settings of the moment, since it may be sent much later. */
  reword?: () => Alert
  /** The key of a push address that is told by other means. */
  except?: () => string | undefined
}

export interface Dispatcher extends Pick<Pushes, 'failures' | 'applySettings'> {
  /** Applies the settings, delivers, and logs. What it withholds may follow later. Waits for no webhook. */
  send: (alert: Alert, circumstances?: Circumstances) => Promise<Sent | Withheld>
  withhold: (alert: Alert, why: Withheld) => Withheld
  /** Delivers whatever the settings say, and tries each webhook once. */
  test: (alert: Alert) => Promise<Sent>
  /** A session's address for a phone, if the person has set one for dsh. */
  linkTo: (sessionId: string) => string | undefined
}

function reasonToWithhold(
  values: AlertSettings,
  { event, tone }: Alert,
  { durationMs = 0, isAutomation }: Circumstances,
): Withheld | undefined {
  const isRoutine = isAutomation && event === 'done' && tone !== 'bad'
  if (!values.enabled || !values[SWITCHES[event]] || (isRoutine && values.automations === 'problems'))
    return 'switched-off'
  return event === 'done' && durationMs < values.minDurationSec * 1000 ? 'too-short' : undefined
}

export function createDispatcher(options: DispatcherOptions): Dispatcher {
  const { scope, dataDir, settings, language, announce, attention, tabs } = options
  /** A task's end that was withheld is outdated by the next one's. */
  const heldEnds = new Map<string, AbortController>()

  const log = (entry: object): boolean =>
    appendLog(
      join(dataDir, 'logs', 'notify.jsonl'),
      JSON.stringify({ at: new Date().toISOString(), ...entry }),
    )
  const pushes = createPushes({ ...options, log, webhooks: () => settings().webhooks, onChange: announce })

  function withhold(alert: Alert, withheld: Withheld, durationMs?: number): Withheld {
    log({ ...alert, durationMs, withheld })
    return withheld
  }

  // The address that dsh prints has a token in its query, which must not go to a push service.
  function linkTo(sessionId: string): string | undefined {
    const { origin, pathname } = URL.parse(settings().publicUrl) ?? {}
    const query = sessionId && `?${new URLSearchParams({ session: sessionId })}`
    return origin && `${origin}${pathname?.replace(/\/?$/, '/')}${query}`
  }

  async function deliver(alert: Alert, answers: Answer[], over?: AbortSignal): Promise<Delivery> {
    const { sound } = settings()
    const duties = actionsFor(answers, sound)
    const handed = tabs.assign(alert, duties, over ?? scope.signal)
    if (await handed.shown) return { via: 'browser' }
    const isChimed = [...duties.values()].some(({ chime }) => chime)
    const { cause, withdraw } = await showToast(
      { title: alert.title, body: alert.body, sound: sound && !isChimed },
      scope.signal,
    )
    if (withdraw && over) scope.run(() => untilAborted(over).then(withdraw))
    handed.leaveForLateTab({ isShown: !cause, sound }, () =>
      log({ event: 'shown-late', sessionId: alert.sessionId }),
    )
    return cause ? { via: duties.size > 0 ? 'title' : 'nothing', cause } : { via: 'native' }
  }

  async function raise(
    alert: Alert,
    answers: Answer[],
    { durationMs, over, except }: Circumstances,
    more: { test?: true; reminder?: true } = {},
  ): Promise<Sent> {
    const sent = pushes.send(
      { ...alert, link: linkTo(alert.sessionId) },
      { isTest: more.test, except: except?.() },
    )
    const delivery = await deliver(alert, answers, over)
    const cause = 'cause' in delivery ? delivery.cause.en : undefined
    log({ ...alert, durationMs, ...more, via: delivery.via, cause, webhooks: sent.length })
    return { delivery, pushes: sent }
  }

  async function followRequest(
    alert: Alert,
    circumstances: Circumstances,
    over: AbortSignal,
    isSent: boolean,
  ): Promise<void> {
    const isWanted = (): boolean => !reasonToWithhold(settings(), alert, circumstances)
    const { reword = () => alert } = circumstances
    const due = !isSent && (await attention.untilDue(alert.sessionId, over))
    if (due && isWanted()) await raise(reword(), due.answers, circumstances)
    const again = await attention.untilReminder(alert.sessionId, over)
    if (!again || !isWanted()) return
    const reminder = reword()
    const title = STILL[language()] + reminder.title
    await raise({ ...reminder, title }, again.answers, circumstances, { reminder: true })
  }

  /** Whoever touches the page, or turns to another window, was there to see it. */
  async function followNews(alert: Alert, circumstances: Circumstances, seen: AbortSignal): Promise<void> {
    const due = await attention.untilDue(alert.sessionId, seen)
    if (due?.hasLeft && !reasonToWithhold(settings(), alert, circumstances))
      await raise(alert, due.answers, circumstances)
  }

  function newsUntil({ event, sessionId }: Alert): AbortSignal {
    if (event === 'message') return attention.nextInput(scope.signal)
    heldEnds.get(sessionId)?.abort()
    const outdated = new AbortController()
    keepRecent(heldEnds, sessionId, outdated, SESSIONS_KEPT)
    return attention.nextInput(outdated.signal)
  }

  return {
    withhold,
    linkTo,
    failures: pushes.failures,
    applySettings: pushes.applySettings,
    async send(alert, circumstances = {}) {
      const { durationMs, over } = circumstances
      const why = reasonToWithhold(settings(), alert, circumstances)
      if (why) {
        // Its reminder is still given if it is switched on by then.
        if (over) scope.run(() => followRequest(alert, circumstances, over, true))
        return withhold(alert, why, durationMs)
      }
      const seen = over ?? newsUntil(alert)
      const standing = await attention.now(alert.sessionId)
      if (over?.aborted) return 'watching'
      const isDue = typeof standing !== 'string'
      if (over) scope.run(() => followRequest(alert, circumstances, over, isDue))
      else if (standing === 'watching') scope.run(() => followNews(alert, circumstances, seen))
      return isDue ? raise(alert, standing.answers, circumstances) : withhold(alert, standing, durationMs)
    },
    test: async (alert) => raise(alert, await tabs.poll('', () => false), {}, { test: true }),
  }
}
