import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'jsonc-parser'
import { rotatedNames } from '../core/storage/log.ts'
import { expandPath, isFullPath, isWithin } from '../core/storage/paths.ts'
import { record, string } from '../host/versions/coerce.ts'
import type { Place } from './place.ts'
import { readFileAs, settingsFileOf, settingsInForce } from './stored-settings.ts'

function logDirOf(place: Place): string {
  try {
    return string(settingsInForce(place).trail?.logDir)
  } catch {
    // Broken settings must not keep anyone from their data, so what can be made of them is taken.
    return string(record(record(readFileAs(settingsFileOf(place), parse)).trail).logDir)
  }
}

/** The trail's logs, where `trail.logDir` has moved them out of our folder. */
export function movedLogs(place: Place): string[] {
  const dir = expandPath(logDirOf(place))
  const logs = ['trail.txt', 'trail.jsonl'].flatMap((name) => rotatedNames(join(dir, name)))
  return isFullPath(dir) && !isWithin(place.dataDir, dir) ? logs.filter(existsSync) : []
}

/** A linked folder may hold anyone's files, so it is not entered. The settings are often a link into a folder of dotfiles. */
const filesBelow = (dir: string): string[] =>
  readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name)
    return entry.isDirectory()
      ? filesBelow(path)
      : entry.isFile() || entry.name === 'settings.json'
        ? path
        : []
  })

export const storedFiles = (place: Place): string[] =>
  [...(existsSync(place.dataDir) ? filesBelow(place.dataDir) : []), ...movedLogs(place)].toSorted()
