import type { Control } from '../../core/http/contract.ts'
import { bestUnit, readSpan, spanInWords } from '../../core/text/durations.ts'
import type { Language } from '../../core/text/language.ts'

const linesIn = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || [])

export function textFor(control: Control, value: unknown, language: Language): string {
  if (typeof value === 'string') return value
  if (control.kind === 'json') return JSON.stringify(value, null, 2)
  if (control.kind === 'duration') return spanInWords(Number(value), control.unit)[language]
  if (control.kind === 'pairs')
    return Object.entries(value as Record<string, string>)
      .map(([key, each]) => `${key}: ${each}`)
      .join('\n')
  return Array.isArray(value) ? value.join('\n') : String(value)
}

/** "name: value" on each line. Quotes, braces and a final comma are left over from JSON. */
function pairsIn(text: string): Record<string, string> | undefined {
  const pairs = linesIn(text.replace(/^\s*\{|\}\s*$/g, '').replace(/",\s*"/g, '"\n"')).map((line) =>
    /^"?([^:：="]+?)"?\s*[:：=]\s*"?(.*?)(?:",?)?$/.exec(line),
  )
  return pairs.includes(null)
    ? undefined
    : Object.fromEntries(pairs.map((pair) => [pair?.[1] ?? '', pair?.[2] ?? '']))
}

/** What a person typed over `saved`, as a value. Text that is not one is passed on, so that the host names what is allowed. */
export function valueFor(control: Control, text: string, saved: unknown): unknown {
  switch (control.kind) {
    case 'number': {
      // A Chinese input method types full-width digits.
      const digits = text
        .normalize('NFKC')
        .trim()
        .replace(/,(?=\d{3}\b)|\s*(?:px|mb)$/gi, '')
      return /^-?\d+(?:\.\d+)?$/.test(digits) ? Number(digits) : text
    }
    case 'duration':
      return readSpan(text, control.unit, bestUnit(Number(saved), control.unit)) ?? text
    case 'lines':
      return linesIn(text)
    case 'pairs':
      return pairsIn(text) ?? text
    case 'json':
      try {
        return JSON.parse(text)
      } catch {
        return text
      }
    default:
      return text
  }
}
