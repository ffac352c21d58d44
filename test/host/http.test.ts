import { once } from 'node:events'
import { readFileSync, statSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import manifest from '../../package.json' with { type: 'json' }
import { signInHeaders } from '../../rig/sign-in.ts'
import { needNewHost } from '../support/hosts.ts'
import { sharedWorld } from '../support/world.ts'

const world = sharedWorld({ args: ['--trusted-host', 'desk.example'] })
const JSON_TYPE = { 'content-type': 'application/json' }
const OVERSIZED = JSON.stringify({ trail: { ignore: ['x'.repeat(1024 * 1024)] } })

/** `fetch` would not let us set Host. */
async function raw(path: string, headers = {}, method = 'GET', body?: string | Buffer) {
  const outgoing = request(world().dsh.url + path, {
    method,
    headers: { ...signInHeaders(world().dsh.url), ...headers },
  })
  outgoing.end(body)
  const [response] = await once(outgoing, 'response')
  return { status: response.statusCode, body: await json(response) }
}

const openSocket = (options = {}) =>
  new WebSocket(`${world().dsh.url.replace('http', 'ws')}/tandem/push`, {
    headers: signInHeaders(world().dsh.url),
    ...options,
  })

const bearer = () =>
  `Bearer ${JSON.parse(readFileSync(join(world().home, `tandem/hosts/${world().dsh.pid}.json`), 'utf8')).token}`

const refusal = (status: number, cause: string) => ({
  status,
  body: { ok: false, error: expect.stringContaining(cause) },
})

test('health names the version and every feature', async () => {
  expect(await world().get('/health')).toMatchObject({
    ok: true,
    version: manifest.version,
    features: { trail: { state: 'on' }, lens: { state: 'on' } },
    problems: [],
  })
})

test.each(['/health', '/settings', '/trail?session=x', '/lens?session=x', '/unknown'])(
  '%s is behind the guard',
  async (route) => {
    expect(await raw(`/tandem${route}`, { host: 'evil.example' })).toEqual(refusal(403, 'Host'))
    expect(await raw(`/tandem${route}`, { origin: 'http://evil.example' })).toEqual(refusal(403, 'Origin'))
    expect(await raw(`/tandem${route}`, { 'sec-fetch-site': 'cross-site' })).toEqual(
      refusal(403, 'Cross-site'),
    )
  },
)

test("the page's own origin and dsh's trusted hosts pass", async () => {
  expect((await raw('/tandem/health', { origin: world().dsh.url })).status).toBe(200)
  // A cookie holds for one name only, so the token stands in for it.
  const fromDesk = { host: 'desk.example:8080', origin: 'http://desk.example:8080', authorization: bearer() }
  expect((await raw('/tandem/health', fromDesk)).status).toBe(200)
})

test("without dsh's sign-in, every route and the socket are closed, but for the token's own", async (context) => {
  needNewHost(context, 'rc.8 has no sign-in.')
  for (const path of ['/tandem/health', '/tandem/settings', '/dsh-pet-extras/ping', '/mydsh-media/a.png'])
    expect(await raw(path, { cookie: '' })).toEqual(refusal(401, 'Sign in'))
  const withToken = { cookie: '', authorization: bearer() }
  expect((await raw('/tandem/health', withToken)).status).toBe(200)
  expect((await raw('/tandem/settings', withToken)).status).toBe(401)
  expect((await once(openSocket({ headers: {} }), 'error'))[0].message).toContain('401')
})

test('a write needs JSON of at most 1 MB', async () => {
  const patch = (headers, body) => raw('/tandem/settings', headers, 'PATCH', body)
  expect(await patch({ 'content-type': 'text/plain' }, '{}')).toEqual(refusal(403, 'application/json'))
  expect(await patch(JSON_TYPE, OVERSIZED)).toEqual(refusal(403, '1 MB'))
  expect(await patch({ ...JSON_TYPE, 'transfer-encoding': 'chunked' }, OVERSIZED)).toEqual(
    refusal(403, '1 MB'),
  )
  for (const body of ['{"lens":', '', Buffer.from([0x22, 0xff, 0x22])]) {
    expect(await patch(JSON_TYPE, body)).toEqual(refusal(400, 'not valid JSON'))
  }
  expect((await patch({ 'content-type': 'application/json; charset=utf-8' }, '\uFEFF{}')).status).toBe(200)
})

test('wrong routes and missing parameters name the cause', async () => {
  expect(await raw('/tandem')).toEqual(refusal(404, 'no route'))
  expect(await raw('/tandem/nothing')).toEqual(refusal(404, 'GET /tandem/nothing'))
  expect(await raw('/tandem/health', JSON_TYPE, 'DELETE')).toEqual(refusal(404, 'DELETE'))
  expect(await raw('/tandem/%E0%A4%A')).toEqual(refusal(404, 'no route'))
  expect(await raw('/tandem/lens')).toEqual(refusal(400, 'session'))
  expect(await raw('/tandem/trail?lang=zh')).toEqual(refusal(400, '缺少'))
  for (const id of ['unknown', '../../etc', "'; DROP TABLE state; --", '\0']) {
    expect(await world().get(`/lens?session=${encodeURIComponent(id)}`)).toMatchObject({
      ok: true,
      state: 'ready',
    })
    expect(await world().get(`/trail?session=${encodeURIComponent(id)}`)).toMatchObject({
      ok: true,
      pending: [],
    })
  }
})

test('the push socket announces changes, refuses other origins and survives garbage', async () => {
  const [error] = await once(openSocket({ origin: 'http://evil.example' }), 'error')
  expect(error.message).toContain('403')

  const socket = openSocket()
  await once(socket, 'open')
  const message = once(socket, 'message')
  await world().set({ lens: { keepDoneMs: 1234 } })
  expect(JSON.parse(String((await message)[0])).topics).toContain('settings')

  socket.send('x'.repeat(5000))
  await once(socket, 'close')
  expect((await world().get('/health')).ok).toBe(true)
})

test('a push carries the state that its page follows', async () => {
  const session = await world().session()
  const socket = openSocket()
  await once(socket, 'open')
  const topic = `lens/${session.id}`
  let state
  socket.on('message', (data: Buffer) => (state = JSON.parse(String(data)).states?.[topic] ?? state))
  socket.send(JSON.stringify({ follow: [topic], language: 'zh' }))
  await world().set({ lens: { keepDoneMs: 60_000 } })
  await session.prompt('go')
  await expect.poll(() => state).toMatchObject({ state: 'done', doing: '全部完成' })

  socket.send('{"follow": ["../settings"]}')
  expect((await once(socket, 'close'))[0]).toBe(1008)
})

test('the host announces itself in a private file, and removes it at a clean stop', async () => {
  const { url, pid } = world().dsh
  const file = join(world().home, `tandem/hosts/${pid}.json`)
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({
    url,
    pid,
    instance: expect.stringMatching(`^${pid}-`),
    token: expect.stringMatching(/^.{40,}$/),
  })
  const modes = [file, join(world().home, 'tandem'), join(world().home, 'tandem/tandem.db')].map(
    (path) => statSync(path).mode & 0o077,
  )
  expect(process.platform === 'win32' ? [0, 0, 0] : modes).toEqual([0, 0, 0])
  await world().dsh.stop()
  expect(() => statSync(file)).toThrow('ENOENT')
})
