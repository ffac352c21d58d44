import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import { pause } from '../../core/runtime/scope.ts'
import { countOf } from '../../core/text/language.ts'
import type { ModelRoute, Models, Picture, SideCall } from '../../host/index.ts'
import { idOf } from './model-choice.ts'
import { SYSTEM_PROMPT } from './question.ts'

const MAX_TOKENS = 4096
const FIRST_RETRY_MS = 1000

export interface Question {
  route: ModelRoute
  /** Each goes before its picture. */
  labels: string[]
  pictures: Picture[]
  text: string
}

export interface ModelAnswer {
  text: string
  isCutOff: boolean
  tokens: number
}

export interface RetryLimits {
  timeoutSec: number
  retries: number
}

async function withRetries(models: Models, call: SideCall, retries: number): Promise<ModelAnswer | string> {
  for (let attempt = 0; ; attempt++) {
    const answer = await models.ask(call)
    if (!('failure' in answer)) return answer.text.trim() ? answer : 'Its answer was empty.'
    const { message, mayPass, retryAfterMs } = answer.failure
    if (!mayPass || attempt >= retries) return messageOf(message)
    await pause(Math.max(retryAfterMs, FIRST_RETRY_MS * 2 ** attempt), call.signal)
    if (call.signal.aborted) return messageOf(message)
  }
}

export async function ask(
  models: Models,
  question: Question,
  { timeoutSec, retries }: RetryLimits,
  stop: AbortSignal,
): Promise<ModelAnswer> {
  const { route, labels, pictures, text } = question
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSec * 1000))
  const signal = AbortSignal.any([stop, timeout])
  const answer = await models.withPictures(route, pictures, (lent) => {
    const parts = [
      ...lent.flatMap((picture, index) => (labels[index] ? [labels[index], picture] : [picture])),
      text,
    ]
    return withRetries(
      models,
      { route, system: SYSTEM_PROMPT, parts, maxTokens: MAX_TOKENS, signal },
      retries,
    )
  })
  if (typeof answer !== 'string') return answer
  const model = idOf(route)
  throw new Refusal(
    timeout.aborted
      ? {
          en: `The vision model ${model} timed out after ${countOf(timeoutSec, 'second')}.`,
          zh: `视觉模型 ${model} 在 ${timeoutSec} 秒内没有回答。`,
        }
      : { en: `The vision model ${model} failed: ${answer}`, zh: `视觉模型 ${model} 调用失败：${answer}` },
    503,
  )
}
