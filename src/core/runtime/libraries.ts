// A library can be missing or lack its binary, as after an install that skipped optional packages.

import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Localized } from '../text/language.ts'
import { codeOf, messageOf } from './errors.ts'

const CODE = 'LIBRARY_FAILED'

/** Marks a failure of `load`, so that it is not taken for a fault of the file that was being read. */
export const loadLibrary = <Library>(load: () => Promise<Library>): Promise<Library> =>
  load().catch((error: unknown) => {
    throw Object.assign(new Error(messageOf(error)), { code: CODE })
  })

export const isLibraryFailure = (error: unknown): boolean => codeOf(error) === CODE

export const libraryProblem = (cause: string): Localized => ({
  en: `A library does not load (${cause}). Remove Tandem and add it again.`,
  zh: `有一个依赖库无法加载（${cause}）。请卸载 Tandem 后重新安装。`,
})

/** Looks on the disk, as a helper process will: inside dsh's process, a name may resolve to dsh's own copy. */
export function missingLibrary(names: string[]): Localized | undefined {
  const folders = createRequire(import.meta.url).resolve.paths('any') ?? []
  const missing = names.find((name) => !folders.some((folder) => existsSync(join(folder, name))))
  return missing === undefined ? undefined : libraryProblem(missing)
}
