import type * as z from 'zod'
import { spanInWords, type TimeUnit } from '../text/durations.ts'
import { joinLocalized, verbatim, type Localized } from '../text/language.ts'
import { inputSchemaOf, presentations, type JsonSchema } from './schema.ts'

function describeNumber({ type, minimum, maximum }: JsonSchema): Localized {
  const noun = type === 'integer' ? { en: 'a whole number', zh: '整数' } : { en: 'a number', zh: '数字' }
  if (minimum === undefined || maximum === undefined) return noun
  return { en: `${noun.en} from ${minimum} to ${maximum}`, zh: `${minimum} 到 ${maximum} 之间的${noun.zh}` }
}

function describeList({ items, maxItems }: JsonSchema): Localized {
  const item = describe(items as JsonSchema)
  return maxItems === undefined
    ? { en: `a list, each item ${item.en}`, zh: `列表，每项为${item.zh}` }
    : {
        en: `a list of at most ${maxItems} items, each ${item.en}`,
        zh: `最多 ${maxItems} 项的列表，每项为${item.zh}`,
      }
}

function describeObject({ properties, additionalProperties }: JsonSchema): Localized {
  const members = properties ?? { '…': additionalProperties }
  const described = Object.entries(members).map(([key, schema]) =>
    joinLocalized([verbatim(key), describe(schema as JsonSchema)], ': '),
  )
  return joinLocalized([verbatim('{'), joinLocalized(described, '; '), verbatim('}')], '')
}

function describe(schema: JsonSchema): Localized {
  if (schema.enum) {
    const values = schema.enum.map((value) => JSON.stringify(value))
    return { en: `one of ${values.join(', ')}`, zh: `${values.join('、')} 之一` }
  }
  switch (schema.type) {
    case 'boolean':
      return { en: 'true or false', zh: 'true 或 false' }
    case 'integer':
    case 'number':
      return describeNumber(schema)
    case 'array':
      return describeList(schema)
    case 'object':
      return describeObject(schema)
    default:
      return schema.maxLength === undefined
        ? { en: 'text', zh: '文本' }
        : {
            en: `text of at most ${schema.maxLength} characters`,
            zh: `不超过 ${schema.maxLength} 个字符的文本`,
          }
  }
}

function describeSpan({ type, minimum = 0, maximum = 0 }: JsonSchema, unit: TimeUnit): Localized {
  const [least, most, step] = [spanInWords(minimum, unit), spanInWords(maximum, unit), spanInWords(1, unit)]
  const isWhole = type === 'integer' && unit !== 'millisecond'
  return {
    en: `a time from ${least.en} to ${most.en}${isWhole ? `, in whole ${unit}s` : ''}, written as a number and its unit`,
    zh: `${least.zh}到 ${most.zh}之间的时长${isWhole ? `，精确到 ${step.zh}` : ''}，写成数字加单位`,
  }
}

/** The values a setting takes, as a phrase: "a whole number from 1 to 50". On the page, a time is not a number. */
export function allowedValues(schema: z.ZodType, isOnPage = false): Localized {
  const { allowed, unit } = presentations.get(schema) ?? {}
  return isOnPage && unit
    ? describeSpan(inputSchemaOf(schema), unit)
    : (allowed ?? describe(inputSchemaOf(schema)))
}
