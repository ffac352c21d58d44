// Acts on what the phone has posted, and says what became of it.

import { Refusal } from '../../../core/runtime/errors.ts'
import { redact } from '../../../core/secrets/redact.ts'
import type { Language, Localized } from '../../../core/text/language.ts'
import type { Answer } from '../../../host/index.ts'
import type { Requests } from '../../../services/requests/index.ts'
import { answersIn } from '../../../services/requests/typed-answers.ts'
import type { NtfyMessage } from './publisher.ts'
import { NOTHING_CHANGED, OUTDATED, receiptOf, UNKNOWN_CODE, whyOver } from './receipts.ts'
import type { Received, Ticket } from './tickets.ts'

/** Whoever can post to the topic must not be able to use up the day's messages. */
const REFUSALS_MAX = { count: 20, withinMs: 3_600_000 }

/** Returns the function that takes one post, and resolves to its receipt. */
export function createAnswering(
  requests: Pick<Requests, 'answer'>,
  language: () => Language,
): (received: Received) => Promise<NtfyMessage | undefined> {
  let refusedAt: number[] = []

  function refusal(why: Localized, about?: Ticket, replaces?: string): NtfyMessage | undefined {
    refusedAt = refusedAt.filter((at) => Date.now() - at < REFUSALS_MAX.withinMs)
    if (refusedAt.length >= REFUSALS_MAX.count) return undefined
    refusedAt.push(Date.now())
    const title = [NOTHING_CHANGED[language()], about?.title].filter(Boolean).join(' · ')
    return { title, message: why[language()], sequence_id: replaces }
  }

  return async (received) => {
    if (received.kind === 'unknown-code') return refusal(UNKNOWN_CODE)
    if (received.kind === 'outdated') return refusal(OUTDATED, undefined, received.id)
    const { ticket } = received
    const { id, ask, over } = ticket.request
    if (over.aborted) return refusal(whyOver(over), ticket, ticket.id)
    try {
      const answer: Answer =
        received.kind === 'tap'
          ? received.answer
          : { answers: answersIn(ask.kind === 'question' ? ask.questions : [], received.words) }
      ticket.isReplaced = true
      await requests.answer(id, answer, received.kind === 'tap' ? 'phone-button' : 'phone-reply')
      const { lead, text } = receiptOf(answer)
      return {
        title: `${lead[language()]} · ${ticket.title}`,
        message: await redact(text[language()]),
        sequence_id: ticket.id,
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      // A reply that did not fit leaves the question on the phone.
      ticket.isReplaced = error.status === 409
      return refusal(error.reason, ticket, ticket.isReplaced ? ticket.id : undefined)
    }
  }
}
