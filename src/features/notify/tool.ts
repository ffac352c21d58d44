import * as z from 'zod'
import { within } from '../../core/runtime/scope.ts'
import { lineOf } from '../../core/secrets/excerpt.ts'
import type { SessionInfo, Tool } from '../../host/index.ts'
import type { Alert } from '../../services/alerts/contract.ts'
import type { Delivery, Dispatcher, Sent, Withheld } from '../../services/alerts/dispatcher.ts'
import { TITLE_MAX_CHARS } from '../../services/session-names.ts'

const BODY_MAX_CHARS = 500
const PER_SESSION = { calls: 3, withinMs: 60_000 }
const IN_ALL = { calls: 30, withinMs: 3_600_000 }
/** All that a webhook can add to a turn, and only when nothing else has reached the person. */
const PUSH_WAIT_MS = 1000

const WITHHELD: Record<Withheld, string> = {
  watching: 'Not sent now: the user has this session in view. It is sent if they turn out to have left.',
  'switched-off': 'Not delivered: the user has switched these notifications off.',
  'too-short': 'Not delivered.',
  'quiet-hours': "Not delivered: it is the user's quiet hours.",
  'rate-limited': `Not delivered: the rate limit is ${PER_SESSION.calls} a minute and ${IN_ALL.calls} an hour. Do not retry; put it in your reply.`,
}

const Parameters = z.object({ title: z.string().trim().min(1), body: z.string() })

function localAccount(delivery: Delivery): string {
  if (!('cause' in delivery))
    return `Delivered as a ${delivery.via === 'browser' ? 'browser' : 'desktop'} notification.`
  const title = delivery.via === 'title' ? " Only a browser tab's title shows it." : ''
  return `Not delivered on this computer: ${delivery.cause.en}.${title}`
}

async function accountOf({ delivery, pushes }: Sent): Promise<string> {
  const local = localAccount(delivery)
  if (pushes.length === 0) return local
  const accepted = Promise.any(
    pushes.map(async (push) => ((await push) ? Promise.reject(new Error('refused')) : true)),
  )
  const isAccepted = await within(
    'cause' in delivery ? PUSH_WAIT_MS : 0,
    accepted.catch(() => false),
  )
  if (isAccepted)
    return `Delivered to the user's phone push service.${'cause' in delivery ? '' : ` ${local}`}`
  return `${local} The phone push ${isAccepted === false ? 'failed' : 'is not confirmed'}.`
}

/** Returns the function that counts a call, unless it is one too many. */
export function createRateLimit(): (sessionId: string, now: number) => boolean {
  let calls: { sessionId: string; at: number }[] = []
  return (sessionId, now) => {
    calls = calls.filter(({ at }) => now - at < IN_ALL.withinMs)
    const own = calls.filter((call) => call.sessionId === sessionId && now - call.at < PER_SESSION.withinMs)
    if (own.length >= PER_SESSION.calls || calls.length >= IN_ALL.calls) return false
    calls.push({ sessionId, at: now })
    return true
  }
}

export function notifyUserTool(
  dispatcher: Dispatcher,
  topOf: (session: SessionInfo) => string,
): Tool<typeof Parameters> {
  const admits = createRateLimit()
  return {
    name: 'notify_user',
    description:
      'Alert the user, who may be away. For urgent news, or when they asked for it. They are told anyway when you finish or need them.',
    parameters: Parameters,
    async run({ title, body }, { session }) {
      const alert: Alert = {
        event: 'message',
        title: await lineOf(title, TITLE_MAX_CHARS),
        body: await lineOf(body, BODY_MAX_CHARS),
        sessionId: session ? topOf(session) : '',
      }
      const result = admits(alert.sessionId, Date.now())
        ? await dispatcher.send(alert)
        : dispatcher.withhold(alert, 'rate-limited')
      return typeof result === 'string' ? WITHHELD[result] : accountOf(result)
    },
  }
}
