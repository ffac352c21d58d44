import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startEndpoint } from '../support/alerts.ts'
import { openTab } from '../support/browser.ts'
import { needOldHost } from '../support/hosts.ts'
import { addProvider, selectModel } from '../support/providers.ts'
import { call, gate, sharedWorld, shell, withPlugin } from '../support/world.ts'

const world = sharedWorld({ prepare: withPlugin('neighbour') })
const SAME = { sandbox_permissions: 'workspace-write', justification: 'As always' }
const write = (name: string, more = SAME) => call('write', { file_path: name, content: 'one', ...more })
const agentsOf = (requests) => [...new Set(requests.map(({ headers }) => headers['user-agent']))]

test('field case 26: a call that asks for its own mode runs, and a wider one still needs approval', async (context) => {
  const session = await world().session()
  const edit = call('edit', { file_path: 'a.txt', old_string: 'one', new_string: 'two', ...SAME })
  const { results } = await session.prompt('go', write('a.txt'), edit, shell('echo ran >> b.txt', SAME))
  expect(results.join()).not.toMatch(/error|wider/i)
  expect([session.read('a.txt'), session.read('b.txt').trim()]).toEqual(['two', 'ran'])

  const { page } = await openTab(context, world().dsh.url, { session: session.id })
  const turn = await session.start(
    'go',
    write('c.txt', { ...SAME, sandbox_permissions: 'danger-full-access' }),
  )
  await page.getByRole('button', { name: /^Allow/ }).waitFor()
  await page.getByRole('button', { name: /^(?:Reject|Deny)/ }).click()
  expect((await turn.ended()).results.at(-1)).toMatch(/reject/)
  expect(existsSync(join(session.workspace, 'c.txt'))).toBe(false)
})

test('the sandbox, guards and later wrappers all still hold, and each hook hears of the call once', async () => {
  const session = await world().session()
  // The sandbox allows the temporary folder.
  const outside = join(homedir(), `tandem-${session.id}.txt`)
  await session.prompt('go', call('add_wrapper', {}), call('seen', {}))
  const { results } = await session.prompt(
    'go',
    write('a.txt'),
    call('seen', {}),
    write('unguarded.txt'),
    write('unwrapped.txt'),
    write(outside),
  )
  expect(results.slice(-4)).toEqual([
    'policy,wrapper,after,result',
    expect.stringContaining('The guard says no.'),
    expect.stringContaining('The wrapper says no.'),
    expect.stringMatching(/sandbox.*denied|denied.*sandbox/is),
  ])
  const made = ['a.txt', 'unguarded.txt', 'unwrapped.txt'].map((name) => join(session.workspace, name))
  expect([...made, outside].map(existsSync)).toEqual([true, false, false, false])
})

test('with relay off, dsh refuses such a call as before', async (context) => {
  needOldHost(context, 'Newer hosts have the fix themselves.')
  const session = await world().session()
  await world().set({ relay: { enabled: false } })
  expect((await session.prompt('go', write('a.txt'))).results[0]).toContain('not strictly wider')
  await world().set({ relay: { enabled: true } })
})

test('field case 27: each provider sees its own User-Agent, in calls that overlap, and nothing else does', async () => {
  const [one, two] = [
    await addProvider(world(), 'one', ['text']),
    await addProvider(world(), 'two', ['text']),
  ]
  const [main, first, second] = [await world().session(), await world().session(), await world().session()]
  await selectModel(world(), first, 'one')
  await selectModel(world(), second, 'two')
  await world().set({ relay: { userAgentByProvider: { one: 'my-client/1' } } })
  await Promise.all([first.prompt('go'), second.prompt('go')])
  expect(agentsOf([...one.requests, ...one.sideRequests])).toEqual(['my-client/1'])
  expect(agentsOf(two.requests)).toEqual([expect.stringMatching(/^deepseek-harness\//)])

  await world().set({ relay: { userAgent: 'all/2 (x; y)' } })
  const { url, requests } = await startEndpoint()
  const held = gate(call('post', { url }))
  const turn = await main.start('go', held.script)
  await held.reached
  await Promise.all([first.prompt('go'), second.prompt('go')])
  held.open()
  expect(agentsOf((await turn.ended()).requests)).toEqual(['all/2 (x; y)'])
  expect(agentsOf([one.requests[1], two.requests[1], ...requests])).toEqual([
    'my-client/1',
    'all/2 (x; y)',
    'neighbour/1',
  ])
  expect(await world().health('relay')).toEqual({ state: 'on' })

  await world().set({ relay: { enabled: false } })
  expect(agentsOf((await main.prompt('go')).requests)).toEqual(agentsOf(two.requests.slice(0, 1)))
})

test.each(['a\r\nX-Evil: 1', '客户端/1', 'a\0', 'x'.repeat(257)])(
  '%j is refused as a User-Agent',
  async (value) => {
    for (const [key, relay] of [
      ['userAgent', { userAgent: value }],
      ['userAgentByProvider', { userAgentByProvider: { one: value } }],
    ])
      expect(await world().request('/settings', 'PATCH', { relay })).toMatchObject({
        status: 400,
        body: { error: expect.stringContaining(`relay.${key as string}`) },
      })
  },
)

test('an override that stops taking effect shows as degraded, and the turn still works', async () => {
  // It is the last, since nothing puts fetch back.
  const own = world()
  await own.set({ relay: { enabled: true, userAgent: 'my-client/1', userAgentByProvider: {} } })
  const { outcome, requests } = await (await own.session()).prompt('go', call('swap_fetch', {}))
  expect(outcome).toBe('completed')
  expect(agentsOf(requests)).toEqual(['my-client/1', expect.stringMatching(/^deepseek-harness\//)])
  expect(await own.health('relay')).toMatchObject({
    state: 'degraded',
    reason: expect.stringContaining('User-Agent'),
  })
  await own.set({ relay: { userAgent: '' } })
  expect(await own.health('relay')).toEqual({ state: 'on' })
})
