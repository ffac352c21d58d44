// The settings and the profile's patch file, read without dsh.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import type { SettingValues } from '../core/http/contract.ts'
import { codeOf, messageOf, reasonOf, Refusal } from '../core/runtime/errors.ts'
import { parseSettingsText, readSettingsText } from '../core/settings/file.ts'
import { checkLayer, explainKey, resolveLayers } from '../core/settings/validate.ts'
import { decodeText } from '../core/text/decode.ts'
import { FEATURES } from '../features/all.ts'
import { record, records } from '../host/versions/coerce.ts'
import type { Place } from './place.ts'

/** What stands for a `!!js` value, which only dsh can work out. */
export const COMPUTED = Symbol('computed')

function unreadable(file: string, error: unknown): Refusal {
  const { en, zh } = reasonOf(error)
  return new Refusal({ en: `${file} cannot be read. ${en}`, zh: `无法读取 ${file}。${zh}` })
}

/** Undefined when there is no such file. */
export function readFileAs<Value>(file: string, read: (text: string) => Value): Value | undefined {
  try {
    return read(decodeText(readFileSync(file)))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw unreadable(file, error)
  }
}

export function parseYaml(text: string): unknown {
  try {
    const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: () => COMPUTED }]
    return parse(text, { customTags, logLevel: 'error', merge: true })
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    throw new Error(messageOf(String((error as Error).message).split(':\n')[0]), { cause: error })
  }
}

export const patchFileOf = ({ profileDir }: Place): string => join(profileDir, 'cordis.patch.yml')

export const rowsOf = (place: Place): Record<string, unknown>[] =>
  records(readFileAs(patchFileOf(place), parseYaml)).flatMap((row) =>
    row.insert ? records(row.insert) : [row],
  )

export const settingsFileOf = ({ dataDir }: Place): string => join(dataDir, 'settings.json')

/** What the person has set in the settings file. */
export function ownSettings(place: Place): SettingValues {
  const file = settingsFileOf(place)
  try {
    return checkLayer(
      FEATURES,
      parseSettingsText(readSettingsText(file), (feature, key) => explainKey(FEATURES, feature, key)),
    )
  } catch (error) {
    throw unreadable(file, error)
  }
}

export function settingsInForce(place: Place): SettingValues {
  const config = record(rowsOf(place).findLast(({ id, config: own }) => id === 'tandem' && own)?.config)
  try {
    checkLayer(FEATURES, config)
  } catch (error) {
    throw unreadable(patchFileOf(place), error)
  }
  return resolveLayers(FEATURES, [config as SettingValues, ownSettings(place)])
}
