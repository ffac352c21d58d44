// What each followed path held when it was last looked at. It is in memory, since each host follows its own agents.

import { basename, dirname, join } from 'node:path'
import { isWithin } from '../../../core/storage/paths.ts'
import type { State } from '../store/state.ts'

export interface Known {
  get: (path: string) => State | undefined
  /** Null forgets the path. */
  set: (path: string, state: State | null) => void
  childrenOf: (folder: string) => string[]
  forgetBelow: (root: string) => void
}

/** A state is one flat string, which takes a third of an object's memory. */
export function createKnown(): Known {
  const folders = new Map<string, Map<string, string>>()
  return {
    get(path) {
      const [type, mode, hash = '', id, noCopy] =
        folders.get(dirname(path))?.get(basename(path))?.split('|') ?? []
      return type ? ({ type, mode: Number(mode), hash, id, ...(noCopy && { noCopy }) } as State) : undefined
    },
    set(path, state) {
      const [folder, name] = [dirname(path), basename(path)]
      const entries = folders.get(folder) ?? new Map<string, string>()
      if (state) entries.set(name, [state.type, state.mode, state.hash, state.id, state.noCopy].join('|'))
      else entries.delete(name)
      if (entries.size > 0) folders.set(folder, entries)
      else folders.delete(folder)
    },
    childrenOf: (folder) => [...(folders.get(folder)?.keys() ?? [])].map((name) => join(folder, name)),
    forgetBelow(root) {
      for (const folder of folders.keys()) if (isWithin(root, folder)) folders.delete(folder)
      folders.get(dirname(root))?.delete(basename(root))
    },
  }
}
