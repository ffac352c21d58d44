import type { Scope } from '../../../core/runtime/scope.ts'
import type { Localized } from '../../../core/text/language.ts'
import type { PushFailure } from '../../../services/alerts/push/failures.ts'
import { jsonTo, requestTo } from '../../../services/alerts/push/formats.ts'
import { post } from '../../../services/alerts/push/post.ts'
import type { Topic } from './topic.ts'

/** Neither a change of settings nor dsh's exit should wait long for a server. */
const CLOSING_MAX_MS = 1500
/** A push that stays says that the agent still waits, so this outlasts an hour without a network. */
const WITHDRAW_AGAIN_MS = [1, 5, 15, 60, 300, 900, 3600].map((seconds) => seconds * 1000)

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
  withdraw: (sequenceId: string) => Promise<unknown>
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
  withdraw: (sequenceId) =>
    post(
      topic.webhook,
      () => requestTo(topic.signedIn(`${topic.name}/${sequenceId}`), { method: 'DELETE' }),
      scope.closed ? AbortSignal.timeout(CLOSING_MAX_MS) : scope.signal,
      WITHDRAW_AGAIN_MS,
    ),
})
