// Takes changes back out of what a file holds now. Nothing here is written anywhere.

import { hashOf, type Copies } from '../store/copies.ts'
import type { Step, Transition } from '../store/history.ts'
import { isFileOrLink, isSame, type Maybe, type State } from '../store/state.ts'
import { afterOf, beforeOf, type FileChange } from './changes.ts'
import { bytesOfLines, linesOfBytes, merge } from './merge.ts'

export interface Contents {
  /** The contents that merges have made, by hash. */
  made: Map<string, Buffer>
  bytesOf: (state: Maybe) => Buffer | undefined
  /** `now` without the transitions, which come oldest first. Undefined where a later change is in the way. */
  without: (transitions: Pick<Transition, 'before' | 'after'>[], now: Maybe) => Maybe | undefined
  /** The file as it would have ended without the turn. It differs from its start where someone else changed it meanwhile. */
  baseOf: (change: FileChange) => Maybe
  /**
   * Where someone else has changed the turn's own lines, or its new file, and the turn then changed that again, only
   * the steps since can be undone. That brings their work back.
   */
  undoable: (steps: Step[]) => Step[]
  /** The file's last state without the hunk that has this heading. */
  withoutHunk: (change: FileChange, heading: string) => State | undefined
}

export function createContents(copies: Pick<Copies, 'read'>): Contents {
  const made = new Map<string, Buffer>()
  const bytesOf = (state: Maybe): Buffer | undefined =>
    state && !state.noCopy ? (made.get(state.hash) ?? copies.read(state.hash)) : undefined

  function keep(bytes: Buffer): string {
    made.set(hashOf(bytes), bytes)
    return hashOf(bytes)
  }

  function mergedHash(from: State, to: State, now: State): string | undefined {
    if (now.hash === from.hash) return to.hash
    if (to.hash === from.hash || to.hash === now.hash) return now.hash
    const [base, one, other] = [from, to, now].map(bytesOf)
    const merged = base && one && other && merge(base, one, other)
    return merged && keep(merged)
  }

  /** Does to `now` what leads from `from` to `to`. */
  function carry(from: Maybe, to: Maybe, now: Maybe): Maybe | undefined {
    if (isSame(now, from)) return to
    if (isSame(now, to)) return now
    if (from?.type !== 'file' || to?.type !== 'file' || now?.type !== 'file') return undefined
    const hash = mergedHash(from, to, now)
    return hash === undefined
      ? undefined
      : { type: 'file', hash, mode: from.mode === now.mode ? to.mode : now.mode }
  }

  const without: Contents['without'] = (transitions, now) =>
    transitions.reduceRight<Maybe | undefined>(
      (state, { before, after }) => (state === undefined ? state : carry(after, before, state)),
      now,
    )

  function baseOf(change: FileChange): Maybe {
    const base = without(change.steps, afterOf(change))
    return base === undefined ? beforeOf(change) : base
  }

  return {
    made,
    bytesOf,
    without,
    baseOf,
    undoable(steps) {
      if (
        steps.length === 1 ||
        !steps
          .flatMap(({ before, after }) => [before, after])
          .filter(isFileOrLink)
          .every(bytesOf)
      )
        return steps
      let state: Maybe | undefined = steps.at(-1)?.after ?? null
      const stuck = steps.findLastIndex((step) => (state = without([step], state ?? null)) === undefined)
      return steps.slice(stuck + 1)
    },
    withoutHunk(change, heading) {
      const after = afterOf(change)
      const numbers = /^@@ -(\d+),(\d+) \+(\d+),(\d+) /.exec(heading)?.slice(1) ?? []
      const [old, fresh] = [baseOf(change), after].map(bytesOf).map((bytes) => bytes && linesOfBytes(bytes))
      const [oldStart = 0, oldCount = 0, start = 0, count = 0] = numbers.map(Number)
      if (!after || !old || !fresh || numbers.length === 0) return undefined
      // A range with no lines is named by the line before it.
      const [from, at] = [oldStart - Math.sign(oldCount), start - Math.sign(count)]
      const lines = [...fresh.slice(0, at), ...old.slice(from, from + oldCount), ...fresh.slice(at + count)]
      return { ...after, hash: keep(bytesOfLines(lines)) }
    },
  }
}
