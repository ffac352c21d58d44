import { lstatSync, readdirSync, realpathSync, type Dirent, type Stats } from 'node:fs'
import { basename, dirname } from 'node:path'
import { codeOf } from '../../../core/runtime/errors.ts'

/** After "a.txt" is renamed to "A.txt", Windows and macOS still answer to the old name. */
function isOldSpelling(path: string): boolean {
  if (process.platform === 'linux') return false
  try {
    const [asked, real] = [basename(path), basename(realpathSync.native(path))]
    return asked !== real && asked.toLowerCase() === real.toLowerCase()
  } catch {
    // Some drives cannot say; the file is there all the same.
    return false
  }
}

/** Null when nothing is there, and undefined when the system will not say. Links are not followed. */
export function statsOf(path: string): Stats | null | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    return stats && (stats.isSymbolicLink() || !isOldSpelling(path)) ? stats : null
  } catch (error) {
    return codeOf(error) === 'ENOTDIR' ? null : undefined
  }
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    // Gone or closed to us. What it held is checked path by path.
    return []
  }
}

/** Survives a rename. The birth time is in it because a new file often gets the inode of a deleted one. */
export const identityOf = (stats: Stats): string => `${stats.ino} ${stats.birthtimeMs}`

/** Whether a path that cannot be found is in fact there, under a name that is not UTF-8, as from a GBK archive. */
export function isMisnamed(path: string): boolean {
  const name = basename(path)
  return name.includes('\uFFFD') && entriesOf(dirname(path)).some((entry) => entry.name === name)
}
