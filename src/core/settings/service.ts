import { unwatchFile, watchFile } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { SettingValues } from '../http/contract.ts'
import { messageOf, reasonOf, Refusal } from '../runtime/errors.ts'
import type { Scope } from '../runtime/scope.ts'
import { replaceFile } from '../storage/replace-file.ts'
import type { Store } from '../storage/store.ts'
import type { Localized } from '../text/language.ts'
import { editSettingsText, parseSettingsText, readSettingsText } from './file.ts'
import type { Configurable } from './schema.ts'
import { checkLayer, explainKey, resolveLayers } from './validate.ts'

/** Polling sees every kind of save, also through a link or on a network drive. */
const POLL_MS = 500
/** Editors empty a file before they write it, and an empty file means "all defaults". */
const SETTLE_MS = 80
const LAST_GOOD = 'settings.lastGood'

export interface Settings {
  /** Every value in force, defaults included. */
  current: () => SettingValues
  problems: () => Localized[]
  /** Saves a partial `{feature: {key: value}}`. It is in force when this resolves; a refusal changes nothing. */
  patch: (input: unknown) => Promise<void>
}

interface SettingsOptions {
  scope: Scope
  store: Store
  file: string
  features: readonly Configurable[]
  /** The `config` of our Loader row, which lies between the defaults and the file. */
  rowConfig: unknown
  /** From the environment: under the row's, or if pinned, over the file. */
  variables?: { name: string; values: unknown; isPinned?: boolean }[]
  /** Called after values or problems may have changed. Resolves once the values are in force. */
  onChange: () => Promise<void>
}

export function createSettings({
  scope,
  store,
  file,
  features,
  rowConfig,
  variables = [],
  onChange,
}: SettingsOptions): Settings {
  const row = attempt(() => checkLayer(features, rowConfig ?? {}))
  const rowProblem = row.fault && {
    en: `The config of the "tandem" row in cordis.patch.yml is ignored. ${row.fault.en}`,
    zh: `cordis.patch.yml 中“tandem”一行的 config 已被忽略。${row.fault.zh}`,
  }
  const set = variables.map((variable) => ({
    ...variable,
    ...attempt(() => checkLayer(features, variable.values)),
  }))
  const variableProblems = set.map(
    ({ name, fault }) =>
      fault && { en: `${name} is ignored. ${fault.en}`, zh: `${name} 已被忽略。${fault.zh}` },
  )
  const layersThatAre = (pinned: boolean): SettingValues[] =>
    set.flatMap(({ layer = {}, isPinned = false }) => (isPinned === pinned ? [layer] : []))
  let fileLayer = attempt(() => checkLayer(features, store.recall(LAST_GOOD))).layer ?? {}
  let fileProblem: Localized | undefined
  let values: SettingValues = {}

  const explain = (feature: string, key: string) => explainKey(features, feature, key)

  function load(): void {
    const { layer, fault } = attempt(() =>
      checkLayer(features, parseSettingsText(readSettingsText(file), explain)),
    )
    fileProblem = fault && {
      en: `${file} is not in use, and the last good settings stay in force. ${fault.en}`,
      zh: `${file} 未被采用，上一次正确的设置仍然有效。${fault.zh}`,
    }
    if (layer && !isDeepStrictEqual(layer, fileLayer)) {
      fileLayer = layer
      scope.run(() => store.remember(LAST_GOOD, layer))
    }
    values = resolveLayers(features, [
      ...layersThatAre(false),
      row.layer ?? {},
      fileLayer,
      ...layersThatAre(true),
    ])
  }

  function save(patch: SettingValues): void {
    load()
    if (fileProblem) {
      throw new Refusal(
        {
          en: `Nothing was changed: mend the file first. ${fileProblem.en}`,
          zh: `未作更改：请先修正文件。${fileProblem.zh}`,
        },
        409,
      )
    }
    try {
      replaceFile(file, editSettingsText(readSettingsText(file), patch))
    } catch (error) {
      const cause = messageOf(error)
      throw new Refusal({ en: `${file} could not be saved: ${cause}`, zh: `无法保存 ${file}：${cause}` }, 500)
    }
  }

  function reload(): Promise<void> {
    load()
    return onChange()
  }

  load()
  const onFileChange = scope.guard(() => scope.after(SETTLE_MS, reload))
  watchFile(file, { interval: POLL_MS, persistent: false }, onFileChange)
  scope.defer(() => unwatchFile(file, onFileChange))

  return {
    current: () => values,
    problems: () => [...variableProblems, rowProblem, fileProblem].filter((problem) => problem !== undefined),
    async patch(input) {
      const patch = checkLayer(features, input)
      // The database's lock keeps another host on this home from saving in between.
      store.transaction(() => save(patch))
      await reload()
    },
  }
}

function attempt(read: () => SettingValues): { layer?: SettingValues; fault?: Localized } {
  try {
    return { layer: read() }
  } catch (error) {
    return { fault: reasonOf(error) }
  }
}
