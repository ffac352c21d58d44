import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { waitFor } from '../../rig/wait.ts'
import { writeFiles } from '../support/files.ts'
import { isOldHost } from '../support/hosts.ts'
import { gate, noticesIn, sharedWorld } from '../support/world.ts'

/** Another plugin. It holds a step after our hook has added to it and before dsh has logged it, or kills dsh while we wait. */
const STALLER = `
import { existsSync, writeFileSync } from 'node:fs'
const stalled = new URL('stalled.json', import.meta.url)
const says = (messages, word) => messages?.some((message) => message.content[0]?.text === word)
export function apply(ctx) {
  async function stall({ signal }, next) {
    const decision = await next()
    if (!says(decision.messages, 'stall') || existsSync(stalled)) return decision
    writeFileSync(stalled, JSON.stringify(decision.messages))
    await new Promise((resolve) => signal.addEventListener('abort', resolve))
    return decision
  }
  let stop
  ctx.on('agent/status', () => (stop?.(), (stop = ctx.on('agent/pre-step', stall, { prepend: true }))))

  let isArmed = false
  ctx.on('agent/pre-step', async ({ agent, messages }, next) => {
    isArmed ||= says(messages, 'arm')
    if (!isArmed || !says(messages, 'crash')) return next()
    await ctx.get('sessions').flush(agent.session)
    process.kill(process.pid, 'SIGKILL')
  })
}`

const shared = sharedWorld({
  prepare: (home) =>
    writeFiles(join(home, 'profiles/web'), {
      'staller.mjs': STALLER,
      'cordis.patch.yml': '- insert:\n    - id: staller\n      name: ./staller.mjs\n',
    }),
})

async function withEditWaiting(world = shared()) {
  const session = await world.session({ 'a.txt': 'old\n' })
  await session.prompt('hello')
  await session.command('/trail bind')
  await session.edit({ 'a.txt': 'new\n' })
  return { world, session }
}

const requestWith = (world, prompt: string, since: number) =>
  waitFor(prompt, () =>
    world.model.requests
      .slice(since)
      .find(({ messages }) => messages.some(({ content }) => content === prompt)),
  )

const ONCE = [expect.stringContaining('-old\n+new')]

test.each(['SIGTERM', 'SIGKILL'] as const)('a waiting edit survives %s and arrives once', async (signal) => {
  const { world, session } = await withEditWaiting()
  await world.restart(signal)
  expect((await session.prompt('continue')).notices).toEqual(ONCE)
  await world.restart(signal)
  expect((await session.prompt('again')).notices).toEqual(ONCE)
})

test('an edit made while dsh was stopped arrives too', async () => {
  const { world, session } = await withEditWaiting()
  await world.restart('SIGTERM', () => session.write({ 'a.txt': 'newer\n' }))
  await expect.poll(async () => (await session.trail()).ready).toBe(true)
  expect((await session.prompt('continue')).notices).toEqual([expect.stringContaining('-old\n+newer')])
})

test('a kill during the request does not repeat what was logged', async () => {
  const { world, session } = await withEditWaiting()
  const held = gate()
  await session.start('continue', held.script)
  await held.reached
  await world.restart('SIGKILL')
  expect((await session.prompt('again')).notices).toEqual(ONCE)
})

test.each(['a cancel', 'a kill'])('context survives %s between our hook and the log', async (how) => {
  const { world, session } = await withEditWaiting()
  const requests = world.model.requests.length
  rmSync(join(world.home, 'profiles/web/stalled.json'), { force: true })
  const turn = await session.start('stall')
  await expect.poll(() => session.read('../home/profiles/web/stalled.json')).toContain('+new')
  if (how === 'a kill') await world.restart('SIGKILL')
  else await session.cancel().then(() => turn.ended())
  expect(world.model.requests).toHaveLength(requests)

  session.write({ 'a.txt': 'new\nmore\n' })
  await expect.poll(async () => (await session.trail()).pending[0]?.diff).toContain('+more')
  // After a kill, the first prompt may still be queued.
  await session.start('continue')
  expect(noticesIn(await requestWith(world, 'continue', requests))).toEqual([
    expect.stringContaining('-old\n+new\n+more'),
  ])
})

test('a prompt survives a kill while its step waits for us, and arrives once with the edit', async () => {
  const { world, session } = await withEditWaiting()
  await session.prompt('arm')
  await session.edit({ 'a.txt': 'newer\n' })
  // The kill may come before dsh has answered.
  await session.start('crash').catch(() => {})
  await world.dsh.exited
  await world.restart()
  const before = world.model.requests.length
  await session.start('again')
  const told = (await requestWith(world, 'again', before)).messages.map(({ content }) => content)
  expect(told.filter((text) => /^(?:crash|again)$|\+newer/.test(text))).toEqual([
    expect.stringContaining('+newer'),
    'crash',
    'again',
  ])
})

test('field case 33: a notice has an id and only the host’s fields, and the history loads from disk', async () => {
  const { world, session } = await withEditWaiting()
  await session.prompt('continue')
  await world.restart()
  const ours = (await session.events()).filter(
    ({ type, data }) => type === 'user/message' && data.source.form === 'notice',
  )
  expect(ours.map(({ data }) => data)).toEqual([
    {
      id: expect.stringMatching(/^[\da-f-]{36}$/),
      role: 'user',
      content: [{ type: 'text', text: expect.stringContaining('+new') }],
      source: {
        ...(isOldHost() ? { kind: 'plugin', plugin: 'dsh-tandem' } : { kind: 'plugin:dsh-tandem' }),
        form: 'notice',
        summary: '1 change: a.txt',
      },
    },
  ])
})

test('of two hosts on one home, one watches, the other says so and takes over', async () => {
  const { world, session } = await withEditWaiting()
  // Newer hosts let no other open a session that they have in memory.
  await world.restart()
  const [first, second] = [world.dsh, await world.startHost()]
  world.dsh = second
  expect(await world.health('trail')).toEqual({
    state: 'degraded',
    reason: expect.stringContaining(`process ${first.pid}`),
  })
  // On a busy machine, a thread that is still starting can miss the prompt's wait.
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(1)
  expect((await session.prompt('continue')).notices).toEqual(ONCE)

  await first.stop('SIGKILL')
  await expect.poll(async () => (await world.health('trail')).reason ?? '').not.toContain('Another dsh')
  session.write({ 'a.txt': 'newer\n' })
  await expect.poll(async () => (await session.trail()).pending[0]?.diff).toContain('-new\n+newer')
})

test('a database that another program has locked costs no prompt, and the trail recovers by itself', async () => {
  const { world, session } = await withEditWaiting()
  const other = new DatabaseSync(join(world.home, 'tandem/tandem.db'))
  other.exec('PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE')
  expect(await session.prompt('continue')).toMatchObject({ outcome: 'completed', notices: [] })
  await expect.poll(() => session.command('/trail status')).toMatchObject({ kind: 'success' })
  other.close()
  await expect.poll(async () => (await session.trail()).pending).toHaveLength(1)
  expect((await session.prompt('again')).notices).toEqual(ONCE)
})
