export type AlertEvent = 'done' | 'failed' | 'cut-short' | 'needs-you' | 'message'

/** Its texts are redacted and bounded. `sessionId` is empty for a test. */
export interface Alert {
  event: AlertEvent
  title: string
  body: string
  sessionId: string
  /** For a task that is done: `bad` if something failed or is left, and `doubt` if a result is not confirmed. */
  tone?: 'good' | 'doubt' | 'bad'
}

export const WEBHOOK_KINDS = [
  'ntfy',
  'bark',
  'feishu',
  'wecom',
  'dingtalk',
  'serverchan',
  'telegram',
  'slack',
  'json',
] as const

export interface Webhook {
  kind: (typeof WEBHOOK_KINDS)[number]
  url: string
  /** For the kinds that sign their messages. */
  secret?: string | undefined
}

export const SIGNING_KINDS: readonly Webhook['kind'][] = ['feishu', 'dingtalk']

/** The Bark app copies its address with sample text after the key, and that text would replace ours. */
const BARK_SAMPLE = /(?<=\/[A-Za-z\d]{22})\/.*/

/** The address that is posted to. Two that give the same one are the same. */
export function targetOf({ kind, url }: Webhook): URL {
  const address = new URL(url)
  address.hash = ''
  if (kind === 'bark') address.pathname = address.pathname.replace(BARK_SAMPLE, '')
  if (kind !== 'json') address.pathname = address.pathname.replace(/\/+$/, '')
  return address
}

export function keyOf(webhook: Webhook): string {
  const { origin, pathname, search } = targetOf(webhook)
  return `${webhook.kind} ${origin}${pathname.replace(/\/$/, '')}${webhook.kind === 'ntfy' ? '' : search}`
}

/** What a tab says of itself when the host polls the tabs for an alert. */
export interface Answer {
  tab: string
  /** The alert's session is the one it shows. */
  showsSession: boolean
  focused: boolean
  /** It may show browser notifications. */
  permitted: boolean
  /** Browsers let a page play sound only after a click or a key in it. */
  canSound: boolean
}

/** One tab's part in an alert. */
export interface TabAction {
  /** `silent` leaves the system's own sound out. */
  notification?: { silent: boolean }
  flash: boolean
  chime: boolean
}

export interface TabWork {
  calls: { id: string; sessionId: string }[]
  duties: (TabAction & { id: string; alertId: string; alert: Alert })[]
  /** The ids of the alerts whose approval or question still waits. */
  waiting: string[]
}
