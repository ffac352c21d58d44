// What each service is sent. Their limits and signatures are listed in docs/notify.md.

import { createHmac } from 'node:crypto'
import { unescape } from 'node:querystring'
import { clip, clipBytes } from '../../../core/text/format.ts'
import { targetOf, type Alert, type AlertEvent, type Webhook } from '../contract.ts'

/** `link` leads to the session. */
export type PushMessage = Alert & { link?: string | undefined }

const NTFY_TAGS: Record<AlertEvent | NonNullable<Alert['tone']>, string> = {
  done: 'white_check_mark',
  good: 'white_check_mark',
  doubt: 'grey_question',
  bad: 'warning',
  failed: 'x',
  'cut-short': 'warning',
  'needs-you': 'raising_hand',
  message: 'bell',
}

/** `user:password@` in the address signs in. A redirect would turn a POST into a GET, which answers 200 and sends nothing. */
export function requestTo(url: URL, { headers: given, ...init }: RequestInit): Request {
  const [address, headers] = [new URL(url), new Headers(given)]
  if (address.username || address.password) {
    const credentials = unescape(`${address.username}:${address.password}`)
    headers.set('authorization', `Basic ${Buffer.from(credentials).toString('base64')}`)
    address.username = address.password = ''
  }
  return new Request(address, { ...init, headers, redirect: 'manual' })
}

export const jsonTo = (address: URL, body: object): Request =>
  requestTo(address, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8' },
    body: JSON.stringify(body),
  })

/** A header holds only ASCII. ntfy reads the rest in the form of RFC 2047. */
const asHeader = (text: string): string =>
  /[^ -~]|=\?/.test(text) ? `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=` : text

/** The link is never what is cut. */
function textOf(
  { title, body, link }: PushMessage,
  maxBytes: number,
  escape = (text: string) => text,
): string {
  const tail = link ? `\n${link}` : ''
  return clipBytes(escape(`${title}\n${body}`.trimEnd()), maxBytes - Buffer.byteLength(tail)) + tail
}

/** Feishu and WeCom read a tag in the text as a mention or a link, and have no escape for it. */
const withoutTags = (text: string): string => text.replace(/<(?=\s*\/?\s*(?:at?\b|@))/gi, '＜')
const forSlack = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
const forMarkdown = (text: string): string => text.replace(/[\\`*_~[\]<>]/g, '\\$&').replaceAll('\n', '\n\n')

const signature = (key: string, text: string): string =>
  createHmac('sha256', key).update(text).digest('base64')

type Format = (
  address: URL,
  message: PushMessage,
  signing: { secret: string | undefined; now: number },
) => Request

const FORMATS: Record<Webhook['kind'], Format> = {
  json: (address, { event, title, body, sessionId }) => jsonTo(address, { event, title, body, sessionId }),
  ntfy: (address, { event, tone, title, body, link }) =>
    requestTo(address, {
      method: 'POST',
      headers: {
        'content-type': 'text/plain; charset=utf-8',
        title: asHeader(title),
        tags: NTFY_TAGS[tone ?? event],
        ...(event === 'needs-you' && { priority: 'high' }),
        ...(link && { click: link }),
      },
      body: clipBytes(body || title, 4000),
    }),
  bark: (address, { event, title, body, link }) =>
    jsonTo(address, {
      title,
      body: body || title,
      group: 'dsh',
      level: event === 'needs-you' ? 'timeSensitive' : 'active',
      url: link,
    }),
  feishu(address, message, { secret, now }) {
    const timestamp = String(Math.floor(now / 1000))
    return jsonTo(address, {
      ...(secret && { timestamp, sign: signature(`${timestamp}\n${secret}`, '') }),
      msg_type: 'text',
      content: { text: textOf(message, 9000, withoutTags) },
    })
  },
  wecom: (address, message) =>
    jsonTo(address, { msgtype: 'text', text: { content: textOf(message, 2048, withoutTags) } }),
  dingtalk(address, message, { secret, now }) {
    if (secret) {
      address.searchParams.set('timestamp', String(now))
      address.searchParams.set('sign', signature(secret, `${now}\n${secret}`))
    }
    return jsonTo(address, { msgtype: 'text', text: { content: textOf(message, 9000) } })
  },
  serverchan: (address, { link, ...message }) =>
    jsonTo(address, {
      title: clip(message.title, 32),
      desp: textOf(message, 30_000, forMarkdown) + (link ? `\n\n<${link}>` : ''),
    }),
  telegram(address, message) {
    const chat = address.searchParams.get('chat_id')
    address.searchParams.delete('chat_id')
    if (!/\/sendMessage$/i.test(address.pathname)) address.pathname += '/sendMessage'
    return jsonTo(address, { chat_id: chat, text: textOf(message, 4096) })
  },
  slack: (address, message) => jsonTo(address, { text: textOf(message, 40_000, forSlack) }),
}

export const requestFor = (webhook: Webhook, message: PushMessage, now = Date.now()): Request =>
  FORMATS[webhook.kind](targetOf(webhook), message, { secret: webhook.secret, now })
