import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import { refusalFor } from '../../../src/core/http/guard.ts'
import { plainConfig } from '../../../src/host/environment.ts'
import { ownCallHeaders, signInProblem } from '../../../src/host/versions/web-server.ts'
import { serveWhenPossible } from '../../../src/host/web.ts'
import { admit, connectFake, fakeDsh, SHAPES } from '../../support/host-shapes.ts'
import { testScope } from '../../support/scope.ts'

const token = { value: 'secret', paths: ['/tandem/health'] }

function serving(shape, services = {}) {
  const dsh = fakeDsh(shape)
  Object.assign(dsh.services, services)
  const served = { dsh, url: '', status: (_headers: object, _url?: string): number => 0 }
  const createApp = (policy) => {
    served.status = (headers, url = '/tandem/settings') =>
      refusalFor({ url, headers: { host: 'localhost:3080', ...headers } }, policy, { token })?.status ?? 200
    return { path: '/tandem', upgradePath: '/tandem/push', handle: async () => {}, upgrade: async () => {} }
  }
  serveWhenPossible(dsh.ctx, testScope().scope, createApp, (url) => (served.url = url))
  return served
}

describe.each(SHAPES)('on the %s form', (shape) => {
  test('a command, a tool and a skill use only the fields that both forms take, and leave with the feature', async () => {
    const dsh = fakeDsh(shape)
    const { host, scope } = await connectFake(dsh)
    const both = { en: 'same', zh: 'same' }
    await host.addCommand({
      name: 'c',
      description: both,
      usage: 'u',
      run: (input, { id }) => ({ en: input + id, zh: input + id }),
    })
    await host.addTool({
      name: 't',
      description: 'd',
      parameters: z.object({ a: z.string() }),
      run: ({ a }) => a,
    })
    await host.addSkill({ name: 's', description: 'd', content: 'body' })

    const [[command], [tool], [skill]] = [
      dsh.registered.commands,
      dsh.registered.tools,
      dsh.registered.skills,
    ]
    expect(Object.keys(command)).toEqual(['name', 'description', 'input', 'handler'])
    expect(await command.handler({ agent: dsh.agent, rawInput: ' x ' })).toEqual({
      kind: 'success',
      text: 'xs1',
    })
    expect(Object.keys(tool)).toEqual(['name', 'description', 'parameters', 'output', 'execute'])
    expect(
      tool.output.render({}, await tool.execute({ a: 'b' }, { signal: new AbortController().signal })),
    ).toEqual([{ type: 'text', text: 'b' }])
    expect(skill).toEqual({ name: 's', description: 'd', content: 'body', source: 'runtime' })

    await scope.close()
    expect(Object.values(dsh.registered).flat()).toEqual([])
  })

  test('routes are registered and guarded', () => {
    const { dsh, url, status } = serving(shape)
    expect(dsh.registered.routes).toMatchObject([
      { kind: 'prefix', path: '/tandem' },
      { path: '/tandem/push' },
    ])
    expect(url).toBe(shape === '0.2' ? 'https://desk.example:3080' : 'http://127.0.0.1:3080')
    const signedIn = { cookie: 'signed' }
    for (const host of ['localhost:3080', '[::1]:3080', '127.0.0.2', 'desk.example:3080'])
      expect(status({ ...signedIn, host })).toBe(200)
    expect(status({ ...signedIn, host: 'evil.example' })).toBe(403)
    for (const origin of ['null', 'http://localhost:9999']) expect(status({ ...signedIn, origin })).toBe(403)
  })
})

test.each(['localhost.evil.example', '127.0.0.1.evil.example', 'desk.example.evil.example', ''])(
  'rc.8 does not trust the host "%s"',
  (host) => {
    expect(serving('rc.8').status({ host })).toBe(403)
  },
)

test('where dsh asks for a sign-in, so do we, and our token opens only its own routes', () => {
  const { status } = serving('0.2')
  const withToken = { authorization: 'Bearer secret' }
  expect(status({}, '/tandem/health')).toBe(401)
  expect(status({ authorization: 'Bearer wrong!' }, '/tandem/health')).toBe(401)
  expect(status(withToken, '/tandem/health?lang=zh')).toBe(200)
  for (const path of ['/tandem/settings', '/tandem/health/retry', '/tandem/health/../settings'])
    expect(status(withToken, path)).toBe(401)
  expect(status({ ...withToken, host: 'evil.example' }, '/tandem/health')).toBe(403)
})

test('where only `admit` is left, our routes stay closed, and our own calls to the pet pass', () => {
  const providers: any[] = []
  const { dsh, status } = serving('0.2', {
    connection: { admit, createPeer: () => 'peer' },
    'connection.authentication': { register: (provider) => providers.push(provider) },
  })
  expect(dsh.registered.routes).toMatchObject([{ auth: 'anonymous' }, { auth: 'anonymous' }])
  expect([{}, { cookie: 'of a guest' }, { cookie: 'signed' }].map((headers) => status(headers))).toEqual([
    401, 401, 200,
  ])
  expect(status({ authorization: 'Bearer secret' }, '/tandem/health')).toBe(200)
  expect(status({ cookie: 'signed', host: 'desk.example' })).toBe(200)
  const [{ authenticate }] = providers
  expect([
    authenticate({ url: '/dsh-pet-7340/config', headers: ownCallHeaders }),
    authenticate({ url: '/dsh-pet-7340/config', headers: { 'x-tandem-call': 'a guess' } }),
    authenticate({ url: '/api/session/list', headers: ownCallHeaders }),
  ]).toEqual(['peer', undefined, undefined])
})

test.each([
  ['has no check that we know', {}],
  ['answers in a new form', { admit: () => ({ granted: false }) }],
  ['throws', { admit: () => JSON.parse('{') }],
])('a host that %s lets in nothing but our token', (_case, connection) => {
  const { status } = serving('0.2', { connection })
  expect([status({}), status({ cookie: 'signed' })]).toEqual([403, 403])
  expect(status({ authorization: 'Bearer secret' }, '/tandem/health')).toBe(200)
  expect(status({ authorization: 'Bearer secret', host: 'evil.example' }, '/tandem/health')).toBe(403)
})

test('health says when the sign-in is of a form that we do not know', () => {
  expect(SHAPES.map((shape) => signInProblem(fakeDsh(shape).ctx))).toEqual([undefined, undefined])
  expect(signInProblem(serving('0.2', { connection: {} }).dsh.ctx)?.en).toContain('Upgrade Tandem')
})

test("a row's live values are unwrapped", () => {
  expect(plainConfig({ lens: { enabled: { get: () => false } }, trail: { dirs: ['a'] } })).toEqual({
    lens: { enabled: false },
    trail: { dirs: ['a'] },
  })
})
