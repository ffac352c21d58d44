import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { launchBrowser, newTab } from '../../rig/browser.ts'
import { startDesk } from '../../rig/desk.ts'
import { writeFiles } from '../../rig/files.ts'
import { installDsh } from '../../rig/hosts.ts'
import { installBundle } from '../../rig/install.ts'
import { run } from '../../rig/run.ts'
import type { Session } from '../../rig/session.ts'
import { signedFetch } from '../../rig/sign-in.ts'
import { waitFor } from '../../rig/wait.ts'
import { createWorld, type World } from '../../rig/world.ts'
import type { TrailView } from '../../src/features/trail/contract.ts'
import { percentile, progress, row, type Benchmark } from '../results.ts'
import type { Reading } from './monitor.ts'
import { fileName, plantTree, saveAtomically } from './tree.ts'

const FILES = 50_000
const BURST = 10_000
const SAVES = 60
const SETTLE_MS = 35_000
const IDLE_MS = 60_000
const PATIENT = { timeout: 300_000, interval: 25 }

const read = async (world: World, watch = false): Promise<Reading> =>
  (await signedFetch(`${world.dsh.url}/monitor${watch ? '?watch' : ''}`)).json() as Promise<Reading>

const briefView = (world: World, { id }: Session): Promise<TrailView> =>
  world.get(`/trail?brief=1&session=${id}`)

/** Binds a tree of `files` files in a host that has just started, and times it from the request on. */
async function bindTree(world: World, files: number) {
  const workspace = join(world.dir, `tree-${files}`)
  plantTree(workspace, files)
  // Writing the tree out to disk is the benchmark's work, and is over before anything is timed.
  await run('sync', [])
  await world.restart()
  const session = await world.session({}, { workspace })
  // dsh loads much on its first turn, and collects that garbage some seconds later. Neither is the trail's.
  await session.prompt('hello')
  await sleep(SETTLE_MS)
  const [before, start] = [await read(world, true), performance.now()]
  await world.request('/trail/bind', 'POST', { session: session.id })
  await waitFor('the watches', async () => (await briefView(world, session)).watching, PATIENT)
  const [watchMs, watching] = [performance.now() - start, await read(world, true)]
  await waitFor('the baselines', async () => (await briefView(world, session)).ready, {
    ...PATIENT,
    interval: 100,
  })
  const [readyMs, ready] = [performance.now() - start, await read(world)]
  return {
    session,
    watchMs,
    readyMs,
    watchMb: watching.rssMb - before.rssMb,
    readyMb: ready.rssMb - before.rssMb,
    stallMs: Math.max(watching.stallMs, ready.stallMs),
  }
}

/** The processor time and memory of the host's child processes, which here is the desktop helper. */
function helpersOf({ dsh: { pid } }: World): { cpuMs: number; privateMb: number } {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
  const sum = (file: string, pattern: RegExp): number =>
    children.reduce(
      (total, child) => total + Number(pattern.exec(readFileSync(`/proc/${child}/${file}`, 'utf8'))?.[1]),
      0,
    )
  return { cpuMs: sum('schedstat', /^(\d+)/) / 1e6, privateMb: sum('status', /RssAnon:\s+(\d+)/) / 1024 }
}

async function idleCpuPercent(world: World): Promise<number> {
  const used = async (): Promise<number> => (await read(world)).cpuMs + helpersOf(world).cpuMs
  await sleep(SETTLE_MS)
  const before = await used()
  await sleep(IDLE_MS)
  return (((await used()) - before) / IDLE_MS) * 100
}

/** From each save to the moment its name is in the chip, in a real browser. */
async function chipLatencies(world: World, session: Session): Promise<number[]> {
  const browser = await launchBrowser()
  try {
    const { page, edits } = await newTab(browser, world.dsh.url, { session: session.id })
    await edits.getByText('Watching your edits').waitFor()
    const latencies: number[] = []
    for (let save = 0; save < SAVES; save++) {
      const index = BURST * 2 + save * 97
      const name = `file-${index}.ts`
      const shown = page.waitForFunction(
        (text) => document.querySelector('.tandem-trail')?.textContent?.includes(text) && Date.now(),
        name,
      )
      await sleep(300)
      const savedAt = Date.now()
      saveAtomically(session.workspace, index, 1)
      latencies.push(Number(await (await shown).jsonValue()) - savedAt)
    }
    return latencies
  } finally {
    await browser.close()
  }
}

/** Writes a burst and counts the files that never show. With the host frozen, the system's event queue overflows. */
async function lostInBurst(world: World, session: Session, first: number, frozen: boolean): Promise<number> {
  if (frozen) process.kill(world.dsh.pid, 'SIGSTOP')
  for (let index = first; index < first + BURST; index++) saveAtomically(session.workspace, index, 1)
  if (frozen) process.kill(world.dsh.pid, 'SIGCONT')
  const written = Array.from({ length: BURST }, (_file, offset) =>
    join(session.workspace, fileName(first + offset)),
  )
  let lost = BURST
  const noneIsLost = async (): Promise<boolean> => {
    const waiting = new Set((await session.trail()).pending.map(({ path }) => path))
    return (lost = written.filter((path) => !waiting.has(path)).length) === 0
  }
  await waitFor('the burst', noneIsLost, { timeout: 60_000, interval: 1000 }).catch(() => {})
  return lost
}

/** Prompts in the worst moments: right after a save, right after a burst is recorded, and in the middle of one. */
async function bursts(world: World, session: Session) {
  await read(world, true)
  await session.prompt('after saves')
  const lost = await lostInBurst(world, session, 0, false)
  const told = (await session.prompt('after a burst')).notices.at(-1) ?? ''
  for (let index = BURST * 3; index < BURST * 4; index++) saveAtomically(session.workspace, index, 1)
  await session.prompt('during a burst')
  await sleep(15_000)
  await session.prompt('when it is over')
  const { stallMs, holdMs } = await read(world)
  return {
    stallMs,
    holdMs,
    lost,
    told: Number(/(\d+) changes at once/.exec(told)?.[1] ?? 0),
    lostFrozen: await lostInBurst(world, session, BURST, true),
  }
}

export const trail: Benchmark = async () => {
  await installDsh()
  const desk = await startDesk()
  const monitor = pathToFileURL(join(import.meta.dirname, 'monitor.ts')).href
  const world = await createWorld({
    env: desk.env,
    async prepare(home) {
      await installBundle(home)
      // No one is at this desktop, and its changes must not be dropped for that.
      const rows = [
        { id: 'tandem', config: { trail: { humanWindowSec: 86_400 } } },
        { insert: [{ id: 'monitor', name: monitor }] },
      ]
      writeFiles(home, { 'profiles/web/cordis.patch.yml': JSON.stringify(rows) })
    },
  })
  try {
    progress(`binding ${FILES / 10} files, then ${FILES}`)
    const small = await bindTree(world, FILES / 10)
    await small.session.command('/trail unbind')
    const unbound = await idleCpuPercent(world)
    const large = await bindTree(world, FILES)
    progress('idling')
    const idle = await idleCpuPercent(world)
    const peer = JSON.parse(
      await run(process.execPath, [join(import.meta.dirname, 'chokidar.ts'), large.session.workspace]),
    ) as { ms: number; mb: number }
    const helperMb = helpersOf(world).privateMb
    progress('saving, and watching the chip')
    const latencies = await chipLatencies(world, large.session)
    progress('writing bursts')
    const burst = await bursts(world, large.session)

    return [
      row('watchMs', 'Watching starts (ms)', large.watchMs),
      row('chokidarMs', 'chokidar starts (ms)', peer.ms),
      row('timeRatio', 'Time, as a share of chokidar’s', large.watchMs / peer.ms, '≤ 0.5'),
      row('watchMb', 'Memory then, helper included (MB)', large.watchMb + helperMb),
      row('chokidarMb', 'chokidar’s memory (MB)', peer.mb),
      row('memoryRatio', 'Memory, as a share of chokidar’s', (large.watchMb + helperMb) / peer.mb, '≤ 0.33'),
      row('readyMs', 'Baselines taken (ms)', large.readyMs),
      row('readyMb', 'Memory then, helper included (MB) ', large.readyMb + helperMb),
      row('bindStallMs', 'Longest stall of the event loop while binding (ms)', large.stallMs, '≤ 50'),
      row('burstStallMs', 'The same during bursts and prompts (ms)', burst.stallMs, '≤ 50'),
      row('chipP95Ms', 'Save to chip, 95th percentile (ms)', percentile(latencies, 0.95), '≤ 300'),
      row('idleCpuPercent', 'Idle CPU of host and helper (% of a core)', idle, '< 0.5'),
      row('unboundCpuPercent', 'The same with no session bound', unbound),
      row('burstLost', `Lost of ${BURST} burst writes`, burst.lost, '0'),
      row('burstTold', 'Of those, in one line of the next prompt', burst.told),
      row('overflowLost', 'Lost with the event queue overflowing', burst.lostFrozen, '0'),
      row('holdMs', 'Longest hold of a prompt (ms)', burst.holdMs, '≤ 500'),
      row('watchScale', 'Ten times the files: time to watch', large.watchMs / small.watchMs, '≤ 12'),
      row('readyScale', 'Ten times the files: time to baselines', large.readyMs / small.readyMs, '≤ 12'),
    ]
  } finally {
    await world.close()
    desk.close()
  }
}
