export type AlertEvent = 'done' | 'failed' | 'cut-short' | 'needs-you' | 'message'

/** Its texts are redacted and bounded. `sessionId` is empty for a test. */
export interface Alert {
  event: AlertEvent
  title: string
  body: string
  sessionId: string
}

export const WEBHOOK_KINDS = ['ntfy', 'bark', 'json'] as const

export interface Webhook {
  kind: (typeof WEBHOOK_KINDS)[number]
  url: string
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
  duties: (TabAction & { id: string; alert: Alert })[]
}
