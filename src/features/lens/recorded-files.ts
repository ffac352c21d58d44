import type { TurnChanges } from '../offers.ts'
import { FILES_KEPT } from './calls.ts'
import type { LensFile } from './contract.ts'
import type { Turn } from './turn.ts'

const CHANGES: Record<TurnChanges['files'][number]['kind'], LensFile['change']> = {
  created: 'written',
  modified: 'edited',
  deleted: 'deleted',
  renamed: 'moved',
}

/** The turn with the changes that Review has seen on disk, in place of those that its calls suggest. */
export function withRecordedFiles(
  turn: Turn | undefined,
  changes: TurnChanges | undefined,
): Turn | undefined {
  if (!turn || !changes) return turn
  const changed = changes.files
    .slice(0, FILES_KEPT)
    .map(({ path, kind }) => ({ path, change: CHANGES[kind] }))
  const read = turn.files.filter(
    ({ path, change }) => change === 'read' && !changed.some((file) => file.path === path),
  )
  return { ...turn, files: [...read, ...changed], changedCount: changes.isHostCountOther ? 0 : changes.count }
}
