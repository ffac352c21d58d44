import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { chatFrames, type ChatMessage, type ChatRequest, type ModelReply } from './protocols/chat.ts'
import { asChatRequest, messagesFrames, type MessagesRequest } from './protocols/messages.ts'

export type { ChatMessage, ChatRequest, ModelReply }

export type Script = (request: ChatRequest) => ModelReply | Promise<ModelReply>

/** A stand-in for DeepSeek's API in both of its protocols, on loopback. */
export interface ScriptedModel {
  /** The variables that point dsh at it. */
  env: { DEEPSEEK_BASE_URL: string; DEEPSEEK_API_KEY: string }
  /** Every request of an agent's step, in order. */
  requests: ChatRequest[]
  /** Requests without tools, such as dsh's own for a session's title. They go to the side script. */
  sideRequests: ChatRequest[]
  /** How often dsh has tried to upload a picture to the Files API. */
  uploads: () => number
  close: () => void
}

const speaksMessages = ({ url = '' }: IncomingMessage): boolean => url.endsWith('/messages')

function stream(response: ServerResponse, reply: ModelReply): void {
  if (reply.status) {
    response.writeHead(reply.status, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ error: { message: `The scripted model answered ${reply.status}.` } }))
    return
  }
  const { body, ending } = (speaksMessages(response.req) ? messagesFrames : chatFrames)(reply)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const frame of body) response.write(frame)
  if (reply.isBrokenOff) response.socket?.end()
  else response.end(ending.join(''))
}

export async function startModel(
  script: Script,
  sideScript: Script = () => ({ text: 'Scripted session' }),
): Promise<ScriptedModel> {
  const requests: ChatRequest[] = []
  const sideRequests: ChatRequest[] = []
  let uploads = 0

  async function answer(incoming: IncomingMessage): Promise<ModelReply> {
    // dsh then sends a picture inside its request.
    if (incoming.url?.includes('/files')) {
      uploads++
      return { status: 404 }
    }
    const body = await json(incoming)
    const request = {
      ...(speaksMessages(incoming) ? asChatRequest(body as MessagesRequest) : (body as ChatRequest)),
      headers: incoming.headers,
    }
    ;(request.tools ? requests : sideRequests).push(request)
    return request.tools ? script(request) : sideScript(request)
  }

  const server = createServer((incoming, response) => {
    answer(incoming).then(
      (reply) => stream(response, reply),
      (error: unknown) => stream(response, { text: `The script failed: ${String(error)}` }),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo

  return {
    env: { DEEPSEEK_BASE_URL: `http://127.0.0.1:${port}`, DEEPSEEK_API_KEY: 'scripted' },
    requests,
    sideRequests,
    uploads: () => uploads,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

export const isTandemNotice = ({ role, content }: ChatMessage): boolean =>
  role === 'user' && typeof content === 'string' && content.startsWith('Automatic notice from Tandem')
