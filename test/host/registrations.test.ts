import { expect, test } from 'vitest'
import { call, sharedWorld } from '../support/world.ts'

const world = sharedWorld({ bundle: 'probe' })
const toolNames = (request) => request.tools.map((tool) => tool.function.name)

test('a tool is offered, checks its arguments and can refuse without failing its feature', async () => {
  const session = await world().session()
  const { requests, results } = await session.prompt(
    'go',
    call('probe_echo', { word: 'ab', times: 2 }),
    call('probe_echo', { word: 5 }),
    call('probe_echo', { word: 'ab', times: -1 }),
  )
  expect(requests[0].tools?.find((tool) => tool.function.name === 'probe_echo')?.function.parameters).toEqual(
    {
      type: 'object',
      properties: { word: { type: 'string', description: 'What to repeat' }, times: { type: 'number' } },
      required: ['word'],
    },
  )
  expect(results).toEqual([
    `abab in ${session.id}`,
    expect.stringMatching(/Invalid arguments[^]*word/),
    expect.stringContaining('times is negative'),
  ])
  expect(await world().health('probe')).toEqual({ state: 'on' })
})

test('a skill is in the catalogue and loads', async () => {
  const { requests, results } = await (
    await world().session()
  ).prompt('go', call('skill', { name: 'probe-skill' }))
  expect(JSON.stringify(requests[0].messages)).toContain('A skill of the probe.')
  expect(results[0]).toContain('The probe says hello.')
})

test('tool, command, skill and route come and go with the switch', async () => {
  await world().set({ probe: { enabled: false } })
  const session = await world().session()
  const [request] = (await session.prompt('go')).requests
  expect(toolNames(request)).not.toContain('probe_echo')
  expect(JSON.stringify(request.messages)).not.toContain('probe-skill')
  expect(await session.command('/probe hi')).toBeUndefined()
  expect(await world().request('/probe')).toEqual({
    status: 503,
    body: { ok: false, error: 'probe is switched off.', code: 'off' },
  })

  await world().set({ probe: { enabled: true } })
  expect(await session.command('/probe hi')).toEqual({ kind: 'success', text: 'hi' })
  expect(toolNames((await session.prompt('go')).requests[0])).toContain('probe_echo')
})

test('commands answer in the language of the last page', async () => {
  const session = await world().session()
  await world().request('/page', 'POST', { language: 'zh' })
  expect((await session.command('/trail status'))?.text).toContain('尚未绑定')
  await world().request('/page', 'POST', { language: 'en' })
  expect((await session.command('/trail'))?.text).toContain('not bound')
})

test("dsh's signal handlers and globals are left alone", async () => {
  expect(await world().get('/probe/process')).toMatchObject({
    listeners: [1, 1, 0],
    globals: [Request.name, Response.name],
  })
})

test('a stored session is resumed with its tools and without a request', async () => {
  const session = await world().session()
  await session.prompt('hello')
  await world().restart()
  const requests = world().model.requests.length
  expect((await world().request(`/probe/resume?session=${session.id}`, 'POST', {})).body.session).toEqual({
    id: session.id,
    workspace: session.workspace,
    folder: session.workspace,
  })
  expect(world().model.requests).toHaveLength(requests)
  expect(toolNames((await session.prompt('again')).requests[0])).toContain('read')
  expect(await world().request('/probe/resume?session=gone', 'POST', {})).toMatchObject({ status: 404 })
})
