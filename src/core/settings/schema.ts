import * as z from 'zod'
import type { TimeUnit } from '../text/durations.ts'
import type { Localized } from '../text/language.ts'

export interface Surroundings {
  /** The ids of dsh's model providers. */
  providers: string[]
}

/** How one setting is shown on the page and in the reference. */
interface Presentation {
  label: Localized
  hint: Localized
  /** Labels for the values of an enum. */
  options?: Record<string, Localized>
  /** For text that is not one typed line. */
  input?: 'multiline' | 'hotkey'
  /** Items that one click adds to a list. */
  suggestions?: () => { value: string; label: Localized }[]
  /** What is allowed, where the type alone does not say it. */
  allowed?: Localized
  /** The page shows it only through its feature's own control. */
  isSecret?: true
  /** Most people touch it, so the page does not fold it away. */
  isCommon?: true
  /** For a length of time: what its number counts. The page shows and takes any unit. */
  unit?: TimeUnit
  /** Why a new value, list item or key is probably a mistake. */
  doubt?: (item: string, surroundings: Surroundings) => Localized | undefined | Promise<Localized | undefined>
}

export const presentations = z.registry<Presentation>()

export function setting<Schema extends z.ZodType>(schema: Schema, presentation: Presentation): Schema {
  presentations.add(schema, presentation)
  return schema
}

/** A refinement whose fault is the whole reason that the person is given. */
export const refusing =
  <Value>(faultOf: (value: Value) => Localized | undefined) =>
  (value: Value, context: z.RefinementCtx): void => {
    const reason = faultOf(value)
    if (reason) context.addIssue({ code: 'custom', params: { reason } })
  }

/** The settings of one feature. Every key has a default, and `enabled` is the feature's switch. */
export type FeatureSchema = z.ZodObject<{ enabled: z.ZodDefault<z.ZodBoolean> } & Record<string, z.ZodType>>

export interface Configurable {
  name: string
  title: Localized
  summary: Localized
  settings: FeatureSchema
  /** The page shows the lines of `GET /tandem/NAME/consent` before it switches the feature on. */
  asksFirst?: true
}

export type JsonSchema = z.core.JSONSchema.JSONSchema

/** The JSON Schema of what a person or a model may enter. */
export function inputSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: 'input' })
}
