import { once } from 'node:events'
import { request as plainRequest, type IncomingMessage } from 'node:http'
import { request as tlsRequest } from 'node:https'
import { json } from 'node:stream/consumers'

export interface OwnHostRequest {
  method?: string
  headers?: Record<string, string>
  body?: string | undefined
  maxMs?: number
}

/**
 * Calls the address that a dsh on this computer listens on. Its certificate is made out to its public name, or
 * signed by itself, so it is not checked: the address is trusted just as it is without TLS.
 */
export async function requestOwnHost(
  url: string,
  { method = 'GET', headers, body, maxMs = 10_000 }: OwnHostRequest = {},
): Promise<{ status: number; json: unknown }> {
  const options = {
    method,
    headers,
    agent: false,
    rejectUnauthorized: false,
    signal: AbortSignal.timeout(maxMs),
  }
  const outgoing = (url.startsWith('https:') ? tlsRequest : plainRequest)(url, options)
  // An error after the reply has begun shows in its body. Unheard, it would end the process.
  outgoing.on('error', () => {}).end(body)
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage]
  return { status: response.statusCode ?? 0, json: await json(response).catch(() => undefined) }
}
