// dsh with the bundle beside the bare one, on default settings.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import type { Script } from '../rig/model.ts'
import { childrenOf, readProc, threadsOf } from '../rig/processes.ts'
import { call, createWorld, type World } from '../rig/world.ts'
import { estimateTokens } from '../src/core/text.ts'
import { percentile, progress, row, type Benchmark } from './results.ts'

const [STARTS, TURNS, IDLES] = [15, 9, 3]
const CALLS = 200
/** dsh has collected its start-up garbage by then. */
const REST_MS = 50_000
const IDLE_MS = 20_000

type Pair<Value> = [bare: Value, bundled: Value]

const median = (values: number[]): number => percentile(values, 0.5)

/** Who goes first changes each round, so that a drift of the machine falls on both. */
async function alternating(
  worlds: Pair<World>,
  rounds: number,
  measure: (world: World) => Promise<number>,
): Promise<Pair<number>[]> {
  const pairs: Pair<number>[] = []
  for (let round = 0; round < rounds; round++) {
    const pair: Pair<number> = [0, 0]
    for (const side of round % 2 ? [1, 0] : [0, 1]) pair[side] = await measure(worlds[side]!)
    pairs.push(pair)
  }
  return pairs
}

async function timeToAnswer(world: World): Promise<number> {
  let startedAt = 0
  await world.restart('SIGTERM', () => (startedAt = performance.now()))
  await world.dsh.call('session.list', {})
  return performance.now() - startedAt
}

async function timeOfTurn(world: World): Promise<number> {
  const names = Array.from({ length: CALLS }, (_name, index) => `file-${index}.txt`)
  const session = await world.session(Object.fromEntries(names.map((name) => [name, `${name}\n`])))
  const end = Promise.withResolvers<number>()
  const last: Script = () => (end.resolve(performance.now()), { text: 'Done.' })
  const startedAt = performance.now()
  const turn = await session.start('go', ...names.map((name) => call('read', { file_path: name })), last)
  const ms = (await end.promise) - startedAt
  await turn.ended()
  world.model.requests.length = 0
  return ms
}

/** A process and all below it, by Linux's own accounts. */
function usageOf(pid: number): { mb: number; cpuMs: number } {
  const own = {
    mb: Number(/VmRSS:\s+(\d+)/.exec(readProc(`/proc/${pid}/status`))?.[1]) / 1024,
    cpuMs: threadsOf(pid).reduce(
      (sum, thread) => sum + Number(readProc(`${thread}/schedstat`).split(' ')[0]) / 1e6,
      0,
    ),
  }
  return childrenOf(pid)
    .map(usageOf)
    .reduce((sum, each) => ({ mb: sum.mb + each.mb, cpuMs: sum.cpuMs + each.cpuMs }), own)
}

async function idleUsage(world: World): Promise<{ mb: number; percent: number }> {
  await sleep(REST_MS)
  const before = usageOf(world.dsh.pid)
  await sleep(IDLE_MS)
  const { mb, cpuMs } = usageOf(world.dsh.pid)
  return { mb, percent: (100 * (cpuMs - before.cpuMs)) / IDLE_MS }
}

async function firstTurn(world: World): Promise<{ tokens: number; requests: number }> {
  const { requests } = await (
    await world.session({ 'a.txt': 'a' })
  ).prompt('go', call('read', { file_path: 'a.txt' }))
  await sleep(2000)
  return {
    tokens: estimateTokens(JSON.stringify([requests[0]?.messages, requests[0]?.tools])),
    requests: world.model.requests.length + world.model.sideRequests.length,
  }
}

export const overhead: Benchmark = async () => {
  await installDsh()
  const worlds: Pair<World> = [await createWorld(), await createWorld({ prepare: installBundle })]
  try {
    const [bare, bundled] = [await firstTurn(worlds[0]), await firstTurn(worlds[1])]
    progress(`${STARTS} starts of each`)
    const starts = await alternating(worlds, STARTS, timeToAnswer)

    const idles: { mb: number; percent: number }[] = []
    for (let round = 1; round <= IDLES; round++) {
      progress(`idling, ${round} of ${IDLES}`)
      for (const world of worlds) await world.restart()
      const [without, withIt] = await Promise.all([idleUsage(worlds[0]), idleUsage(worlds[1])])
      idles.push({ mb: withIt.mb - without.mb, percent: withIt.percent - without.percent })
    }

    progress(`${TURNS} turns of each, after one to warm up`)
    const turns = (await alternating(worlds, TURNS + 1, timeOfTurn)).slice(1)
    const client = readFileSync(join(worlds[1].home, 'profiles/web/node_modules/dsh-tandem/lib/client.js'))
    const ratioOf = (pairs: Pair<number>[]): number =>
      median(pairs.map(([without, withIt]) => withIt / without))
    return [
      row('startRatio', 'Start to first answered request (×)', ratioOf(starts), '≤ 1.10', 3),
      row('bareStartMs', 'That of the bare host (ms)', median(starts.map(([ms]) => ms))),
      row('idleMb', 'Resident memory when idle (+MB)', median(idles.map(({ mb }) => mb)), '≤ 25', 1),
      row('turnRatio', `A turn of ${CALLS} tool calls (×)`, ratioOf(turns), '≤ 1.05', 3),
      row('bareTurnMs', 'The same on the bare host (ms)', median(turns.map(([ms]) => ms))),
      row(
        'idleCpuPercent',
        'Idle CPU (+% of a core)',
        median(idles.map(({ percent }) => percent)),
        '≤ 0.2',
        3,
      ),
      row('extraRequests', 'Extra model requests', bundled.requests - bare.requests, '0'),
      row('addedTokens', 'Text added to each request (tokens)', bundled.tokens - bare.tokens, '≤ 600'),
      row('clientKb', 'Browser bundle, gzipped (kB)', gzipSync(client).length / 1000, '≤ 90', 1),
    ]
  } finally {
    await Promise.all(worlds.map((world) => world.close()))
  }
}
