import { readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { startNtfy } from '../rig/ntfy.ts'
import { waitFor } from '../rig/wait.ts'
import { createWorld, escalated, type World } from '../rig/world.ts'
import type { InboxView } from '../src/features/inbox/contract.ts'
import { percentile, progress, row, type Benchmark } from './results.ts'

const TAPS = 20
const SESSIONS = 300
const READS = 20

/** From the start of the phone's request until the model is asked for its next step, with the command's output. */
async function tapLatencies(world: World): Promise<number[]> {
  const [ntfy, session] = [await startNtfy(), await world.session()]
  const latencies: number[] = []
  try {
    await world.set({ inbox: { phoneUrl: `${ntfy.url}/bench`, phoneApprovals: true } })
    for (let tap = 0; tap < TAPS; tap++) {
      const next = Promise.withResolvers<number>()
      const turn = await session.start(
        'go',
        escalated(`echo tap-${tap}-`),
        () => (next.resolve(performance.now()), { text: 'Done.' }),
      )
      const push = await waitFor('the push', async () =>
        (await ntfy.read('bench')).find(({ message }) => message?.includes(`tap-${tap}-`)),
      )
      const tappedAt = performance.now()
      await ntfy.tap(push, 'Allow once')
      latencies.push((await next.promise) - tappedAt)
      await turn.ended()
    }
    await world.set({ inbox: { phoneApprovals: false } })
    return latencies
  } finally {
    await ntfy.close()
  }
}

async function readTimes(world: World): Promise<{ times: number[]; listed: number }> {
  const { workspace } = await world.session()
  const finished = async (): Promise<number> => (await world.get<InboxView>('/inbox')).finished.length
  for (let count = await finished(); count < SESSIONS; count++)
    await (await world.session({}, { workspace })).prompt('go')
  await waitFor('every result', async () => (await finished()) === SESSIONS)
  await world.restart()
  // With the logs out of reach, an inbox that read them would come up short.
  const logs = join(world.home, 'sessions')
  for (const name of readdirSync(logs)) renameSync(join(logs, name), join(world.dir, `moved ${name}`))

  const times: number[] = []
  let listed = 0
  for (let read = 0; read < READS; read++) {
    const startedAt = performance.now()
    listed = (await world.get<InboxView>('/inbox')).finished.filter(({ reply }) => reply === 'Done.').length
    times.push(performance.now() - startedAt)
  }
  return { times, listed }
}

export const inbox: Benchmark = async () => {
  await installDsh()
  const world = await createWorld({ prepare: installBundle })
  try {
    progress(`answering ${TAPS} approvals`)
    const taps = await tapLatencies(world)
    progress(`finishing ${SESSIONS} sessions`)
    const { times, listed } = await readTimes(world)
    return [
      row('tapMedianMs', "From a tap to the agent's next step, median (ms)", percentile(taps, 0.5)),
      row('tapMaxMs', 'The same, slowest (ms)', Math.max(...taps), '< 1000'),
      row('listed', 'Sessions listed after a restart, without their logs', listed, String(SESSIONS)),
      row('inboxMedianMs', 'Reading that inbox, median (ms)', percentile(times, 0.5)),
      row('inboxMaxMs', 'The same, slowest, the first included (ms)', Math.max(...times), '< 100'),
    ]
  } finally {
    await world.close()
  }
}
