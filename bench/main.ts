import { afternoon } from './afternoon/index.ts'
import { authorship } from './authorship.ts'
import { documents } from './documents.ts'
import { gate } from './gate.ts'
import { inbox } from './inbox.ts'
import { lens } from './lens.ts'
import { lessons } from './lessons/index.ts'
import { look } from './look.ts'
import { media } from './media.ts'
import { overhead } from './overhead/index.ts'
import { progressOnRuns } from './progress.ts'
import { redaction } from './redaction.ts'
import { UsageError, type Benchmark } from './results.ts'
import { review } from './review.ts'
import { fullSoak } from './soak.ts'
import { trail } from './trail/index.ts'
import { load } from './trail/load.ts'

const BENCHMARKS: Record<string, Benchmark> = {
  trail,
  load,
  documents,
  review,
  inbox,
  afternoon,
  authorship,
  redaction,
  lens,
  lessons,
  progress: progressOnRuns,
  media,
  gate,
  look,
  overhead,
  soak: fullSoak,
}

const [name = '', ...args] = process.argv.slice(2).filter((arg) => arg !== '--')
const benchmark = Object.hasOwn(BENCHMARKS, name) ? BENCHMARKS[name] : undefined

try {
  if (!benchmark) throw new UsageError(`Usage: npm run bench -- ${Object.keys(BENCHMARKS).join(' | ')}`)
  const rows = await benchmark(args)
  console.table(Object.fromEntries(rows.map(({ label, value, target = '' }) => [label, { value, target }])))
  console.log(JSON.stringify(Object.fromEntries(rows.map(({ key, value }) => [key, value]))))
} catch (error) {
  if (!(error instanceof UsageError)) throw error
  console.error(error.message)
  process.exitCode = 2
}
