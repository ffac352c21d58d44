// Each fault throws if dsh or the bundle does not come through it.

import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Health } from '../../src/core/http/contract.ts'
import { removeDir } from '../files.ts'
import type { ModelReply } from '../model.ts'
import { childrenOf, openFilesOf, processesFrom, threadsOf } from '../processes.ts'
import type { Provider } from '../provider.ts'
import { seededRandom } from '../random.ts'
import type { Session } from '../session.ts'
import { waitFor } from '../wait.ts'
import { call, type World } from '../world.ts'
import type { Disk } from './disk.ts'
import type { Person } from './person.ts'

const KILL_WITHIN_MS = 1200

export interface Stage {
  world: World
  session: Session
  person: Person
  eye: Provider
  random: () => number
}

const healthOf = (world: World): Promise<Health> => world.get<Health>('/health')
const look = (world: World): Promise<unknown> => world.request('/screen/look', 'POST', {}).catch(() => {})
const never = (): Promise<ModelReply> => new Promise(() => {})

export async function recovers({ world, session, person }: Stage): Promise<void> {
  await waitFor('every feature to run', async () =>
    Object.values((await healthOf(world)).features).every(({ state }) => state !== 'failed'),
  )
  await waitFor('the trail to be ready', async () => (await session.trail()).ready)
  await person.converse()
  await person.untilIdle()
}

export interface PlannedKill {
  /** From the moment that dsh has accepted the prompt. */
  delayMs: number
  withLook: boolean
  thenConverses: boolean
}

/** Drawn beforehand, so that a bare host gets the very same. The delay is squared, so that many fall into a turn's first moments. */
export function planKills(seed: number, count: number): PlannedKill[] {
  const random = seededRandom(seed)
  return Array.from({ length: count }, () => ({
    delayMs: random() ** 2 * KILL_WITHIN_MS,
    withLook: random() < 0.3,
    thenConverses: random() < 0.5,
  }))
}

export async function kill(
  { world, person }: Pick<Stage, 'world' | 'person'>,
  { delayMs, withLook, thenConverses }: PlannedKill,
): Promise<void> {
  world.replies.splice(
    0,
    Infinity,
    call('read', { file_path: 'work.txt' }),
    call('read', { file_path: 'missing.txt' }),
  )
  await person.work()
  const accepted = person.promptInFlight()
  const busy = Promise.all([person.work(), withLook && look(world)])
  await accepted
  await sleep(delayMs)
  await world.restart('SIGKILL', () => busy)
  if (thenConverses) await person.converse().then(person.untilIdle)
}

export async function fullDisk({ world, person }: Stage, disk: Disk): Promise<void> {
  // A database's log is reused once it has been moved in, and would then need no new space.
  await world.restart()
  disk.fill()
  for (let round = 0; round < 3; round++)
    await Promise.all([person.converse().then(person.untilIdle), look(world)])
  // Failed writes have given some room back.
  disk.fill()
  assert.equal((await world.request('/settings', 'PATCH', { lens: { size: 'large' } })).status, 500)
  disk.free()
}

export async function readOnlyFolder({ world, person }: Stage, disk: Disk): Promise<void> {
  await world.restart('SIGTERM', () => disk.setWritable(false))
  await person.converse().then(person.untilIdle)
  assert.match((await healthOf(world)).problems.join(), /Nothing is being saved/)
  await world.restart('SIGTERM', () => disk.setWritable(true))
}

export async function twoHosts({ world, session, person, random }: Stage): Promise<void> {
  const [first, second] = [world.dsh, await world.startHost()]
  world.dsh = second
  await waitFor('the second host to stand back', async () =>
    (await world.health('screen'))?.reason?.includes('Another dsh'),
  )
  await person.work()
  for (const path of ['/bridge/chat', '/trail/flush']) {
    const body = path === '/bridge/chat' ? { text: 'hello' } : { session: session.id }
    assert.match(JSON.stringify((await world.request(path, 'POST', body)).body), /has this session open/)
  }
  await waitFor('the edit to be found', async () => (await session.trail()).pending.length > 0)
  // The hotkey passes over the sessions that are bound in another host.
  assert.match(JSON.stringify((await world.request('/trail/flush', 'POST', {})).body), /"nothing"/)
  world.dsh = first
  await person.converse().then(person.untilIdle)
  await second.stop(random() < 0.5 ? 'SIGKILL' : 'SIGTERM')
}

export async function failingModel({ world, session, person, eye }: Stage): Promise<void> {
  for (const reply of [
    { status: 401 },
    { status: 500 },
    { text: 'Half', isBrokenOff: true },
    { text: 'Half', cutShort: true },
  ]) {
    eye.answers.splice(0, Infinity, reply)
    await Promise.all([person.converse(reply).then(person.untilIdle), look(world)])
  }
  eye.answers.splice(0, Infinity, never)
  const looking = look(world)
  await person.converse(never)
  await Promise.all([session.cancel().then(person.untilIdle), sleep(1500)])
  await world.set({ screen: { paused: true } })
  await looking
  await world.set({ screen: { paused: false } })
}

export interface Leaks {
  handles: number
  threads: number
  processes: number
}

/** What is left over with all features off, against the same before. */
export async function switching({ world }: Stage, times: number): Promise<Leaks> {
  const names = Object.keys((await healthOf(world)).features)
  async function cycle(count: number): Promise<Leaks> {
    for (const name of names)
      for (let each = 0; each < 2 * count; each++) await world.set({ [name]: { enabled: each % 2 === 1 } })
    const setAll = (enabled: boolean): Promise<void> =>
      world.set(Object.fromEntries(names.map((name) => [name, { enabled }])))
    await setAll(false)
    // Idle connections close by themselves, and so, after 15 seconds, do the image library's idle threads.
    await sleep(17_000)
    const { pid } = world.dsh
    const held = {
      handles: openFilesOf(pid),
      threads: threadsOf(pid).length,
      processes: processesFrom(world.home).length + childrenOf(pid).length,
    }
    await setAll(true)
    return held
  }
  const [before, after] = [await cycle(1), await cycle(times)]
  assert.doesNotMatch(world.dsh.output(), /MaxListeners/)
  return {
    handles: Math.max(0, after.handles - before.handles),
    threads: Math.max(0, after.threads - before.threads),
    processes: after.processes,
  }
}

export async function deletions({ world, session, person }: Stage): Promise<void> {
  const doomed = await world.session({ 'a.txt': 'a' })
  await doomed.command('/trail bind')
  await doomed.prompt('go')
  await world.set({ bridge: { session: doomed.id } })
  removeDir(doomed.workspace)
  await person.converse().then(person.untilIdle)
  const sessions = join(world.home, 'sessions')
  await world.restart('SIGTERM', () => {
    for (const path of readdirSync(sessions, { recursive: true, encoding: 'utf8' }))
      if (path.endsWith(doomed.id)) removeDir(join(sessions, path))
  })
  assert.equal((await world.request('/bridge/chat', 'POST', { text: 'hello' })).status, 404)
  assert.equal((await world.request('/trail/flush', 'POST', { session: doomed.id })).status < 500, true)
  await world.set({ bridge: { session: session.id } })
}

export async function corruption({ world, session, person, random }: Stage): Promise<void> {
  const dataDir = join(world.home, 'tandem')
  const settings = join(dataDir, 'settings.json')
  const [sound, noise] = [
    readFileSync(settings),
    Buffer.from(Array.from({ length: 8192 }, () => random() * 256)),
  ]
  writeFileSync(settings, noise)
  await waitFor('the settings to be reported', async () => (await healthOf(world)).problems.length > 0)
  assert.notEqual((await world.health('screen'))?.state, 'off')
  await world.restart('SIGTERM', () => {
    for (const name of ['tandem.db', 'trail.db', 'review/review.db'])
      writeFileSync(join(dataDir, name), noise, { flag: 'r+' })
  })
  await person.converse().then(person.untilIdle)
  await session.command('/trail bind')
  for (const file of ['tandem.db', 'trail.db'])
    await waitFor(`${file} to be set aside`, () =>
      readdirSync(dataDir).some((name) => name.startsWith(`${file}.damaged-`)),
    )
  assert.deepEqual(readFileSync(settings), noise)
  writeFileSync(settings, sound)
}
