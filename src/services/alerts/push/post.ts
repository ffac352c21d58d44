import { pause } from '../../../core/runtime/scope.ts'
import type { Webhook } from '../contract.ts'
import { failureOfError, failureOfReply, timedOut, type PushFailure } from './failures.ts'

const ATTEMPT_MAX_MS = 15_000
const RETRY_AFTER_MS = [1000, 5000]
/** A service that asks for a longer wait has failed, as far as an alert goes. */
const WAIT_MAX_MS = 60_000

async function attempt(
  webhook: Webhook,
  request: Request,
  signal: AbortSignal,
): Promise<PushFailure | undefined> {
  const timeout = AbortSignal.timeout(ATTEMPT_MAX_MS)
  try {
    const response = await fetch(request, { signal: AbortSignal.any([signal, timeout]) })
    // The status has come, so a body that does not is no reason to send again.
    const text = await response.text().catch(() => '')
    return failureOfReply(webhook, response, text)
  } catch (error) {
    return timeout.aborted ? timedOut() : failureOfError(error)
  }
}

/** Answers with the failure if the service did not take it. Never rejects. Each try gets a new request, as one may be signed. */
export async function post(
  webhook: Webhook,
  request: () => Request,
  signal: AbortSignal,
  [waitMs, ...later] = RETRY_AFTER_MS,
): Promise<PushFailure | undefined> {
  const failure = await attempt(webhook, request(), signal)
  const askedMs = failure?.retryAfterMs ?? Infinity
  if (askedMs > WAIT_MAX_MS || waitMs === undefined || signal.aborted) return failure
  await pause(Math.max(waitMs, askedMs), signal)
  return post(webhook, request, signal, later)
}
