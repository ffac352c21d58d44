import { expect, test, vi } from 'vitest'
import { faultOf } from '../../../src/services/alerts/push/addresses.ts'
import { requestFor } from '../../../src/services/alerts/push/formats.ts'
import { createPushes } from '../../../src/services/alerts/push/index.ts'
import { createPacing } from '../../../src/services/alerts/push/pacing.ts'
import { post } from '../../../src/services/alerts/push/post.ts'
import { startEndpoint, startServer } from '../../support/alerts.ts'
import { CHAT_KINDS, startChatService } from '../../support/chat-services.ts'
import { testScope } from '../../support/scope.ts'

const ALERT = { event: 'needs-you', title: '-周报 "A&B" 🐋', body: '3s · 等你', sessionId: 's' } as const
const sendTo = (webhook, alert: object = {}) =>
  post(webhook, () => requestFor(webhook, { ...ALERT, ...alert }), new AbortController().signal, [1, 1])
const send = async (kind, url, alert?) => (await sendTo({ kind, url }, alert))?.cause

function pushesTo(webhooks) {
  const degrade = vi.fn()
  return {
    degrade,
    ...createPushes({ ...testScope(), degrade, webhooks: () => webhooks, log() {}, onChange() {} }),
  }
}

test('ntfy gets the text as the body, and a title that is not ASCII in the form of RFC 2047', async () => {
  const { url, requests } = await startEndpoint()
  await send('ntfy', `${url.replace('//', '//me:p%40ss@')}/topic/`)
  await send('ntfy', `${url}/topic?auth=abc`, { title: 'Done: menu', event: 'done' })
  expect(requests).toMatchObject([
    {
      url: '/topic',
      body: ALERT.body,
      headers: {
        title: '=?UTF-8?B?LeWRqOaKpSAiQSZCIiDwn5CL?=',
        priority: 'high',
        authorization: `Basic ${btoa('me:p@ss')}`,
      },
    },
    { url: '/topic?auth=abc', headers: { title: 'Done: menu', tags: 'white_check_mark' } },
  ])
})

test.each(['a\r\nActions: view, x', '=?UTF-8?B?YQ==?='])(
  'the title %j stays the text of one header',
  async (title) => {
    const { url, requests } = await startEndpoint()
    await send('ntfy', `${url}/topic`, { title })
    expect(requests[0].headers.title).toBe(`=?UTF-8?B?${btoa(title)}?=`)
    expect(requests[0].headers.actions).toBeUndefined()
  },
)

test.each(['', '/', '/推送内容', '/Title/Body%20Text'])(
  'Bark is posted to its key, with %j after it as copied',
  async (rest) => {
    const { url, requests } = await startEndpoint()
    const key = 'a1B2'.repeat(6).slice(0, 22)
    await send('bark', `${url}/bark/${key}${rest}`)
    expect(requests[0].url).toBe(`/bark/${key}`)
    expect(JSON.parse(requests[0].body)).toEqual({
      title: ALERT.title,
      body: ALERT.body,
      group: 'dsh',
      level: 'timeSensitive',
    })
  },
)

test.each([
  [[503, 429], 3, undefined],
  [[500, 500, 500, 500], 3, 'HTTP 500'],
  [[403], 1, 'HTTP 403'],
  [[301], 1, 'HTTP 301'],
])('after the answers %j there were %i tries', async (statuses, tries, cause) => {
  const { url, requests } = await startEndpoint(...statuses)
  expect(await send('json', url)).toBe(cause)
  expect(requests.map(({ body }) => JSON.parse(body))).toEqual(Array(tries).fill(ALERT))
})

test.each([
  [
    'ntfy',
    'ntfy.sh/topic',
    'This address lacks https:// or http:// at its start, as in https://ntfy.sh/TOPIC',
  ],
  ['ntfy', 'file:///a/b', 'lacks https://'],
  ['ntfy', 'https://', "lacks a server's name"],
  ['ntfy', 'https://ntfy.sh/', 'lacks a topic'],
  ['ntfy', 'https://ntfy.sh//', 'lacks a topic'],
  ['bark', 'https://api.day.app', 'lacks its key'],
  ['slack', 'https://hooks.slack.com', 'lacks its key'],
  ['slack', 'https://hooks.slack.com/services/', 'lacks its key'],
  ['feishu', 'https://open.larksuite.com/open-apis/bot/v2/hook/', 'lacks its key'],
  ['serverchan', 'https://sctapi.ftqq.com/.send', 'lacks its key'],
  ['telegram', 'https://api.telegram.org/?chat_id=1', 'lacks its key'],
  ['wecom', 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=', 'lacks its key'],
  ['telegram', 'https://api.telegram.org/bot1:a/sendMessage', "lacks the chat's id"],
])('the %s address %s is told what it lacks', (kind, url, reason) => {
  expect(faultOf({ kind, url })?.en).toContain(reason)
})

test('work that is left red gets no check mark, and the json body stays as released', async () => {
  const { url, requests } = await startEndpoint()
  const red = { event: 'done', tone: 'bad', link: 'https://dsh.example/?session=s' }
  for (const kind of ['ntfy', 'json']) await send(kind, `${url}/topic`, red)
  expect(requests[0].headers).toMatchObject({ tags: 'warning', click: red.link })
  expect(JSON.parse(requests[1].body)).toEqual({ ...ALERT, event: 'done' })
})

test('the signatures are those that the services compute', async () => {
  const signed = (kind, secret) =>
    requestFor({ kind, url: 'https://example.com/a', secret }, ALERT, 1_700_000_000_000)
  expect(await signed('feishu', 'made-up').json()).toMatchObject({
    sign: '3lB3W13duvIkaWii+QpLB2pMGJnGoDG8kUDgLCyXVng=',
  })
  expect(new URL(signed('dingtalk', 'SECmade-up').url).searchParams.get('sign')).toBe(
    'm18esKUjwU8f0ybGKFnDJ3dWud0C/Nw/S1uGnFjTg6c=',
  )
})

test.each(CHAT_KINDS)('%s takes an alert of any length, with its link, and two in a row', async (kind) => {
  const { webhook, shown, statuses } = await startChatService(kind)
  const [pushes, link] = [pushesTo([webhook]), 'https://dsh.example/?session=s']
  const sending = ['等你', '汉🐋"'.repeat(20_000)].flatMap((body) =>
    pushes.send({ ...ALERT, title: '周报'.repeat(50), body, link }, {}),
  )
  expect(await Promise.all(sending)).toEqual([undefined, undefined])
  expect(statuses).toEqual([200, 200])
  for (const text of shown)
    expect([text.includes('周报'), text.includes(link), text.isWellFormed()]).toEqual([true, true, true])
})

test.each(CHAT_KINDS)('%s refuses a wrong key, and the reason does not quote it', async (kind) => {
  const { webhook } = await startChatService(kind)
  const failure = await sendTo({ ...webhook, url: webhook.url.replace('good-key', 'wrong-key') })
  expect(failure?.reason.en).toMatch(
    /^(?![^]*wrong-key)The service .*(?:Check|Copy) .*\((?:code|HTTP) \d+: .+\)$/,
  )
})

test.each([
  ['feishu', /signing secret.*code 19021: sign match fail/],
  ['dingtalk', /signing secret.*code 310000: sign not match/],
])(
  "case 49: a refusal of %s that comes with HTTP 200 is a failure, with the service's reason",
  async (kind, reason) => {
    const { webhook, statuses } = await startChatService(kind)
    expect((await sendTo({ ...webhook, secret: 'another' }))?.reason.en).toMatch(reason)
    expect(statuses).toEqual([200])
  },
)

test.each([
  ...['ntfy', 'bark', ...CHAT_KINDS].map((kind) => [kind, '<html>Sign in</html>', 'a web page']),
  ['bark', '{"code":400,"message":"no such device"}', 'code 400'],
  ['bark', '{"code":200,"message":"success"}', undefined],
  ['telegram', '{"ok":false}', 'not ok'],
  ['json', '<html>Thanks</html>', undefined],
])('%s answering %s with HTTP 200 has failed with %s', async (kind, reply, cause) => {
  const url = await startServer((_request, _body, response) => response.end(reply))
  expect(await send(kind, `${url}/key?chat_id=1`)).toBe(cause)
})

test.each(['feishu', 'wecom', 'slack'])('a title mentions no one on %s', async (kind) => {
  const { webhook, shown } = await startChatService(kind)
  await sendTo(webhook, { title: '<at user_id="all">x</at> <@all> <!channel>' })
  expect(shown[0]).not.toMatch(kind === 'slack' ? /</ : /<at|<@/)
})

test('a burst waits for its place within a limit', () => {
  const waitFor = createPacing()
  const waits = Array.from({ length: 21 }, () =>
    waitFor({ kind: 'dingtalk', url: 'https://example.com/a' }, 0),
  )
  expect(waits).toEqual([...Array(20).fill(0), 61_000])
})

test('a service that answers after 9 seconds, or never, gets the alert once', async () => {
  let count = 0
  const slow = await startServer((_request, _body, response) =>
    setTimeout(() => response.end(String(count++)), 9000),
  )
  const silent = await startEndpoint(0, 0, 0)
  expect(await Promise.all([send('json', slow), send('json', silent.url)])).toEqual([undefined, 'ETIMEDOUT'])
  expect([count, silent.requests.length]).toEqual([1, 1])
})

test('one topic gets one push however it is written, and a failure keeps to its row after a removal', async () => {
  const [good, bad] = [await startEndpoint(), await startEndpoint(404)]
  const webhooks = [`${good.url}/topic`, `${good.url}/topic/`, `${bad.url}/topic`].map((url) => ({
    kind: 'ntfy',
    url,
  }))
  const pushes = pushesTo(webhooks)
  await Promise.all(pushes.send(ALERT, {}))
  expect(good.requests).toHaveLength(1)
  webhooks.shift()
  pushes.applySettings()
  expect(pushes.degrade.mock.lastCall?.[1].en).toBe(
    'Phone push 2 (ntfy) failed. The service does not know this address. Copy it from there again. (HTTP 404)',
  )
  expect(pushes.failures().map(Boolean)).toEqual([false, true])
})
