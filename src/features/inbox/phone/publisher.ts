import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { PushFailure } from '../../../services/alerts/push/failures.ts'
import { jsonTo, requestTo } from '../../../services/alerts/push/formats.ts'
import { post } from '../../../services/alerts/push/post.ts'
import type { Topic } from './topic.ts'

/** Neither a change of settings nor dsh's exit should wait long for a server. */
const CLOSING_MAX_MS = 1500

/** In ntfy's JSON form. A message replaces an earlier one with its `sequence_id`. */
export interface NtfyMessage {
  title: string
  message: string
  sequence_id?: string | undefined
  priority?: number
  tags?: string[]
  click?: string | undefined
  actions?: object[]
}

export interface Publisher {
  publish: (message: NtfyMessage, signal?: AbortSignal) => Promise<PushFailure | undefined>
  /** Takes a push off the phone. Servers before 2.16 cannot, and its buttons are dead all the same. */
  withdraw: (sequenceId: string) => Promise<PushFailure | undefined>
}

export const createPublisher = (
  scope: Scope,
  topic: Topic,
  onProblem: (problem: Localized | undefined) => void,
): Publisher => ({
  async publish(message, signal = scope.signal) {
    const failure = await post(
      topic.webhook,
      () => jsonTo(topic.signedIn(''), { topic: topic.name, ...message }),
      signal,
    )
    if (!signal.aborted) onProblem(failure?.reason)
    return failure
  },
  async withdraw(sequenceId) {
    const failure = await post(
      topic.webhook,
      () => requestTo(topic.signedIn(`${topic.name}/${sequenceId}`), { method: 'DELETE' }),
      scope.closed ? AbortSignal.timeout(CLOSING_MAX_MS) : scope.signal,
    )
    if (!failure && !scope.closed) onProblem(undefined)
    return failure
  },
})

/** The server has taken it, or has refused it for good. */
export const isSettled = (failure: PushFailure | undefined): boolean =>
  !failure || (failure.cause.startsWith('HTTP 4') && failure.retryAfterMs === undefined)
