// dsh with the bundle beside the bare one, on default settings.

import { installDsh } from '../../rig/hosts.ts'
import { installBundle } from '../../rig/install.ts'
import { createWorld } from '../../rig/world.ts'
import { UsageError, type Benchmark, type Row } from '../results.ts'
import type { Part } from './measure.ts'
import { reopen } from './reopen.ts'
import { idle, size, start } from './resting.ts'
import { page, turn } from './turns.ts'

/** In the order in which they run. `page` leaves sessions bound, so it is the last. */
const PARTS: Record<string, Part> = { size, start, idle, turn, reopen, page }

export const overhead: Benchmark = async (names) => {
  if (names.some((name) => !Object.hasOwn(PARTS, name)))
    throw new UsageError(`Usage: npm run bench -- overhead [${Object.keys(PARTS).join('] [')}]`)
  await installDsh()
  const worlds = { bare: await createWorld(), bundled: await createWorld({ prepare: installBundle }) }
  try {
    const rows: Row[] = []
    for (const [name, part] of Object.entries(PARTS))
      if (names.length === 0 || names.includes(name)) rows.push(...(await part(worlds)))
    return rows
  } finally {
    await Promise.all([worlds.bare.close(), worlds.bundled.close()])
  }
}
