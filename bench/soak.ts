import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import { bareLosses, soak } from '../rig/soak/index.ts'
import { progress, row, UsageError, type Benchmark } from './results.ts'

const [KILLS, SWITCHES] = [50, 100]

export const fullSoak: Benchmark = async ([typed = '1']) => {
  const seed = Number(typed)
  if (!Number.isInteger(seed)) throw new UsageError('Usage: npm run bench -- soak [SEED]')
  await installDsh()
  const result = await soak({
    seed,
    kills: KILLS,
    switches: SWITCHES,
    install: installBundle,
    onStep: progress,
  })
  for (const mark of [...result.lost, ...result.repeated]) progress(`lost or repeated: ${mark}`)
  if (!result.hadDisk)
    progress('Not run, for want of the right to mount: the full disk and the read-only folder.')
  progress('the same kills without the bundle')
  const bare = await bareLosses({ seed, kills: KILLS })
  if (result.killedInFlight > bare || result.lost.length + result.repeated.length > 0) process.exitCode = 1
  return [
    row('records', 'Edits, notes and prompts', result.records),
    row('lost', 'Lost', result.lost.length, '0'),
    row('repeated', 'Delivered twice', result.repeated.length, '0'),
    row(
      'killedInFlight',
      `Prompts that a kill caught before dsh had logged them, in ${KILLS} kills`,
      result.killedInFlight,
      `≤ ${bare}`,
    ),
    row('bareKilledInFlight', 'The same on the bare host', bare),
    ...Object.entries(result.leaks).map(([kind, count]) => row(kind, `Leaked ${kind}`, count, '0')),
  ]
}
