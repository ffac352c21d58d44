// The Messages protocol, which dsh speaks to DeepSeek from 0.1.7.

import { randomUUID } from 'node:crypto'
import type { ChatMessage, ChatRequest, Frames, ModelReply } from './chat.ts'

interface Block {
  type: string
  text?: string
  content?: Block[]
  source?: { media_type: string; data: string }
}

export interface MessagesRequest {
  model: string
  system?: string
  messages: { role: ChatMessage['role']; content: Block[] }[]
  tools?: { name: string; description: string; input_schema: unknown }[]
}

function contentOf(blocks: Block[]): string {
  if (!blocks.some(({ source }) => source)) return blocks.map(({ text = '' }) => text).join('')
  const parts = blocks.map(({ source, ...block }) =>
    source
      ? { type: 'image_url', image_url: { url: `data:${source.media_type};base64,${source.data}` } }
      : block,
  )
  return parts as unknown as string
}

/** The protocol joins neighbouring messages of the user's role into one, a block each. */
function messagesOf({ role, content }: MessagesRequest['messages'][number]): ChatMessage[] {
  if (role !== 'user') return [{ role, content: contentOf(content) }]
  return content.map((block) =>
    block.type === 'tool_result'
      ? { role: 'tool', content: contentOf(block.content ?? []) }
      : { role, content: contentOf([block]) },
  )
}

export function asChatRequest({
  model,
  system,
  messages,
  tools,
}: MessagesRequest): Omit<ChatRequest, 'headers'> {
  return {
    model,
    messages: [
      ...(system ? [{ role: 'system' as const, content: system }] : []),
      ...messages.flatMap(messagesOf),
    ],
    ...(tools?.length && {
      tools: tools.map(({ input_schema: parameters, ...tool }) => ({ function: { ...tool, parameters } })),
    }),
  }
}

export function messagesFrames({ reasoning, text, calls = [], cutShort, tokens = 0 }: ModelReply): Frames {
  const frame = (type: string, data: object = {}): string =>
    `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`
  const blocks: [start: object, delta: object][] = calls.map(({ id, name, args }) => [
    { type: 'tool_use', id: id ?? `call_${randomUUID()}`, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(args) },
  ])
  if (text)
    blocks.unshift([
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ])
  if (reasoning)
    blocks.unshift([
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: reasoning },
    ])
  const reason = cutShort ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn'
  return {
    body: [
      frame('message_start', { message: { role: 'assistant', usage: { input_tokens: tokens } } }),
      ...blocks.flatMap(([start, delta], index) => [
        frame('content_block_start', { index, content_block: start }),
        frame('content_block_delta', { index, delta }),
        frame('content_block_stop', { index }),
      ]),
    ],
    ending: [frame('message_delta', { delta: { stop_reason: reason } }), frame('message_stop')],
  }
}
