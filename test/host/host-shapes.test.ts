// The stand-ins of the unit tests, held against what the real host logs and offers.

import { expect, test } from 'vitest'
import { fakeDsh, playTurn } from '../support/host-shapes.ts'
import { isOldHost } from '../support/hosts.ts'
import { call, sharedWorld, withPlugin } from '../support/world.ts'

const world = sharedWorld({ prepare: withPlugin('neighbour') })
const standIn = () => fakeDsh(isOldHost() ? 'rc.8' : '0.2')

/** Each field's path and type. The names that tell one form from another keep their value. */
function fieldsOf(value: any, path: string[] = []): [string[], string][] {
  if (typeof value !== 'object' || value === null)
    return [[path, ['type', 'role', 'kind'].includes(path.at(-1)!) ? value : typeof value]]
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, [...path, Array.isArray(value) ? '[]' : key]),
  )
}

const fieldsIn = (events) => events.flatMap(({ type, data }) => fieldsOf(data, [type]).map(String))

test("every field of the stand-in's events is in the real log, and none of the real ones is unreadable", async () => {
  const session = await world().session({ a: 'A' }, { preset: 'code' })
  const code = `await tools.read({ file_path: 'a' })
    await tools.todo_write({ todos: [{ content: 'x', status: 'in_progress' }] })
    throw new Error('boom')`
  await session.prompt(
    'hi',
    { status: 429 },
    { reasoning: 'hm', text: 'ok', ...call('run_code', { description: 'look', code }) },
    { status: 400 },
  )
  const dsh = standIn()
  playTurn(dsh)
  const real = new Set(fieldsIn(await session.events()))
  expect(fieldsIn(dsh.log).filter((field) => !real.has(field))).toEqual([])
  expect(await world().get('/health')).toMatchObject({ problems: [] })
})

test("the real host has each of the stand-in's services and methods, and none that only the other form has", async () => {
  const methodsOf = ({ services }) =>
    fieldsOf(services).flatMap(([path, type]) => (type === 'function' ? [path] : []))
  const own = methodsOf(standIn())
  const others = methodsOf(fakeDsh(isOldHost() ? '0.2' : 'rc.8')).filter(
    (path) => !own.map(String).includes(String(path)) && path[0] !== 'typert',
  )
  const { results } = await (
    await world().session()
  ).prompt('go', call('type_of', { paths: [...own, ...others] }))
  expect(JSON.parse(results[0])).toEqual([...own.map(() => 'function'), ...others.map(() => 'undefined')])
})

test('an event that cannot be read is counted in health', async () => {
  for (const prompt of ['once', 'twice']) {
    world().repliesByBrief.set(prompt, [call('spoil_event', {})])
    await (await world().session()).start(prompt)
  }
  await expect
    .poll(() => world().get('/health'))
    .toMatchObject({
      problems: [expect.stringContaining('2 × tool/code-dispatch-start')],
    })
})
