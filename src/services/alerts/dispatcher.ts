import { join } from 'node:path'
import { appendLog } from '../../core/storage/log.ts'
import type { Localized } from '../../core/text/language.ts'
import { showToast } from '../../desktop/toast/index.ts'
import type { Presence } from '../presence/index.ts'
import type { ServiceUser } from '../shared.ts'
import type { Alert, AlertEvent, Answer, Webhook } from './contract.ts'
import { isQuiet } from './quiet-hours.ts'
import { actionsFor, isWatching, type Tabs } from './tabs.ts'
import { post } from './webhooks.ts'

const SWITCHES = {
  done: 'onDone',
  failed: 'onFailed',
  'cut-short': 'onCutShort',
  'needs-you': 'onNeedsYou',
  message: 'onMessage',
} as const satisfies Record<AlertEvent, string>

export interface AlertSettings extends Record<(typeof SWITCHES)[AlertEvent], boolean> {
  minDurationSec: number
  quietHours: string
  /** 0 for never. */
  awayAfterMin: number
  sound: boolean
  webhooks: Webhook[]
}

export interface DispatcherOptions extends ServiceUser {
  dataDir: string
  settings: () => AlertSettings
  presence: Pick<Presence, 'awayMs'>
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

export interface Dispatcher {
  /** Applies the settings, delivers, and logs. Waits for no webhook. */
  send: (alert: Alert, durationMs?: number) => Promise<Sent | Withheld>
  withhold: (alert: Alert, why: Withheld) => Withheld
  /** Delivers whatever the settings say, and tries each webhook once. */
  test: (alert: Alert) => Promise<Sent>
  /** Forgets the failures of webhooks that have been removed. */
  applySettings: () => void
}

export const labelOf = ({ kind }: Webhook, index: number): Localized => ({
  en: `Phone push ${index + 1} (${kind})`,
  zh: `手机推送 ${index + 1}（${kind}）`,
})

function reasonToWithhold(values: AlertSettings, { event }: Alert, durationMs: number): Withheld | undefined {
  if (!values[SWITCHES[event]]) return 'switched-off'
  if (event === 'done' && durationMs < values.minDurationSec * 1000) return 'too-short'
  return isQuiet(values.quietHours, new Date()) ? 'quiet-hours' : undefined
}

export function createDispatcher({
  scope,
  degrade,
  dataDir,
  settings,
  presence,
  tabs,
}: DispatcherOptions): Dispatcher {
  const failing = new Set<string>()
  const keyOf = ({ kind, url }: Webhook): string => `${kind} ${url}`

  const log = (entry: object): boolean =>
    appendLog(
      join(dataDir, 'logs', 'notify.jsonl'),
      JSON.stringify({ at: new Date().toISOString(), ...entry }),
    )

  function withhold(alert: Alert, withheld: Withheld, durationMs?: number): Withheld {
    log({ ...alert, durationMs, withheld })
    return withheld
  }

  async function push(
    webhook: Webhook,
    index: number,
    alert: Alert,
    retryAfterMs?: number[],
  ): Promise<Localized | undefined> {
    const cause = await post(webhook, alert, scope.signal, retryAfterMs)
    const [label, key] = [labelOf(webhook, index), keyOf(webhook)]
    const failure =
      cause === undefined
        ? undefined
        : { en: `${label.en} failed: ${cause}.`, zh: `${label.zh}发送失败：${cause}。` }
    if (failure) log({ event: 'push-failed', sessionId: alert.sessionId, webhook: index + 1, cause })
    if (scope.closed || !settings().webhooks.map(keyOf).includes(key)) return failure
    failing.add(key)
    degrade(key, failure)
    return failure
  }

  async function deliver(alert: Alert, answers: Answer[]): Promise<Delivery> {
    const duties = actionsFor(answers, settings().sound)
    if (await tabs.assign(alert, duties)) return { via: 'browser' }
    const sound = settings().sound && ![...duties.values()].some(({ chime }) => chime)
    const cause = await showToast({ title: alert.title, body: alert.body, sound }, scope.signal)
    return cause ? { via: duties.size > 0 ? 'title' : 'nothing', cause } : { via: 'native' }
  }

  async function raise(
    alert: Alert,
    answers: Answer[],
    more: object,
    retryAfterMs?: number[],
  ): Promise<Sent> {
    const pushes = settings().webhooks.map((webhook, index) => push(webhook, index, alert, retryAfterMs))
    scope.run(() => Promise.all(pushes))
    const delivery = await deliver(alert, answers)
    const cause = 'cause' in delivery ? delivery.cause.en : undefined
    log({ ...alert, ...more, via: delivery.via, cause, webhooks: pushes.length })
    return { delivery, pushes }
  }

  async function isAway(): Promise<boolean> {
    const { awayAfterMin } = settings()
    return awayAfterMin > 0 && (await presence.awayMs()) >= awayAfterMin * 60_000
  }

  return {
    withhold,
    applySettings() {
      const kept = settings().webhooks.map(keyOf)
      for (const key of failing) if (!kept.includes(key) && failing.delete(key)) degrade(key, undefined)
    },
    async send(alert, durationMs) {
      const why = reasonToWithhold(settings(), alert, durationMs ?? 0)
      if (why) return withhold(alert, why, durationMs)
      const hasLeft = await isAway()
      const isPresent = (answer: Answer): boolean => !hasLeft && isWatching(answer)
      const answers = await tabs.poll(alert.sessionId, isPresent)
      return answers.some(isPresent)
        ? withhold(alert, 'watching', durationMs)
        : raise(alert, answers, { durationMs })
    },
    test: async (alert) => raise(alert, await tabs.poll('', () => false), { test: true }, []),
  }
}
