import type { Context } from 'hono'
import * as z from 'zod'
import { checkedBody } from '../../core/http/request.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import type { Language } from '../../core/text/language.ts'
import { CUSTOM_MAX_CHARS, type RequestView } from './contract.ts'
import type { AnswerSource, Requests, WaitingRequest } from './index.ts'

const Body = z.object({
  id: z.string(),
  allow: z.boolean().optional(),
  answers: z
    .array(
      z.object({
        id: z.string(),
        selected: z.array(z.string()).default([]),
        custom: z.string().max(CUSTOM_MAX_CHARS).optional(),
      }),
    )
    .optional(),
})

export const viewOfRequest = (
  { ask, over: _over, ...rest }: WaitingRequest,
  language: Language,
): RequestView => ({
  ...rest,
  ...(ask.kind === 'approval' ? { ...ask, reason: ask.reason[language] } : ask),
})

/** The handler of a route that takes an answer from a page. */
export const answerRoute =
  (requests: Requests, from: AnswerSource) =>
  async (c: Context): Promise<Response> => {
    const { id, allow, answers } = await checkedBody(c, Body)
    const answer = allow === undefined ? answers && { answers } : !answers && { allow }
    if (!answer)
      throw new Refusal({ en: 'Send either "allow" or "answers".', zh: '请发送 "allow" 或 "answers" 之一。' })
    await requests.answer(id, answer, from)
    return c.json({ ok: true })
  }
