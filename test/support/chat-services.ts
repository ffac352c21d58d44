// Stand-ins for the chat services, which hold a message to the rules that each documents.

import { createHmac } from 'node:crypto'
import { startServer } from './alerts.ts'

const SECRET = 'SECmade-up'

const bytes = (text) => Buffer.byteLength(text)
const hmac = (key, text) => createHmac('sha256', key).update(text).digest('base64')
const isRecent = (ms) => Math.abs(Date.now() - ms) < 3_600_000

/** For each: its address, and from a request its status, its reply and the text that it would show. */
const SERVICES = {
  feishu: {
    path: '/open-apis/bot/v2/hook/good-key',
    take({ url, body, raw }) {
      if (!url.pathname.endsWith('/good-key'))
        return [200, { code: 19001, msg: `invalid token ${url.pathname}` }]
      if (body.msg_type !== 'text' || !body.content?.text || bytes(raw) > 20_000)
        return [200, { code: 19002, msg: 'params error' }]
      if (!isRecent(body.timestamp * 1000) || body.sign !== hmac(`${body.timestamp}\n${SECRET}`, ''))
        return [200, { code: 19021, msg: 'sign match fail' }]
      return [200, { code: 0, msg: 'success' }, body.content.text]
    },
  },
  wecom: {
    path: '/cgi-bin/webhook/send?key=good-key',
    take({ url, body }) {
      if (url.searchParams.get('key') !== 'good-key')
        return [200, { errcode: 93000, errmsg: 'invalid webhook url' }]
      if (body.msgtype !== 'text' || bytes(body.text.content) > 2048)
        return [200, { errcode: 40058, errmsg: 'too long' }]
      return [200, { errcode: 0, errmsg: 'ok' }, body.text.content]
    },
  },
  dingtalk: {
    path: '/robot/send?access_token=good-key',
    take({ url: { searchParams: query }, body }) {
      const timestamp = Number(query.get('timestamp'))
      if (query.get('access_token') !== 'good-key')
        return [200, { errcode: 300005, errmsg: 'token is not exist' }]
      if (!isRecent(timestamp) || query.get('sign') !== hmac(SECRET, `${timestamp}\n${SECRET}`))
        return [200, { errcode: 310000, errmsg: 'sign not match' }]
      if (body.msgtype !== 'text' || bytes(body.text.content) > 20_000)
        return [200, { errcode: 460101, errmsg: 'too long' }]
      return [200, { errcode: 0, errmsg: 'ok' }, body.text.content]
    },
  },
  serverchan: {
    path: '/good-key.send',
    take({ url, body: { title, desp } }) {
      if (url.pathname !== '/good-key.send') return [200, { code: 40001, message: '错误的Key' }]
      if (title.length > 32 || title.includes('\n') || bytes(desp) > 32_000)
        return [200, { code: 20001, message: 'too long' }]
      return [200, { code: 0, message: '' }, desp]
    },
  },
  telegram: {
    path: '/botgood-key/sendMessage?chat_id=-42',
    take({ url, body, sinceLastMs }) {
      if (url.pathname !== '/botgood-key/sendMessage')
        return [401, { ok: false, description: 'Unauthorized' }]
      if (sinceLastMs < 1000)
        return [429, { ok: false, description: 'Too Many Requests', parameters: { retry_after: 1 } }]
      if (Number(body.chat_id) !== -42 || body.text.length > 4096)
        return [400, { ok: false, description: 'Bad Request' }]
      return [200, { ok: true }, body.text]
    },
  },
  slack: {
    path: '/services/T0/B0/good-key',
    take({ url, body, sinceLastMs }) {
      if (!url.pathname.endsWith('/good-key')) return [404, 'no_service']
      if (sinceLastMs < 1000) return [429, 'rate_limited']
      return body.text && body.text.length <= 40_000 ? [200, 'ok', body.text] : [400, 'no_text']
    },
  },
}

export const CHAT_KINDS = Object.keys(SERVICES)

export async function startChatService(kind) {
  const [shown, statuses]: [string[], number[]] = [[], []]
  let lastAt = -Infinity
  const origin = await startServer((request, raw, response) => {
    const asked = {
      url: new URL(request.url, origin),
      raw,
      body: JSON.parse(raw),
      sinceLastMs: Date.now() - lastAt,
    }
    const [status, reply, text] = SERVICES[kind].take(asked)
    statuses.push(status)
    if (text) lastAt = (shown.push(text), Date.now())
    response.writeHead(status).end(typeof reply === 'string' ? reply : JSON.stringify(reply))
  })
  const secret = kind === 'feishu' || kind === 'dingtalk' ? SECRET : undefined
  return { webhook: { kind, url: origin + SERVICES[kind].path, secret }, shown, statuses }
}
