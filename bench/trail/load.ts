// The trail under what a working day throws at it: a busy log, a backlog, and a huge tree beside a small one.

import { spawn } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { installDsh } from '../../rig/hosts.ts'
import { installBundle } from '../../rig/install.ts'
import { readProc } from '../../rig/processes.ts'
import type { Session } from '../../rig/session.ts'
import { waitFor } from '../../rig/wait.ts'
import { call, createWorld, type World } from '../../rig/world.ts'
import type { TrailView } from '../../src/features/trail/contract.ts'
import { median, usageOf } from '../overhead/measure.ts'
import { progress, row, UsageError, type Benchmark, type Row } from '../results.ts'
import { bound, PATIENT, viewOf } from './bound.ts'
import { plantTree } from './tree.ts'

const LOG_MS = 35_000
const [TURNS, CALLS] = [15, 60]
const LOGGER =
  "setInterval(() => require('fs').appendFileSync('dev.log', `${Date.now()} GET /api/items 200\\n`), 20)"

/** From a prompt until the model's last request of that turn, and the notices that this carried. */
async function timedTurn(session: Session, calls = 0): Promise<{ ms: number; notices: string[] }> {
  const [startedAt, end] = [performance.now(), Promise.withResolvers<number>()]
  const reads = Array.from({ length: calls }, (_call, index) =>
    call('read', { file_path: 'plan.md', limit: index + 1 }),
  )
  const { notices } = await session.prompt(
    'go',
    ...reads,
    () => (end.resolve(performance.now()), { text: 'Done.' }),
  )
  return { ms: (await end.promise) - startedAt, notices }
}

async function log(world: World): Promise<Row[]> {
  const first = await bound(world, {
    'plan.md': 'one\n',
    'dev.log': 'GET /api/items 200 in 12 ms from somewhere\n'.repeat(36_000),
  })
  const { workspace } = first
  const startLogger = () => spawn(process.execPath, ['-e', LOGGER], { cwd: workspace, stdio: 'ignore' })
  const writtenMb = (): number =>
    Number(/^wchar: (\d+)/m.exec(readProc(`/proc/${world.dsh.pid}/io`))?.[1]) / 1e6
  await timedTurn(first, CALLS)
  // dsh collects its start-up garbage about now.
  await sleep(LOG_MS)

  const [cpuBefore, writtenBefore] = [usageOf(world.dsh.pid).cpuMs, writtenMb()]
  const logger = startLogger()
  await sleep(LOG_MS)
  const [cpuMs, written] = [usageOf(world.dsh.pid).cpuMs - cpuBefore, writtenMb() - writtenBefore]
  first.write({ 'plan.md': 'mine\n' })
  const { notices } = await timedTurn(first)
  logger.kill()

  const ratios: number[] = []
  for (let round = 0; round < TURNS; round++) {
    const times = new Map<boolean, number>()
    for (const isLogging of [round % 2 === 0, round % 2 === 1]) {
      const [session, busy] = [await bound(world, {}, { workspace }), isLogging && startLogger()]
      await sleep(500)
      times.set(isLogging, (await timedTurn(session, CALLS)).ms)
      if (busy) busy.kill()
      await session.command('/trail unbind')
    }
    ratios.push((times.get(true) ?? NaN) / (times.get(false) ?? NaN))
  }
  await first.command('/trail unbind')
  return [
    row('logTurnRatio', 'A turn beside a busy log, over a quiet one', median(ratios), '≤ 1.1'),
    row('logCpuPercent', 'CPU of dsh with that log (% of a core)', (cpuMs / LOG_MS) * 100, '< 5'),
    row('logWrittenMb', 'Written in 35 s (MB)', written, '< 10'),
    row('logEditArrived', 'An edit beside it arrives', Number(notices.join().includes('+mine')), '1'),
  ]
}

/** All sessions prompt together, as soon as `files` changes wait for each. */
async function deliver(world: World, files: number, count: number): Promise<{ told: number; ms: number }> {
  const first = await bound(world)
  const sessions = [first]
  while (sessions.length < count) sessions.push(await bound(world, {}, { workspace: first.workspace }))
  for (const session of sessions) await session.prompt('hello')
  plantTree(join(first.workspace, 'data'), files)
  const sizeIn = ({ bursts, pending, more }: TrailView): number =>
    bursts
      .flatMap(({ counts }) => Object.values(counts))
      .reduce((sum, each) => sum + each, pending.length + more)
  await waitFor('the changes', async () => sizeIn(await viewOf(world, first)) === files, PATIENT)
  const turns = await Promise.all(sessions.map((session) => timedTurn(session)))
  const requests = world.model.requests
    .slice(-count)
    .map(({ messages }) => messages.map(({ content }) => content).join('\n'))
  const toldIn = (text: string): number =>
    [...text.matchAll(/^(?:(\d+) (?:changes at once|files changed)|created )/gm)].reduce(
      (sum, [, size = 1]) => sum + Number(size),
      0,
    )
  for (const session of sessions) await session.command('/trail unbind')
  return {
    told: requests.filter((text) => toldIn(text) === files).length,
    ms: Math.max(...turns.map(({ ms }) => ms)),
  }
}

async function backlog(world: World): Promise<Row[]> {
  const [small, large, shared] = [
    await deliver(world, 4000, 1),
    await deliver(world, 40_000, 1),
    await deliver(world, 2000, 8),
  ]
  return [
    row('backlogTold', '40,000 waiting changes go with the first prompt', large.told, '1'),
    row('backlogMs', 'From that prompt to the model (ms)', large.ms),
    row('smallBacklogMs', 'The same with 4,000 (ms)', small.ms),
    row('sessionsTold', 'Of 8 sessions with 2,000 each, told at once', shared.told, '8'),
  ]
}

async function beside(world: World): Promise<Row[]> {
  const workspace = join(world.dir, 'huge')
  plantTree(workspace, 200_000)
  const huge = await bound(world, {}, { workspace })
  const sizeMb = (): number =>
    ['', '-wal'].reduce(
      (sum, suffix) => sum + statSync(join(world.home, `tandem/trail.db${suffix}`)).size / 1e6,
      0,
    )
  const small = await world.session({ 'a.txt': 'a\n' })
  const startedAt = performance.now()
  await small.command('/trail bind')
  const [ms, isStillReady, fullMb] = [
    performance.now() - startedAt,
    (await viewOf(world, huge)).ready,
    sizeMb(),
  ]
  await huge.command('/trail unbind')
  await waitFor('the room', () => sizeMb() < fullMb / 10, { ...PATIENT, timeout: 60_000 }).catch(() => {})
  return [
    row('bindBesideMs', 'Binding one file beside 200,000 (ms)', ms, '< 1000'),
    row('hugeUndisturbed', 'The large tree stays ready', Number(isStillReady), '1'),
    row('databaseMb', 'The database with both (MB)', fullMb),
    row('databaseAfterMb', 'After the large one is unbound (MB)', sizeMb()),
  ]
}

const PARTS: Record<string, (world: World) => Promise<Row[]>> = { log, backlog, beside }

export const load: Benchmark = async (names) => {
  if (names.some((name) => !Object.hasOwn(PARTS, name)))
    throw new UsageError(`Usage: npm run bench -- load [${Object.keys(PARTS).join('] [')}]`)
  await installDsh()
  const world = await createWorld({ prepare: installBundle })
  try {
    const rows: Row[] = []
    for (const [name, part] of Object.entries(PARTS).filter(
      ([each]) => names.length === 0 || names.includes(each),
    )) {
      progress(name)
      rows.push(...(await part(world)))
    }
    return rows
  } finally {
    await world.close()
  }
}
