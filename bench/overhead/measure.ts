import { childrenOf, readProc, threadsOf } from '../../rig/processes.ts'
import type { World } from '../../rig/world.ts'
import { percentile, type Row } from '../results.ts'

export interface Worlds {
  bare: World
  bundled: World
}

/** One group of the benchmark's rows. */
export type Part = (worlds: Worlds) => Promise<Row[]>

export const median = (values: number[]): number => percentile(values, 0.5)

/**
 * Each round measures every world, always in the same order. A host that has rested longer has shrunk its heap and
 * is slower, by more than we add, so each has to rest as long as the others.
 */
export async function inRounds<Name extends string, Value>(
  worlds: Record<Name, World>,
  rounds: number,
  measure: (world: World, name: Name) => Promise<Value>,
): Promise<Record<Name, Value>[]> {
  const names = Object.keys(worlds) as Name[]
  const results: Record<Name, Value>[] = []
  for (let round = 0; round < rounds; round++) {
    const result = {} as Record<Name, Value>
    for (const name of names) result[name] = await measure(worlds[name], name)
    results.push(result)
  }
  return results
}

/** A process and all below it, by Linux's own accounts. */
export function usageOf(pid: number): { mb: number; cpuMs: number } {
  const own = {
    mb: Number(/VmRSS:\s+(\d+)/.exec(readProc(`/proc/${pid}/status`))?.[1]) / 1024,
    cpuMs: threadsOf(pid).reduce(
      (sum, thread) => sum + Number(readProc(`${thread}/schedstat`).split(' ')[0]) / 1e6,
      0,
    ),
  }
  return childrenOf(pid)
    .map(usageOf)
    .reduce((sum, each) => ({ mb: sum.mb + each.mb, cpuMs: sum.cpuMs + each.cpuMs }), own)
}
