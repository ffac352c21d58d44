import type { Control } from '../../core/http/contract.ts'

export function textFor(control: Control, value: unknown): string {
  if (control.kind === 'json') return JSON.stringify(value, null, 2)
  return Array.isArray(value) ? value.join('\n') : String(value)
}

/** What a person typed, as a value. Text that is not one is passed on, so that the host names what is allowed. */
export function valueFor(control: Control, text: string): unknown {
  switch (control.kind) {
    case 'number': {
      // A Chinese input method types full-width digits.
      const digits = text.normalize('NFKC').trim()
      return /^-?\d+(?:\.\d+)?$/.test(digits) ? Number(digits) : text
    }
    case 'lines':
      return text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean)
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
