import type { NoCopy } from '../contract.ts'

/** What was at a path. Where a state may be missing, null means that nothing was there. */
export interface State {
  type: 'file' | 'link' | 'folder'
  /** The permission bits. */
  mode: number
  /** Of a file's bytes or a link's target. For a file that was not read, it is made of its size and time. */
  hash: string
  /** The file system's name for it, which survives a move. */
  id?: string | undefined
  noCopy?: NoCopy | undefined
}

export type Maybe = State | null

export function isSame(one: Maybe, other: Maybe): boolean {
  if (!one || !other) return one === other
  return (
    one.type === other.type && one.hash === other.hash && (one.type !== 'file' || one.mode === other.mode)
  )
}

export const isFileOrLink = (state: Maybe): state is State => state !== null && state.type !== 'folder'
