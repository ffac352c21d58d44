// The seeds' routes are answered by calling ours.

import type { Context } from 'hono'
import { BASE_PATH, type Router } from '../core/http/router.ts'
import { Refusal } from '../core/runtime/errors.ts'

/** Throws the route's refusal. */
export type CallRoute = <Body = object>(path: string, method?: string, body?: object) => Promise<Body>

export const callerOf =
  (router: Pick<Router, 'fetch'>): CallRoute =>
  async <Body>(path: string, method = 'GET', body?: object) => {
    const request = new Request(`http://host${BASE_PATH}${path}`, {
      method,
      ...(body && { body: JSON.stringify(body) }),
    })
    const response = await router.fetch(request)
    const reply = (await response.json()) as { ok: boolean; error: string; code?: string }
    if (reply.ok) return reply as Body
    throw new Refusal({ en: reply.error, zh: reply.error }, response.status as Refusal['status'], reply.code)
  }

const REASONS: Partial<Record<string, string>> = {
  off: 'disabled',
  'no-session': 'no-agent',
  'session-gone': 'target-missing',
  'session-changed': 'session-changed',
  busy: 'busy-timeout',
  'turn-failed': 'turn-failed',
}

/** dsh-pet-extras answers a failed operation with 200 and a reason. */
export async function operation(
  c: Context,
  otherwise: string,
  work: () => Promise<object>,
): Promise<Response> {
  try {
    return c.json({ ok: true, ...(await work()) })
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return c.json({ ok: false, reason: REASONS[error.code ?? ''] ?? otherwise, message: error.message })
  }
}
