import { expect, test } from 'vitest'
import { bareLosses, soak } from '../../rig/soak/index.ts'
import { needProgram } from '../support/programs.ts'
import { copyInstallation } from '../support/world.ts'

test(
  'a short soak loses nothing, repeats nothing and leaks nothing',
  { timeout: 900_000 },
  async (context) => {
    for (const program of ['xvfb', 'xdotool', 'openbox'] as const) needProgram(context, program)
    const kills = { seed: 7, kills: 4 }
    const result = await soak({ ...kills, switches: 8, install: copyInstallation })
    if (!result.hadDisk)
      console.warn('The full disk and the read-only folder need the right to mount, and were not run.')
    expect(result).toMatchObject({ lost: [], repeated: [], leaks: { handles: 0, threads: 0, processes: 0 } })
    expect(result.records).toBeGreaterThan(40)
    expect(result.killedInFlight).toBeLessThanOrEqual(await bareLosses(kills))
  },
)
