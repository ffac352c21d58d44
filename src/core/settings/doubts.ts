// Values that are allowed, but seldom meant. The page asks before it saves one; a program or a file is taken at its word.

import { stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import type { SettingValues } from '../http/contract.ts'
import { Refusal } from '../runtime/errors.ts'
import { expandPath } from '../storage/paths.ts'
import type { Localized } from '../text/language.ts'
import { presentations, type Configurable, type Surroundings } from './schema.ts'

const itemsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Array.isArray(value) ? value.map(String) : Object.keys(value ?? {})

/** Only what `patch` adds is asked about. */
export async function refuseDoubtful(
  features: readonly Configurable[],
  patch: SettingValues,
  current: SettingValues,
  surroundings: Surroundings,
): Promise<void> {
  for (const { name, settings } of features)
    for (const [key, value] of Object.entries(patch[name] ?? {})) {
      const schema = settings.shape[key]
      const doubtOf = schema && presentations.get(schema)?.doubt
      if (!doubtOf) continue
      const known = itemsOf(current[name]?.[key])
      for (const item of itemsOf(value).filter((each) => each.trim() !== '' && !known.includes(each))) {
        const doubt = await doubtOf(item, surroundings)
        if (doubt) throw new Refusal(doubt, 409, 'doubt')
      }
    }
}

/** The file that stands where `path`, or a folder above it, would have to be. */
const fileInWayOf = (path: string): Promise<string | undefined> =>
  stat(path).then(
    (found) => (found.isDirectory() ? undefined : path),
    () => (dirname(path) === path ? undefined : fileInWayOf(dirname(path))),
  )

/** For a folder that is made when it is needed. */
export async function doubtIfFile(typed: string): Promise<Localized | undefined> {
  const file = await fileInWayOf(expandPath(typed))
  return file ? { en: `${file} is a file, not a folder.`, zh: `${file} 是文件，不是文件夹。` } : undefined
}

export const doubtUnlessFolder = (typed: string): Promise<Localized | undefined> =>
  stat(expandPath(typed)).then(
    () => doubtIfFile(typed),
    () => ({ en: `There is no folder ${typed}.`, zh: `没有 ${typed} 这个文件夹。` }),
  )
