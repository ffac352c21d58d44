import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startDesk } from '../../rig/desk.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { tandem } from '../support/cli.ts'
import { tempDir, writeFiles } from '../support/files.ts'
import { isOldHost } from '../support/hosts.ts'
import { askPet, bridged } from '../support/pet.ts'
import { png } from '../support/pictures.ts'
import { needProgram } from '../support/programs.ts'
import { addProvider, selectModel } from '../support/providers.ts'
import { call, gate, ownWorld, sharedWorld, withPlugin } from '../support/world.ts'

const world = sharedWorld({ prepare: withPlugin('newer-pet') })

const extrasOf =
  (host) =>
  async (path, method = 'GET', body?, headers = {}) => {
    const response = await signedFetch(`${host().dsh.url}/dsh-pet-extras${path}`, {
      method,
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    })
    return { status: response.status, ...((await response.json()) as any) }
  }
const extras = extrasOf(world)

test("dsh-pet-extras' curl examples work as printed, behind the guard", async () => {
  expect(await (await signedFetch(`${world().dsh.url}/dsh-pet-extras/sight-share`)).text()).toBe(
    '{"ok":true,"enabled":true,"minGapSec":60}',
  )
  expect(await extras('/ping')).toMatchObject({ ok: true, plugin: 'dsh-pet-extras', home: world().home })
  const { config, defaults } = await extras('/config')
  expect(config).toEqual(defaults)
  expect(defaults).toMatchObject({
    targetSessionId: '',
    screenshotEnabled: false,
    confineToScreen: true,
    confineManaged: false,
    screenshotKeep: 60,
    lookRulesMaxChars: 1200,
  })

  const written = await extras('/config', 'PUT', {
    screenshotEnabled: true,
    sightShareMinGap: 120,
    sightingKeep: 1,
  })
  expect(written.config).toEqual({ ...config, screenshotEnabled: true, sightShareMinGap: 120 })
  expect(await world().get('/settings')).toMatchObject({
    settings: { screen: { enabled: true, intervalSec: 120 } },
  })
  expect(await extras('/sight-share', 'POST', { minGapSec: 1 })).toMatchObject({ minGapSec: 5 })
  expect(await extras('/config', 'POST', { screenshotEnabled: 'no' })).toMatchObject({
    status: 400,
    ok: false,
    error: expect.stringContaining('screenshotEnabled'),
  })
  for (const headers of [{ origin: 'http://other.example' }, { 'content-type': 'text/plain' }])
    expect(await extras('/config', 'PUT', { screenshotEnabled: false }, headers)).toMatchObject({
      status: 403,
    })
  expect((await extras('/config', 'PUT', config)).config).toEqual(config)
})

test('/agent retargets, delivers, and gives its reasons', async () => {
  const [session, held] = [await world().session(), gate()]
  const say = (more = {}) => extras('/agent', 'POST', { text: 'hello', ...more })
  expect(await say()).toMatchObject({ status: 200, ok: false, reason: 'disabled' })
  await extras('/config', 'PUT', { agentBridgeEnabled: true })
  expect((await say()).reason).toBe('no-agent')
  await extras('/config', 'PUT', { targetSessionId: 'session-gone' })
  expect([(await say()).reason, await extras('/agent')]).toMatchObject([
    'target-missing',
    { configured: true, targetFound: false, host: null },
  ])
  expect((await extras('/agent', 'POST', { sessionId: 'nothing' })).status).toBe(400)

  expect(await extras('/agent', 'PUT', { sessionId: session.id })).toMatchObject({
    enabled: true,
    targetSessionId: session.id,
    host: {
      id: session.id,
      status: 'idle',
      seq: expect.any(Number),
      cwd: session.workspace,
      queued: 0,
      model: isOldHost() ? 'deepseek-v4-flash' : 'deepseek-flash',
    },
    candidates: [{ id: session.id, title: '' }],
  })
  world().replies.push({ text: 'Hi.' }, { status: 401 }, held.script)
  expect(await say()).toEqual({ status: 200, ok: true, text: 'Hi.', sessionId: session.id })
  expect((await say()).reason).toBe('turn-failed')
  expect(await say({ async: true })).toEqual({ status: 200, ok: true, queued: true, mode: 'async' })
  await held.reached
  await world().set({ bridge: { waitSec: 1 } })
  expect((await say()).reason).toBe('busy-timeout')
  held.open()
})

test('/confine pushes at once, and only then', async () => {
  expect(await extras('/confine')).toMatchObject({ want: true, live: false })
  expect(await extras('/confine', 'PUT', { value: true })).toMatchObject({
    want: true,
    push: { ok: true, changed: true },
  })
  expect([(await extras('/confine')).live, (await extras('/config')).config.confineManaged]).toEqual([
    true,
    true,
  ])
  expect((await askPet(world(), '/log')).log.filter((entry) => entry.config)).toHaveLength(1)
  expect((await extras('/confine', 'PUT', {})).status).toBe(400)
})

test('screenshots, sights, ratings and learning map onto the archive', async (context) => {
  needProgram(context, 'openbox')
  const desk = await startDesk({ windowManager: true })
  onTestFinished(desk.close)
  const own = await ownWorld({ env: desk.env })
  const [ask, eye] = [extrasOf(() => own), await addProvider(own, 'eye')]
  await selectModel(own, await bridged(own), 'eye')
  expect([(await ask('/screenshot', 'POST')).reason, (await ask('/learn', 'POST')).reason]).toEqual([
    'disabled',
    'disabled',
  ])
  await ask('/config', 'PUT', { screenshotEnabled: true, sightShareMinGap: 3600, lookLearnEnabled: true })
  const shot = await ask('/screenshot', 'POST')
  expect([shot, existsSync(shot.file), eye.sideRequests]).toMatchObject([
    { ok: true, width: 800, height: 600, intervalSec: 3600 },
    true,
    [],
  ])
  expect((await ask('/screenshot')).recent).toMatchObject([{ path: shot.file, bytes: shot.bytes }])

  const look = () => own.request('/screen/look', 'POST', {})
  for (let count = 0; count < 3; count++) await look()
  expect(await ask('/sights?limit=2')).toMatchObject({
    total: 3,
    items: [{ analysis: 'Account 2' }, { analysis: 'Account 3' }],
    learned: null,
  })
  await look()
  expect(await ask('/rate', 'POST', { index: 0, rate: 'good' })).toEqual({
    status: 200,
    ok: true,
    index: 0,
    rate: 'good',
  })
  expect(await ask('/rate', 'POST', { index: 2, rate: 'good' })).toMatchObject({
    status: 400,
    reason: 'bad-index',
  })
  expect((await ask('/sights')).items.map(({ rate }) => rate)).toEqual([
    undefined,
    'good',
    undefined,
    undefined,
  ])
  expect(await ask('/learn', 'POST')).toMatchObject({ ok: true, chars: 9, rules: 'Account 5', samples: 1 })
  expect(await ask('/learn')).toMatchObject({ enabled: true, rules: 'Account 5', maxChars: 1200 })
  expect([(await ask('/sights', 'DELETE')).cleared, (await ask('/sights')).total]).toEqual([true, 0])
})

test('/aiwatch is /trail, and /mydsh-media serves ranges of media only', async () => {
  const session = await world().session({ '100% 演示.mp4': '0123456789', 'a.txt': 'text' })
  expect((await session.command('/aiwatch bind'))?.text).toContain('Bound.')
  expect(await session.command('/aiwatch status')).toEqual(await session.command('/trail status'))
  const get = (name, headers = {}) =>
    signedFetch(`${world().dsh.url}/mydsh-media/${encodeURIComponent(join(session.workspace, name))}`, {
      headers,
    })
  const part = await get('100% 演示.mp4', { range: 'bytes=2-4' })
  expect([part.status, await part.text()]).toEqual([206, '234'])
  expect([
    (await get('a.txt')).status,
    (await get('100% 演示.mp4', { origin: 'http://other.example' })).status,
  ]).toEqual([404, 403])
})

test("mydsh's variables and a profile's header apply in its order, under Tandem's own settings", async () => {
  const [pinned, other] = [tempDir(), tempDir()]
  writeFiles(pinned, { 'a.png': await png() })
  const env = {
    DSH_UA_ALIAS: 'cursor',
    DSH_APP_PRODUCT: 'mine',
    MYDSH_VISION_MODEL: 'two/m',
    MYDSH_VISION_ROOTS: pinned,
    MYDSH_VISION_EXTRA_ROOTS: [other, '~/x'].join(delimiter),
  }
  const own = await ownWorld({ env })
  const [one, two] = [await addProvider(own, 'one'), await addProvider(own, 'two')]
  await own.dsh.call('settings.update', {
    ns: 'llm-pi-ai',
    patch: { providers: { one: { headers: { 'User-Agent': 'relay/1' } } } },
  })
  const [main, relayed] = [await own.session({ 'b.png': await png() }), await own.session()]
  await selectModel(own, relayed, 'one')
  async function agents() {
    for (const session of [main, relayed]) await session.prompt('go')
    return [own.model, one].map(({ requests }) => requests.at(-1)?.headers['user-agent'])
  }
  expect(await agents()).toEqual([
    expect.stringMatching(`^cursor/${own.dsh.host.version} \\(\\+https:`),
    'relay/1',
  ])
  await own.set({ relay: { userAgent: 'all/1' } })
  expect(await agents()).toEqual(['all/1', 'relay/1'])
  await own.set({ relay: { userAgentByProvider: { one: 'own/1' } }, vision: { roots: [] } })
  expect(await agents()).toEqual(['all/1', 'own/1'])

  const { results } = await main.prompt(
    'look',
    ...[join(pinned, 'a.png'), 'b.png'].map((path) => call('vision_describe', { path })),
  )
  expect([results, two.sideRequests.length]).toEqual([
    [expect.stringContaining('(two/m)'), expect.stringContaining('is outside')],
    1,
  ])
  expect(await own.get('/settings')).toMatchObject({
    settings: { vision: { extraRoots: [other, join(own.dir, 'x')] } },
  })
})

test('a variable that is not valid is ignored, and health names it', async () => {
  const own = await ownWorld({ env: { DSH_APP_PRODUCT: '客户端', MYDSH_VISION_MODEL: 'bare' } })
  expect((await (await own.session()).prompt('go')).requests[0].headers['user-agent']).toMatch(
    /^deepseek-harness/,
  )
  expect(await own.get('/health')).toMatchObject({
    problems: [expect.stringContaining('MYDSH_VISION_MODEL is ignored')],
    features: { relay: { state: 'degraded', reason: expect.stringContaining('DSH_APP_PRODUCT') } },
  })
})

test('an original plugin keeps its names, dsh starts, and doctor says so', async () => {
  const own = await ownWorld({ prepare: withPlugin('old-plugins') })
  for (const path of ['/dsh-pet-extras/ping', '/mydsh-media/a.mp4'])
    expect(await (await signedFetch(own.dsh.url + path)).json()).toEqual({ original: true })
  expect((await (await own.session()).command('/aiwatch'))?.text).toBe('original')
  const { out } = await tandem(own.home, ['doctor'])
  for (const name of ['/dsh-pet-extras', '/mydsh-media', '/aiwatch'])
    expect(out).toContain(`${name} is held by its original plugin`)
})
