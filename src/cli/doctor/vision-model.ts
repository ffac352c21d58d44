import { join } from 'node:path'
import type { ModelsReply } from '../../features/vision/contract.ts'
import { HOW_TO_ADD } from '../../features/vision/model-choice.ts'
import { record, records, string } from '../../host/versions/coerce.ts'
import { callHost, type RunningHost } from '../hosts.ts'
import type { Place } from '../place.ts'
import { parseYaml, readFileAs, rowsOf } from '../stored-settings.ts'
import { fine, remark, type Check } from './check.ts'

/** Older hosts keep a plugin's settings in settings.yaml. Newer ones move them into the profile's patch file. */
function settingsOf(place: Place, plugin: string): Record<string, unknown> {
  const row = rowsOf(place).findLast(({ id, config }) => id === plugin && config)
  const file = record(readFileAs(join(place.home, 'settings.yaml'), parseYaml))
  return { ...record(row?.config), ...record(file[plugin]) }
}

/** Those that the person's settings declare. dsh's catalogue may know more. */
function declaredModels(place: Place): string[] {
  const providers = {
    ...record(settingsOf(place, 'llm-pi-ai').providers),
    'deepseek-official': settingsOf(place, 'llm-deepseek'),
  }
  return Object.entries(providers).flatMap(([provider, profile]) =>
    records(record(profile).models).flatMap(({ id, input, inputModalities }) =>
      [input, inputModalities].flat().includes('image') ? `${provider}/${string(id)}` : [],
    ),
  )
}

export async function checkVisionModel(place: Place, host: RunningHost | undefined): Promise<Check> {
  const reply = host && (await callHost<ModelsReply>(host, '/vision/models').catch(() => undefined))
  if (reply?.problem)
    return remark('vision model', reply.problem, {
      en: 'Then pick and test it under Settings, Tandem, Describe images.',
      zh: '然后在“设置 → Tandem → 让模型看图”中选择并测试。',
    })
  const found = reply?.chosen ?? declaredModels(place).join(', ')
  if (found) return fine('vision model', found)
  return remark(
    'vision model',
    {
      en: "Your settings in dsh declare none. dsh's own catalogue may have one.",
      zh: '你的 dsh 设置中没有声明。dsh 自带的模型目录中可能有。',
    },
    {
      en: `Run doctor again while dsh runs with “Describe images” on. If there is still none: ${HOW_TO_ADD.en}`,
      zh: `请在 dsh 运行且“让模型看图”开启时再次运行 doctor。如果仍然没有，${HOW_TO_ADD.zh}`,
    },
  )
}
