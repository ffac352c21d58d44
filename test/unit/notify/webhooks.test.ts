import { expect, test } from 'vitest'
import { isWebhook, post } from '../../../src/services/alerts/webhooks.ts'
import { startEndpoint } from '../../support/alerts.ts'

const ALERT = { event: 'needs-you', title: '-周报 "A&B" 🐋', body: '3s · 等你', sessionId: 's' } as const
const send = (kind, url, alert: object = {}) =>
  post({ kind, url }, { ...ALERT, ...alert }, new AbortController().signal, [1, 1])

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

test('an address needs its scheme, and its topic or key', () => {
  const urls = ['ntfy.sh/topic', 'https://ntfy.sh/', 'file:///a/b', 'https://', 'https://ntfy.sh/topic']
  expect(urls.map((url) => isWebhook({ kind: 'ntfy', url }))).toEqual([false, false, false, false, true])
})
