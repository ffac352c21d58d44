// A webhook's address is its password, so no error's own message is ever passed on: it may quote the address.

import { unescape } from 'node:querystring'
import { codeOf } from '../../core/runtime/errors.ts'
import { pause } from '../../core/runtime/scope.ts'
import type { Alert, AlertEvent, Webhook } from './contract.ts'

const ATTEMPT_MAX_MS = 8000
const RETRY_AFTER_MS = [1000, 5000]

const NTFY_TAGS: Record<AlertEvent, string> = {
  done: 'white_check_mark',
  failed: 'x',
  'cut-short': 'warning',
  'needs-you': 'raising_hand',
  message: 'bell',
}

/** The Bark app copies its address with sample text after the key, and that text would replace ours. */
const BARK_SAMPLE = /(?<=\/[A-Za-z\d]{22})\/.*|\/$/

export function isWebhook({ kind, url }: Webhook): boolean {
  const address = URL.parse(url)
  return /^https?:\/\//i.test(url) && address !== null && (kind === 'json' || address.pathname !== '/')
}

/** A header holds only ASCII. ntfy reads the rest in the form of RFC 2047. */
const asHeader = (text: string): string =>
  /[^ -~]|=\?/.test(text) ? `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=` : text

function requestFor({ kind, url }: Webhook, { event, title, body, sessionId }: Alert): Request {
  const address = new URL(url)
  const headers = new Headers({ 'content-type': 'application/json; charset=utf-8' })
  if (address.username || address.password) {
    const credentials = unescape(`${address.username}:${address.password}`)
    headers.set('authorization', `Basic ${Buffer.from(credentials).toString('base64')}`)
    address.username = address.password = ''
  }
  // A redirect would turn the POST into a GET, which answers 200 and sends nothing.
  const post = (text: string): Request =>
    new Request(address, { method: 'POST', headers, body: text, redirect: 'manual' })

  if (kind === 'json') return post(JSON.stringify({ event, title, body, sessionId }))
  if (kind === 'bark') {
    address.pathname = address.pathname.replace(BARK_SAMPLE, '')
    const level = event === 'needs-you' ? 'timeSensitive' : 'active'
    return post(JSON.stringify({ title, body: body || title, group: 'dsh', level }))
  }
  address.pathname = address.pathname.replace(/\/$/, '')
  headers.set('content-type', 'text/plain; charset=utf-8')
  headers.set('title', asHeader(title))
  headers.set('tags', NTFY_TAGS[event])
  if (event === 'needs-you') headers.set('priority', 'high')
  return post(body || title)
}

interface PostFailure {
  cause: string
  mayPass: boolean
}

async function attempt(request: Request, signal: AbortSignal): Promise<PostFailure | undefined> {
  const timeout = AbortSignal.timeout(ATTEMPT_MAX_MS)
  try {
    const { ok, status, body } = await fetch(request, { signal: AbortSignal.any([signal, timeout]) })
    await body?.cancel()
    return ok ? undefined : { cause: `HTTP ${status}`, mayPass: status === 429 || status >= 500 }
  } catch (error) {
    const code = codeOf(error instanceof Error ? error.cause : undefined)
    return { cause: timeout.aborted ? 'ETIMEDOUT' : (code ?? 'ERR_NETWORK'), mayPass: true }
  }
}

/** Answers with the cause if the service did not take the alert. Never rejects. */
export async function post(
  webhook: Webhook,
  alert: Alert,
  signal: AbortSignal,
  retryAfterMs = RETRY_AFTER_MS,
): Promise<string | undefined> {
  const failure = await attempt(requestFor(webhook, alert), signal)
  const [waitMs, ...later] = retryAfterMs
  if (!failure?.mayPass || waitMs === undefined || signal.aborted) return failure?.cause
  await pause(waitMs, signal)
  return post(webhook, alert, signal, later)
}
