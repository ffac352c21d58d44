import type * as z from 'zod'
import type { Control, FeatureForm, SettingField } from '../http/contract.ts'
import type { Language } from '../text/language.ts'
import { inputSchemaOf, presentations, type Configurable, type JsonSchema } from './schema.ts'

function controlFor(schema: z.ZodType, language: Language): Control {
  const { type, items, enum: values } = inputSchemaOf(schema)
  const presentation = presentations.get(schema)
  if (values) {
    const labelled = (value: string) => ({
      value,
      label: presentation?.options?.[value]?.[language] ?? value,
    })
    return { kind: 'choice', options: values.map(String).map(labelled) }
  }
  if (type === 'boolean') return { kind: 'switch' }
  if (presentation?.unit) return { kind: 'duration', unit: presentation.unit }
  if (type === 'object') return { kind: 'pairs' }
  if (type === 'integer' || type === 'number') return { kind: 'number' }
  if (presentation?.input === 'hotkey') return { kind: 'hotkey' }
  if (type === 'string') return { kind: 'text', multiline: presentation?.input === 'multiline' }
  if (type !== 'array' || (items as JsonSchema).type !== 'string') return { kind: 'json' }
  const suggestions = presentation?.suggestions?.() ?? []
  return {
    kind: 'lines',
    suggestions: suggestions.map(({ value, label }) => ({ value, label: label[language] })),
  }
}

function fieldFor(key: string, schema: z.ZodType, language: Language): SettingField {
  const presentation = presentations.get(schema)
  return {
    key,
    label: presentation?.label[language] ?? key,
    hint: presentation?.hint[language] ?? '',
    control: controlFor(schema, language),
    default: schema.parse(undefined),
    ...(presentation?.isSecret && { isSecret: true }),
    ...(presentation?.isCommon && { isCommon: true }),
  }
}

/** What the settings page draws for a feature, derived from its schema alone. */
export function formOf(
  { name, title, summary, settings, asksFirst }: Configurable,
  language: Language,
): FeatureForm {
  const fields = Object.entries(settings.shape).filter(([key]) => key !== 'enabled')
  return {
    name,
    title: title[language],
    summary: summary[language],
    ...(asksFirst && { asksFirst }),
    fields: fields.map(([key, schema]) => fieldFor(key, schema, language)),
  }
}
