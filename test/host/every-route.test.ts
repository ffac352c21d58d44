import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { signedFetch } from '../../rig/sign-in.ts'
import { PROJECT_ROOT } from '../../scripts/bundle.ts'
import { sharedWorld } from '../support/world.ts'

const world = sharedWorld()
const JSON_TYPE = { 'content-type': 'application/json' }

/** Read from the source, so that a new route cannot be forgotten. */
function allRoutes() {
  const dir = join(PROJECT_ROOT, 'src')
  return readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => {
      const feature = /^features.(\w+)/.exec(file)?.[1]
      let base = feature ? `/tandem/${feature}` : '/dsh-pet-extras'
      const found = readFileSync(join(dir, file), 'utf8').matchAll(
        /router\.mount\(scope, '(\w+)'|routes\.(?:(get|post|patch|delete)\(|on\(WRITES, )'([^'*]+)'/g,
      )
      return [...found].flatMap(([, mounted, method = 'put', path]) => {
        if (mounted) base = `/tandem/${mounted}`
        return mounted
          ? []
          : { method: method.toUpperCase(), path: base + path.replace(/:id\??/, '1').replace(/\/$/, '') }
      })
    })
}

async function send(path, method, headers, body?) {
  const response = await signedFetch(world().dsh.url + path, { method, headers, body, duplex: 'half' })
  return { path, status: response.status, error: ((await response.json()) as any).error }
}

const refusal = (path, status, cause) => ({ path, status, error: expect.stringMatching(cause) })

test('every route refuses a foreign origin, and every write a form, an oversized body and malformed JSON', async () => {
  await world().set({ bridge: { enabled: true }, screen: { enabled: true } })
  const routes = [...allRoutes(), { method: 'GET', path: '/mydsh-media/a.mp4' }]
  expect(routes.length).toBeGreaterThan(60)
  const large = new Blob([`"${'x'.repeat(1024 * 1024)}"`])
  for (const { method, path } of routes) {
    expect(await send(path, method, { ...JSON_TYPE, origin: 'http://other.example' })).toEqual(
      refusal(path, 403, /Origin/),
    )
    if (method === 'GET') continue
    expect(await send(path, method, { 'content-type': 'text/plain' }, '{}')).toEqual(
      refusal(path, 403, /Content-Type/),
    )
    // The upload has limits of its own, and its own tests.
    if (path === '/tandem/vision/pasted') continue
    for (const body of [large, large.stream()])
      expect(await send(path, method, JSON_TYPE, body)).toEqual(refusal(path, 403, /1 MB/))
    expect(await send(path, method, JSON_TYPE, '{"a":')).toEqual(refusal(path, 400, /not valid JSON/))
  }
})

test('JSON of the wrong shape and odd queries fail no feature', async () => {
  const odd = ["'; DROP TABLE notes; --", '\0', '\ud800', '../..', '__proto__', 'x'.repeat(3000)]
  const bodies = [
    null,
    [],
    7,
    ...odd.map((text) =>
      Object.fromEntries(
        ['session', 'text', 'entry', 'from', 'to', 'id', 'sessionId'].map((key) => [key, text]),
      ),
    ),
  ]
  for (const { method, path } of allRoutes()) {
    const queries = odd.map(
      (text) =>
        `?${new URLSearchParams(['session', 'path', 'q', 'tab', 'limit'].map((key) => [key, text.slice(0, 1500)]))}`,
    )
    const replies = await Promise.all(
      method === 'GET'
        ? queries.map((query) => send(path + query, method, {}))
        : bodies.map((body) => send(path, method, JSON_TYPE, JSON.stringify(body))),
    )
    expect(replies.filter(({ status }) => status === 500)).toEqual([])
  }
  expect(JSON.stringify(await world().get('/health'))).not.toContain('"failed"')
})
