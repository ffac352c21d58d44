// Word's fields and form controls.

import { checkBox, linkTo } from '../markup.ts'
import { attribute, child, find, isOn, valueOf, type Element } from './xml.ts'

/** These change without anyone editing them. */
const SELF_UPDATING =
  /^\s*(PAGE(?:REF)?|NUMPAGES|SECTIONPAGES|DATE|TIME|SAVEDATE|PRINTDATE|NUMWORDS|NUMCHARS)\b/i
/** Boxes and ticks in the Wingdings fonts. */
const SYMBOLS: Partial<Record<string, string>> = {
  A8: '☐',
  A3: '☐',
  '6F': '☐',
  FE: '☑',
  52: '☑',
  FD: '☒',
  54: '☒',
  78: '☒',
  FC: '✓',
  FB: '✗',
}

/** What a field shows: `text` in place of its stored result, or else that result with `marks`. */
export interface FieldView {
  text?: string
  marks: string[]
}

const named = (name: string | undefined): string[] => [['field', name].filter(Boolean).join(' ')]

export function viewOfField(instruction: string, form?: Element): FieldView {
  const [box, list] = [child(form, 'checkBox'), child(form, 'ddList')]
  if (box) return { text: checkBox(isOn(child(box, 'checked') ?? child(box, 'default'))), marks: [] }
  if (list) {
    const chosen = find(list, 'listEntry')[Number(valueOf(list, 'result') ?? valueOf(list, 'default') ?? 0)]
    return { text: attribute(chosen, 'val') ?? '', marks: named(valueOf(form, 'name')) }
  }
  if (form) return { marks: named(valueOf(form, 'name')) }
  const kind = SELF_UPDATING.exec(instruction)?.[1]
  if (kind) return { text: `{${kind.toLowerCase()}}`, marks: [] }
  return { marks: linkTo(/^\s*HYPERLINK\s+"([^"]+)"/.exec(instruction)?.[1]) }
}

export function viewOfControl(control: Element): FieldView {
  const properties = child(control, 'sdtPr')
  const [box, name] = [child(properties, 'checkbox'), valueOf(properties, 'alias')]
  return { ...(box && { text: checkBox(isOn(child(box, 'checked'))) }), marks: name ? named(name) : [] }
}

export function symbolText(symbol: Element): string {
  const code = attribute(symbol, 'char')?.toUpperCase() ?? ''
  return (attribute(symbol, 'font')?.startsWith('Wingdings') && SYMBOLS[code.slice(-2)]) || `[symbol ${code}]`
}
