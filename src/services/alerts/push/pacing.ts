import { keyOf, type Webhook } from '../contract.ts'

type Limit = [messages: number, withinMs: number]

/** With a margin for a request's way there. DingTalk blocks a bot that goes over its limit for ten minutes. */
const LIMITS: Partial<Record<Webhook['kind'], Limit[]>> = {
  feishu: [
    [5, 1200],
    [100, 61_000],
  ],
  wecom: [[20, 61_000]],
  dingtalk: [[20, 61_000]],
  telegram: [[1, 1200]],
  slack: [[1, 1200]],
}
const TIMES_KEPT = 100

/** Returns the function that books a message's place within a service's rate limits, and says how long to wait for it. */
export function createPacing(): (webhook: Webhook, now: number) => number {
  const booked = new Map<string, number[]>()
  return (webhook, now) => {
    const times = booked.get(keyOf(webhook)) ?? []
    const free = (LIMITS[webhook.kind] ?? []).map(
      ([messages, withinMs]) => (times.at(-messages) ?? -Infinity) + withinMs,
    )
    const at = Math.max(now, ...free)
    booked.set(keyOf(webhook), [...times, at].slice(-TIMES_KEPT))
    return at - now
  }
}
