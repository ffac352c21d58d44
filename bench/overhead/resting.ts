// What the bundle costs a dsh that does nothing.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { call, type World } from '../../rig/world.ts'
import { estimateTokens } from '../../src/core/text/format.ts'
import { progress, row } from '../results.ts'
import { inRounds, median, usageOf, type Part } from './measure.ts'

const [STARTS, IDLES] = [15, 3]
/** dsh has collected its start-up garbage by then. */
const REST_MS = 50_000
const IDLE_MS = 20_000

async function timeToAnswer(world: World): Promise<number> {
  let startedAt = 0
  await world.restart('SIGTERM', () => (startedAt = performance.now()))
  await world.dsh.call('session.list', {})
  return performance.now() - startedAt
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

export const size: Part = async (worlds) => {
  const [bare, bundled] = [await firstTurn(worlds.bare), await firstTurn(worlds.bundled)]
  const client = readFileSync(join(worlds.bundled.home, 'profiles/web/node_modules/dsh-tandem/lib/client.js'))
  return [
    row('extraRequests', 'Extra model requests', bundled.requests - bare.requests, '0'),
    row('addedTokens', 'Text added to each request (tokens)', bundled.tokens - bare.tokens, '≤ 600'),
    row('clientKb', 'Browser bundle, gzipped (kB)', gzipSync(client).length / 1000, '≤ 90', 1),
  ]
}

export const start: Part = async (worlds) => {
  progress(`${STARTS} starts of each`)
  const starts = await inRounds(worlds, STARTS, timeToAnswer)
  return [
    row(
      'startRatio',
      'Start to first answered request (×)',
      median(starts.map(({ bare, bundled }) => bundled / bare)),
      '≤ 1.10',
      3,
    ),
    row('bareStartMs', 'That of the bare host (ms)', median(starts.map(({ bare }) => bare))),
  ]
}

export const idle: Part = async ({ bare, bundled }) => {
  const idles: { mb: number; percent: number }[] = []
  for (let round = 1; round <= IDLES; round++) {
    progress(`idling, ${round} of ${IDLES}`)
    for (const world of [bare, bundled]) await world.restart()
    const [without, withIt] = await Promise.all([idleUsage(bare), idleUsage(bundled)])
    idles.push({ mb: withIt.mb - without.mb, percent: withIt.percent - without.percent })
  }
  return [
    row('idleMb', 'Resident memory when idle (+MB)', median(idles.map(({ mb }) => mb)), '≤ 25', 1),
    row('idleCpuPercent', 'Idle CPU (+% of a core)', median(idles.map(({ percent }) => percent)), '≤ 0.2', 3),
  ]
}
