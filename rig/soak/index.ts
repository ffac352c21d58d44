// Faults one after another, with every feature on. It needs Linux.

import { join } from 'node:path'
import { startDesk } from '../desk.ts'
import { startProvider } from '../provider.ts'
import { seededRandom } from '../random.ts'
import { createWorld, type WorldOptions } from '../world.ts'
import { mountDisk, type Disk } from './disk.ts'
import * as faults from './faults.ts'
import { personAt, type Audit } from './person.ts'
import { killedUndos } from './undo.ts'

export interface SoakOptions {
  seed: number
  kills: number
  switches: number
  install: NonNullable<WorldOptions['prepare']>
  onStep?: (step: string) => void
}

export interface SoakResult extends Audit {
  leaks: faults.Leaks
  /** False without the right to mount a file system. */
  hadDisk: boolean
}

export async function soak({ seed, kills, switches, install, onStep }: SoakOptions): Promise<SoakResult> {
  const desk = await startDesk({ windowManager: true })
  let disk: Disk | undefined
  const world = await createWorld({
    env: desk.env,
    async prepare(home) {
      await install(home)
      disk = mountDisk(join(home, 'tandem'))
    },
  })
  const eye = await startProvider(world, 'eye')
  try {
    const session = await world.session({ 'work.txt': 'start\n' })
    await world.set({
      trail: { humanWindowSec: 86_400, maxTokens: 15_000 },
      relay: { userAgent: 'soak/1' },
      persona: { text: 'Be brief.' },
      bridge: { enabled: true, session: session.id },
      screen: { enabled: true, intervalSec: 5, awayAfterMin: 1440 },
    })
    await session.command('/trail bind')
    const person = personAt(world, session)
    const stage = { world, session, person, eye, random: seededRandom(seed) }

    async function endure<Result>(name: string, fault: () => Promise<Result>): Promise<Result> {
      onStep?.(name)
      const result = await fault()
      await faults.recovers(stage)
      return result
    }

    await endure(`${kills} kills`, async () => {
      for (const planned of faults.planKills(seed, kills)) await faults.kill(stage, planned)
    })
    const mounted = disk
    if (mounted) await endure('a full disk', () => faults.fullDisk(stage, mounted))
    if (mounted) await endure('a read-only folder', () => faults.readOnlyFolder(stage, mounted))
    await endure('kills during an undo and a redo', () => killedUndos(stage))
    await endure('two hosts', () => faults.twoHosts(stage))
    await endure('a failing model', () => faults.failingModel(stage))
    await endure('deletions', () => faults.deletions(stage))
    const leaks = await endure(`${switches} switches of each feature`, () =>
      faults.switching(stage, switches),
    )
    // Before the fault that rightly costs the stored records.
    await faults.recovers(stage)
    const audit = await person.audit()
    await endure('corruption', () => faults.corruption(stage))
    return { ...audit, leaks, hadDisk: mounted !== undefined }
  } finally {
    eye.close()
    disk?.close()
    await world.close()
    desk.close()
  }
}

/** How many accepted prompts the same kills cost a dsh without the bundle. */
export async function bareLosses({ seed, kills }: Pick<SoakOptions, 'seed' | 'kills'>): Promise<number> {
  const world = await createWorld()
  try {
    const person = personAt(world, await world.session({ 'work.txt': '' }))
    // A session is not stored before its first turn, so a kill could take it away whole.
    await person.converse().then(person.untilIdle)
    for (const planned of faults.planKills(seed, kills)) await faults.kill({ world, person }, planned)
    await person.converse().then(person.untilIdle)
    return (await person.audit()).killedInFlight
  } finally {
    await world.close()
  }
}
