import { redactAll } from '../../core/secrets/redact.ts'
import { clip, oneLine } from '../../core/text/format.ts'
import type { LensView } from './contract.ts'

const LINE_MAX_CHARS = 300
const PREVIEW_MAX_CHARS = 2000
/** Most texts of a view were in the one before it. */
const TEXTS_REMEMBERED = 2000

const MULTILINE = new Set(['preview', 'previews', 'request'])

function mapTexts(
  value: unknown,
  change: (text: string, isMultiline: boolean) => string,
  isMultiline = false,
): unknown {
  if (typeof value === 'string') return value && change(value, isMultiline)
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change, isMultiline))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      key,
      mapTexts(each, change, isMultiline || MULTILINE.has(key)),
    ]),
  )
}

/** Returns the function that redacts and bounds every text of a view, so that no new field can be forgotten. */
export function createViewRedactor(): (view: LensView) => Promise<LensView> {
  let remembered = new Map<string, { whole: string; line: string }>()

  return async (view) => {
    // An idle panel quotes no one, and need not load the scanner.
    if (view.state === 'ready' && !view.result) return view
    if (remembered.size >= TEXTS_REMEMBERED) remembered = new Map()
    const [known, unknown] = [remembered, new Set<string>()]
    mapTexts(view, (text) => (known.has(text) || unknown.add(text), text))
    const texts = [...unknown]
    for (const [index, safe] of (await redactAll(texts)).entries()) {
      const whole = clip(safe, PREVIEW_MAX_CHARS)
      known.set(texts[index] ?? '', { whole, line: clip(oneLine(whole), LINE_MAX_CHARS) })
    }
    return mapTexts(
      view,
      (text, isMultiline) => known.get(text)?.[isMultiline ? 'whole' : 'line'] ?? '',
    ) as LensView
  }
}
