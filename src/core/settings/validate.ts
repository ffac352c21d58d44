import type * as z from 'zod'
import type { SettingValues } from '../http/contract.ts'
import { Refusal } from '../runtime/errors.ts'
import { maskSecrets } from '../secrets/secret-patterns.ts'
import { clip, oneLine } from '../text/format.ts'
import { joinLocalized, localize, verbatim, type Localized } from '../text/language.ts'
import { allowedValues } from './allowed.ts'
import { presentations, type Configurable } from './schema.ts'

const FAULTS_SHOWN = 5

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const shown = (key: string): string => clip(oneLine(maskSecrets(key)), 60)

/** A program and a file know a setting by its key, and the page by its label. */
type Naming = 'key' | 'label'

function faultOfValue(schema: z.ZodType, value: unknown, key: string, naming: Naming): Localized | undefined {
  const [issue] = schema.safeParse(value).error?.issues ?? []
  if (!issue) return undefined
  const label = naming === 'label' ? presentations.get(schema)?.label : undefined
  const reason = issue.code === 'custom' ? (issue.params?.reason as Localized | undefined) : undefined
  if (reason) return label ? reason : joinLocalized([verbatim(key), reason], ': ')
  const [name, allowed] = [
    label ? localize((language) => `“${label[language]}”`) : verbatim(key),
    allowedValues(schema, naming === 'label'),
  ]
  return { en: `${name.en} must be ${allowed.en}.`, zh: `${name.zh} 的取值应为：${allowed.zh}。` }
}

// Messages never repeat a value: it may be a secret, and they reach logs and health.
function faultsIn(
  features: readonly Configurable[],
  name: string,
  values: unknown,
  naming: Naming = 'key',
): Localized[] {
  const shape = features.find((feature) => feature.name === name)?.settings.shape
  if (!shape) {
    const known = features.map((feature) => feature.name).join(', ')
    const key = shown([name, ...(isObject(values) ? Object.keys(values).slice(0, 1) : [])].join('.'))
    return [
      {
        en: `${key} names no feature. The features are: ${known}.`,
        zh: `${key} 不属于任何功能。可用的功能：${known}。`,
      },
    ]
  }
  const keys = Object.keys(shape).join(', ')
  if (!isObject(values)) {
    return [
      {
        en: `${name} must be an object with any of these keys: ${keys}.`,
        zh: `${name} 必须是对象，可用的键：${keys}。`,
      },
    ]
  }
  return Object.entries(values).flatMap(([key, value]) => {
    const path = `${name}.${shown(key)}`
    const schema = Object.hasOwn(shape, key) ? shape[key] : undefined
    if (!schema) {
      return [
        {
          en: `${path} is not a setting. The keys of ${name} are: ${keys}.`,
          zh: `${path} 不是设置项。${name} 可用的键：${keys}。`,
        },
      ]
    }
    return faultOfValue(schema, value, path, naming) ?? []
  })
}

/** What a key allows, or that there is no such key. */
export function explainKey(
  features: readonly Configurable[],
  feature: string,
  key: string,
): Localized | undefined {
  return faultsIn(features, feature, { [key]: Symbol('no value') })[0]
}

/** Accepts a partial `{feature: {key: value}}` whole, or refuses it naming each key at fault. */
export function checkLayer(
  features: readonly Configurable[],
  layer: unknown,
  naming?: Naming,
): SettingValues {
  if (!isObject(layer)) {
    throw new Refusal({
      en: 'Settings must be an object of the form {"feature": {"key": value}}.',
      zh: '设置必须是 {"功能": {"键": 值}} 形式的对象。',
    })
  }
  const faults = Object.entries(layer).flatMap(([name, values]) => faultsIn(features, name, values, naming))
  if (faults.length > 0) throw new Refusal(joinLocalized(faults.slice(0, FAULTS_SHOWN), ' '))
  return layer as SettingValues
}

/** Lays checked layers over the defaults, later ones on top. */
export function resolveLayers(
  features: readonly Configurable[],
  layers: readonly SettingValues[],
): SettingValues {
  return Object.fromEntries(
    features.map(({ name, settings }) => [
      name,
      settings.parse(Object.fromEntries(layers.flatMap((layer) => Object.entries(layer[name] ?? {})))),
    ]),
  )
}
