// Scores the screen's gate on a folder whose labels.json is {pairs: [{id, changed, before: [a, b], after: [a, b]}]}.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import * as z from 'zod'
import { PROJECT_ROOT } from '../scripts/bundle.ts'
import { messageOf } from '../src/core/runtime/errors.ts'
import { hasChanged, reduce, sampleOf, type Pixels } from '../src/features/screen/camera/gate.ts'
import { percentile, progress, row, UsageError, type Benchmark } from './results.ts'

const DEFAULT_DIR = join(PROJECT_ROOT, '../shared/data/screens')

const Frames = z.tuple([z.string(), z.string()])
const Labels = z.object({
  pairs: z
    .array(z.object({ id: z.string().optional(), changed: z.boolean(), before: Frames, after: Frames }))
    .min(1),
})

function readPairs(file: string): z.output<typeof Labels>['pairs'] {
  try {
    return Labels.parse(JSON.parse(new TextDecoder().decode(readFileSync(file)))).pairs
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
    throw new UsageError(`${file} is not a list of pairs in UTF-8 JSON: ${cause}`)
  }
}

async function decode(file: string): Promise<Pixels> {
  try {
    const { data, info } = await sharp(file)
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true })
    return { rgba: data, width: info.width, height: info.height }
  } catch (error) {
    throw new UsageError(`${file} is not a picture: ${messageOf(error)}`)
  }
}

/** dsh-pet-extras' gate: 5% of 32×20 cells differ in their mean colour, by over 36 in sum. */
function cellsOf({ rgba, width, height }: Pixels): number[][] {
  const sums = Array.from({ length: 32 * 20 }, () => [0, 0, 0])
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const cell = sums[Math.floor((y * 20) / height) * 32 + Math.floor((x * 32) / width)]!
      for (let channel = 0; channel < 3; channel++) cell[channel]! += rgba[4 * (y * width + x) + channel]!
    }
  return sums.map((cell) => cell.map((sum) => (sum * sums.length) / (width * height)))
}

function coarseGate(before: Pixels, after: Pixels): boolean {
  const [old, now] = [cellsOf(before), cellsOf(after)]
  const distance = (cell: number[], index: number): number =>
    cell.reduce((sum, level, channel) => sum + Math.abs(level - old[index]![channel]!), 0)
  return now.filter((cell, index) => distance(cell, index) > 36).length >= 0.05 * now.length
}

export const gate: Benchmark = async ([dir]) => {
  if (dir === undefined && !existsSync(DEFAULT_DIR)) {
    console.error(
      'Skipped: ../shared/data/screens is absent. Name a folder of pairs: npm run bench -- gate DIR',
    )
    return []
  }
  const folder = dir ?? DEFAULT_DIR
  const results: { changed: boolean; ours: boolean; coarse: boolean; ms: number }[] = []
  for (const { id, changed, before, after } of readPairs(join(folder, 'labels.json'))) {
    const read = ([one, other]: [string, string]) =>
      Promise.all([decode(join(folder, one)), decode(join(folder, other))])
    const [old, now] = [await read(before), await read(after)]
    const previous = sampleOf(reduce(old[0]), reduce(old[1]))
    const startedAt = performance.now()
    const ours = hasChanged(previous, sampleOf(reduce(now[0]), reduce(now[1])))
    const ms = (performance.now() - startedAt) / now.length
    if (ours !== changed) progress(`${changed ? 'missed' : 'false alarm'}: ${id}`)
    results.push({ changed, ours, ms, coarse: coarseGate(old[1], now[1]) })
  }
  const fired = (method: 'ours' | 'coarse', isChanged: boolean): number =>
    results.filter((each) => each.changed === isChanged && each[method]).length
  const [changes, times] = [results.filter(({ changed }) => changed).length, results.map(({ ms }) => ms)]
  return [
    row('caught', 'Changes caught', fired('ours', true), 'all'),
    row('changes', 'of', changes),
    row('falseAlarms', 'False alarms', fired('ours', false), '0'),
    row('unchanged', 'of unchanged screens', results.length - changes),
    row('msPerFrame', 'Median time for a frame (ms)', percentile(times, 0.5), '≤ 25', 1),
    row('slowestMs', 'The slowest (ms)', percentile(times, 1), undefined, 1),
    row('seedCaught', 'Changes caught by a 32×20 grid', fired('coarse', true)),
    row('seedFalseAlarms', 'Its false alarms', fired('coarse', false)),
  ]
}
