// dsh-pet has no hook for its chat, but it asks the model through dsh, and any plugin may answer such a call.

import { record, records, string } from '../versions/coerce.ts'

const PET = 'dsh-pet'
const MURMUR = '随便说一句日常碎碎念'
/** What the pet appends to the person's words, for its own model. */
const INSTRUCTIONS = /\n\n\[(?:配图|动作)\][^]*$/

export type PetCall = { kind: 'murmur' } | { kind: 'chat'; text: string }

/**
 * From 0.3 the pet makes other calls under the same name, which must not enter a session as the person's words.
 * There a chat is known by its history, or by the request for it that is open.
 */
export function petCallOf(request: unknown, isChatOpen: boolean): PetCall | undefined {
  const { sessionId, system, messages: all } = record(request)
  const messages = records(all)
  const last = messages.at(-1)
  const isOld = sessionId === undefined && record(last?.source).plugin === PET
  if (!isOld && sessionId !== PET) return undefined
  const blocks = records(last?.content)
  const text = string(blocks.at(-1)?.text)
  if (messages.length === 1 && text.startsWith(MURMUR)) return { kind: 'murmur' }
  const isChat = isOld || (system !== undefined && (messages.length > 1 || isChatOpen))
  return isChat && blocks.every(({ type }) => type === 'text')
    ? { kind: 'chat', text: text.replace(INSTRUCTIONS, '') }
    : undefined
}

export async function* answerWith(answer: string | Promise<string>): AsyncGenerator {
  const text = await answer
  yield { type: 'block-start', index: 0, blockType: 'text' }
  yield { type: 'text-delta', index: 0, text }
  yield { type: 'block-end', index: 0, block: { type: 'text', text } }
  yield { type: 'finish', reason: { kind: 'stop' } }
}
