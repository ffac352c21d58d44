// A turn's steps as the changes of files that a person would name.

import type { Certainty, FileKind, NoCopy } from '../contract.ts'
import type { Copies } from '../store/copies.ts'
import type { Step } from '../store/history.ts'
import { isFileOrLink, type Maybe } from '../store/state.ts'

export interface FileChange {
  path: string
  from?: string
  /** Oldest first. Those of a moved file run on from its old path to its new one. */
  steps: Step[]
}

export const beforeOf = ({ steps }: FileChange): Maybe => steps[0]?.before ?? null
export const afterOf = ({ steps }: FileChange): Maybe => steps.at(-1)?.after ?? null

export const isOfFile = (change: FileChange): boolean =>
  isFileOrLink(beforeOf(change)) || isFileOrLink(afterOf(change))

export function kindOf(change: FileChange): FileKind {
  if (change.from !== undefined) return 'renamed'
  return !isFileOrLink(afterOf(change))
    ? 'deleted'
    : isFileOrLink(beforeOf(change)) && beforeOf(change)?.noCopy !== 'moved-in'
      ? 'modified'
      : 'created'
}

export const certaintyOf = ({ steps }: FileChange): Certainty =>
  steps.find(({ certainty }) => certainty !== 'sure')?.certainty ?? 'sure'

/** An undo needs what was there before, and its redo what was there after. */
export function noCopyOf({ steps }: FileChange, copies: Pick<Copies, 'has'>): NoCopy | undefined {
  const states = steps.flatMap(({ before, after }) => [before, after]).filter(isFileOrLink)
  return (
    states.find(({ noCopy }) => noCopy)?.noCopy ??
    (states.every(({ hash }) => copies.has(hash)) ? undefined : 'copy-gone')
  )
}

/** In the order of their paths. Folders are among them. */
export function changesOf(all: Step[], undoable: (steps: Step[]) => Step[]): FileChange[] {
  const changes = new Map<string, FileChange>()
  for (const [path, steps] of Map.groupBy(all, (step) => step.path)) {
    // Beside a change that is the turn's, one that is only possibly so counts as someone else's.
    const certain = steps.filter(({ certainty }) => certainty !== 'possible')
    changes.set(path, { path, steps: certain.length > 0 ? certain : steps })
  }

  const sources = new Map<string | undefined, FileChange>()
  for (const change of changes.values()) {
    const left = change.steps.at(-1)?.before ?? null
    if (isFileOrLink(left) && left.noCopy !== 'moved-in') sources.set(left.id ?? change.path, change)
  }
  for (const change of changes.values()) {
    const [first, ...later] = change.steps
    const source = first?.before?.noCopy === 'moved-in' && sources.get(first.before.id)
    if (!first || !source) continue
    sources.delete(first.before?.id)
    const leaving = source.steps.at(-1)
    // Where another file has taken the old place, or this one has gone again, it is as good as new.
    if (!leaving || leaving.after || !afterOf(change)) change.steps = [{ ...first, before: null }, ...later]
    else {
      Object.assign(change, {
        from: source.path,
        steps: [...source.steps.slice(0, -1), { ...first, before: leaving.before }, ...later],
      })
      changes.delete(source.path)
    }
  }
  return [...changes.values()]
    .map((change) => ({ ...change, steps: undoable(change.steps) }))
    .sort((left, right) => (left.path < right.path ? -1 : 1))
}
