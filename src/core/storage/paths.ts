import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path'

/** Explorer's "Copy as path" adds quotes. */
export const unquoted = (typed: string): string => typed.trim().replace(/^(["'])(.*)\1$/, '$2')

/** A folder as people type or paste it, where ~ is the home folder. */
export function expandPath(typed: string): string {
  const path = unquoted(typed)
  return /^~(?:[/\\]|$)/.test(path) ? join(homedir(), path.slice(1)) : path
}

export const isFullPath = (typed: string): boolean => isAbsolute(expandPath(typed))

/** The path with links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    // Not there, or not yet: its folder may still be a link.
    const folder = dirname(resolve(path))
    return folder === resolve(path) ? folder : join(realPath(folder), basename(path))
  }
}

/** The real path and, if the last part is a link, that link's own. A command may change either. */
export const withOwnLink = (path: string): string[] => [
  ...new Set([realPath(path), join(realPath(dirname(path)), basename(path))]),
]

export const withSeparator = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep)

/** True for the folder itself too. Both paths are absolute and normalised. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(withSeparator(folder))
}

/** The paths, and the folders between them and `top`, that one included. */
export function withFolders(paths: Iterable<string>, top: string): Set<string> {
  const all = new Set<string>()
  for (let path of paths)
    for (; path.length >= top.length && !all.has(path); path = dirname(path)) all.add(path)
  return all
}
