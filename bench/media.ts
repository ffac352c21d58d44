import { randomBytes } from 'node:crypto'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { signedFetch } from '../rig/sign-in.ts'
import { createWorld } from '../rig/world.ts'
import { progress, row, type Benchmark } from './results.ts'

const MB = 2 ** 20
const FILE_MB = 1024
/** dsh has collected its start-up garbage by then, which would otherwise hide what is added. */
const REST_MS = 45_000
const STALL_MS = 5000

/** How far a process's resident memory rises during `work`, by Linux's own high-water mark. */
async function peakAdded(pid: number, work: () => Promise<void>): Promise<number> {
  const read = (field: string): number =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024
  writeFileSync(`/proc/${pid}/clear_refs`, '5')
  const before = read('VmRSS')
  await work()
  return read('VmHWM') - before
}

async function download(address: string, stallMs: number): Promise<void> {
  const { body } = await signedFetch(address)
  await sleep(stallMs)
  let bytes = 0
  for await (const chunk of body ?? []) bytes += chunk.length
  if (bytes !== FILE_MB * MB) throw new Error(`Only ${bytes} bytes arrived.`)
}

export const media: Benchmark = async () => {
  await installDsh()
  const world = await createWorld({ prepare: installBundle })
  try {
    progress(`writing ${FILE_MB} MB`)
    const [file, block] = [join(world.dir, 'large.mp4'), randomBytes(MB)]
    for (let count = 0; count < FILE_MB; count++) appendFileSync(file, block)
    await sleep(REST_MS)
    const address = `${world.dsh.url}/tandem/media?${new URLSearchParams({ path: file })}`
    const startedAt = performance.now()
    let seconds = NaN
    const addedMb = await peakAdded(world.dsh.pid, async () => {
      await download(address, 0)
      seconds = (performance.now() - startedAt) / 1000
      await download(address, STALL_MS)
    })
    return [
      row('addedMb', 'Most memory added while serving 1 GB (MB)', addedMb, '< 50'),
      row('seconds', 'Time to serve it (s)', seconds),
    ]
  } finally {
    await world.close()
  }
}
