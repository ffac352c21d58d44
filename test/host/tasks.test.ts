// A task that outlasts its first turn.

import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { call, gate, sharedWorld, shell } from '../support/world.ts'

const world = sharedWorld({ env: { DSH_PERMISSION_MODE: 'danger-full-access' } })

const list = (...statuses) =>
  call('todo_write', { todos: statuses.map((status, index) => ({ content: `Item ${index + 1}`, status })) })
const write = (file_path) => call('write', { file_path, content: 'new' })
const BEGUN = [list('completed', 'in_progress', 'pending'), write('first.txt')]

async function receiveAlerts() {
  const alerts: any[] = []
  const server = createServer(
    (request, response) => void json(request).then((body) => (alerts.push(body), response.end())),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  await world().set({
    notify: { webhooks: [{ kind: 'json', url: `http://127.0.0.1:${(server.address() as any).port}` }] },
  })
  onTestFinished(async () => {
    await world().set({ notify: { webhooks: [] } })
    server.close()
  })
  return alerts
}

async function expectOneTask(session, alerts, line) {
  await expect
    .poll(session.lens)
    .toMatchObject({ state: 'done', request: 'Fix it', result: { line, turn: 1 } })
  const own = () => alerts.filter((alert) => JSON.stringify(alert).includes(session.id))
  await expect
    .poll(own)
    .toMatchObject([{ title: expect.stringMatching(/^Ended/), body: expect.stringContaining(line) }])
  const { turns } = await world().get<any>(`/review?session=${session.id}`)
  expect(turns).toMatchObject([{ id: 1, count: 2, laterTurns: expect.arrayContaining([2]) }])
  const { body } = await world().request('/review/undo', 'POST', { session: session.id, turn: 2 })
  expect(body.restored).toHaveLength(2)
}

test("a job's report carries the task on, and its red test shows", async () => {
  const alerts = await receiveAlerts()
  const session = await world().session({
    'package.json': JSON.stringify({ scripts: { test: 'node wait.mjs' } }),
    'wait.mjs': `import fs from 'node:fs'; setInterval(() => fs.existsSync('../go') && process.exit(1), 50)`,
  })
  await session.prompt('Fix it', ...BEGUN, shell('npm test', { run_in_background: true }))
  expect(await session.lens()).toMatchObject({
    state: 'working',
    percent: expect.toSatisfy((percent) => percent >= 33),
    checks: 'unknown',
  })
  world().replies.push(write('second.txt'))
  session.write({ '../go': '' })
  await expectOneTask(session, alerts, '2 files changed · tests failed · 2 to-dos left')
})

test("a subagent's report carries the task on", async () => {
  const [alerts, session, held] = [await receiveAlerts(), await world().session(), gate()]
  world().repliesByBrief.set('Write it', [held.script])
  await session.prompt(
    'Fix it',
    ...BEGUN,
    call('subagent', { description: 'Help', prompt: 'Write it', run_in_background: true }),
  )
  expect(await session.lens()).toMatchObject({ state: 'working', doing: 'Waiting for subagents' })
  world().replies.push(write('second.txt'))
  held.open()
  await expectOneTask(session, alerts, '2 files changed · 2 to-dos left')
})

test('after a stop, "continue" keeps the list', async () => {
  const [session, held] = [await world().session(), gate()]
  await session.start('Fix it', list('completed', 'completed', 'in_progress', 'pending'), held.script)
  await held.reached
  await session.cancel()
  await expect.poll(session.lens).toMatchObject({ state: 'stopped' })
  world().replies.push(call('glob', { pattern: '*' }))
  await session.start('continue')
  await expect
    .poll(session.lens)
    .toMatchObject({ state: 'done', percent: 50, result: { line: '2 to-dos left' } })
})

test('a subagent that is stopped with its turn has not failed', async () => {
  const [session, held] = [await world().session(), gate()]
  world().repliesByBrief.set('Wait', [held.script])
  await session.start(
    'Go',
    call('subagent', { description: 'Help', prompt: 'Wait', run_in_background: false }),
    gate().script,
  )
  await held.reached
  await session.cancel()
  await expect.poll(session.lens).toMatchObject({ state: 'stopped' })
  expect(JSON.stringify(await session.lens())).not.toContain('failed')
  held.open()
})

test('a goal is a task of its own', async () => {
  const session = await world().session()
  await session.prompt('Draw a cat')
  const held = gate()
  world().replies.push(held.script)
  await session.command('/goal 修复登录')
  await held.reached
  expect(await session.lens()).toMatchObject({ request: '修复登录', state: 'working' })
  await session.cancel()
})

test('a task whose background subagent failed is not done, unless the agent goes on to do the work', async () => {
  for (const [replies, result] of [
    [[], { line: 'a subagent failed', tone: 'bad' }],
    [[write('own.txt')], { line: '1 file changed', tone: 'good' }],
  ] as const) {
    const [session, held] = [await world().session(), gate({ status: 400 })]
    world().repliesByBrief.set('Try it', [held.script])
    await session.prompt(
      'Go',
      call('subagent', { description: 'Help', prompt: 'Try it', run_in_background: true }),
    )
    world().replies.push(...replies)
    held.open()
    await expect.poll(session.lens).toMatchObject({ state: 'done', result })
  }
})

test('a job does not outlive dsh in the panel', async () => {
  const session = await world().session({ 'package.json': JSON.stringify({ scripts: { test: 'sleep 60' } }) })
  await session.prompt('Test it', shell('npm test', { run_in_background: true }))
  expect(await session.lens()).toMatchObject({ state: 'working' })
  await world().restart()
  await expect
    .poll(session.lens)
    .toMatchObject({ checks: 'unknown', result: { line: 'tests not confirmed' } })
})
