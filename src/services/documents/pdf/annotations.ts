// Comments, marks and form fields on a PDF page.

import { oneLine } from '../../../core/text/format.ts'
import { checkBox, commentLine } from '../markup.ts'
import type { Line } from './lines.ts'

/** In points. A note further than this from any line is attached to the page. */
const NOTE_DISTANCE_MAX = 30

const KINDS: Partial<Record<string, string>> = {
  Text: 'Comment',
  FreeText: 'Typed note',
  Highlight: 'Highlight',
  Underline: 'Underline',
  Squiggly: 'Underline',
  StrikeOut: 'Strikeout',
  Caret: 'Proposed insertion',
  Stamp: 'Stamp',
  FileAttachment: 'Attached file',
  Redact: 'Proposed redaction',
}

/** What we use of pdf.js's description. */
export interface Annotation {
  subtype: string
  rect: number[]
  color?: Uint8ClampedArray | null
  url?: string
  titleObj?: { str: string }
  contentsObj?: { str: string }
  overlaidText?: string
  inReplyTo?: string
  state?: string | null
  fieldName?: string
  fieldValue?: string | string[] | null
  exportValue?: string
  buttonValue?: string
  checkBox?: boolean
  radioButton?: boolean
  pushButton?: boolean
  password?: boolean
}

function fieldLine(field: Annotation): string[] {
  const { fieldName = '', fieldValue, exportValue, buttonValue } = field
  if (field.pushButton || field.password) return []
  if (field.checkBox)
    return [`Field ${fieldName}: ${checkBox(fieldValue !== 'Off' && fieldValue === exportValue)}`]
  if (field.radioButton) return [`Field ${fieldName}: ${checkBox(fieldValue === buttonValue)} ${buttonValue}`]
  return [`Field ${fieldName}: ${oneLine([fieldValue].flat().join(', ')) || '(empty)'}`]
}

function lineBeside({ rect: [, bottom = 0, , top = 0] }: Annotation, lines: Line[]): string | undefined {
  const distanceOf = ({ y }: Line): number => Math.abs(y - (bottom + top) / 2)
  const near = lines.filter((line) => distanceOf(line) <= NOTE_DISTANCE_MAX)
  return near.sort((left, right) => distanceOf(left) - distanceOf(right))[0]?.text
}

export function annotationLines(annotation: Annotation, lines: Line[]): string[] {
  const { subtype, titleObj, contentsObj, overlaidText, inReplyTo, state } = annotation
  if (subtype === 'Widget') return fieldLine(annotation)
  // A popup is the window of another annotation.
  if (subtype === 'Popup' || subtype === 'Link') return []
  return [
    commentLine({
      kind: inReplyTo && subtype === 'Text' ? 'Reply' : (KINDS[subtype] ?? 'Drawing'),
      author: titleObj?.str,
      text: contentsObj?.str || state || '',
      anchor: overlaidText || (inReplyTo ? undefined : lineBeside(annotation, lines)),
    }),
  ]
}
