// The chat completions protocol, which rc.8 and added providers speak. Scripts see every request in its shape.

import { randomUUID } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool'
  /** A list of parts when it holds a picture. */
  content: string
}

export interface ChatRequest {
  headers: IncomingHttpHeaders
  model: string
  messages: ChatMessage[]
  tools?: { function: { name: string; description?: string; parameters: unknown } }[]
}

export interface ModelReply {
  reasoning?: string
  text?: string
  calls?: { id?: string; name: string; args: object }[]
  /** Ends as if at the token limit. */
  cutShort?: boolean
  /** The connection breaks before the end. */
  isBrokenOff?: boolean
  /** Reports this many prompt tokens. */
  tokens?: number
  /** Answers with this HTTP status instead. */
  status?: number
}

/** Server-sent events: those with the content, and those that finish the reply. */
export interface Frames {
  body: string[]
  ending: string[]
}

export function chatFrames({ reasoning, text, calls = [], cutShort, tokens }: ModelReply): Frames {
  const frame = (data: object): string => `data: ${JSON.stringify(data)}\n\n`
  const choice = (fields: object): string => frame({ choices: [{ index: 0, ...fields }] })
  const toolCalls = calls.map(({ id, name, args }, index) => ({
    index,
    id: id ?? `call_${randomUUID()}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }))
  const deltas = [
    reasoning && { reasoning_content: reasoning },
    text && { content: text },
    calls.length > 0 && { tool_calls: toolCalls },
  ]
  return {
    body: deltas.filter(Boolean).map((delta) => choice({ delta })),
    ending: [
      choice({ delta: {}, finish_reason: cutShort ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop' }),
      ...(tokens ? [frame({ choices: [], usage: { prompt_tokens: tokens, completion_tokens: 0 } })] : []),
      'data: [DONE]\n\n',
    ],
  }
}
