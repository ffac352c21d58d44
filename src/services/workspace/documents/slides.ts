import { OFFICE, paragraphsOf } from './paragraphs.ts'
import { find, mainPart, openZip, prefixed, textIn, type Zip } from './zip.ts'

/** A field is the slide's number or the date, which change without anyone editing them. */
const SLIDE_TEXT = { ...OFFICE, hidden: [...OFFICE.hidden, 'fld'] }

/** The text that a slide shows from other parts: speaker's notes, SmartArt and charts. */
function attachedLines(zip: Zip, type: string, target: string): string[] {
  if (!['notesSlide', 'diagramData', 'chart'].includes(type) || !zip.has(target)) return []
  const part = zip.part(target)
  const series = find(part, 'ser').map((each) => `Chart: ${find(each, 'v').map(textIn).join(', ')}`)
  return [
    ...paragraphsOf(part, SLIDE_TEXT).map((line) => (type === 'notesSlide' ? `Notes: ${line}` : line)),
    ...series,
  ]
}

export function slideLines(bytes: Buffer): string[] {
  const zip = openZip(bytes)
  const main = mainPart(zip)
  const targets = new Map(zip.relations(main).map(({ id, target }) => [id, target]))
  // The list gives the order; the parts' own names keep the order in which slides were made.
  return find(find(zip.part(main), 'sldIdLst')[0], 'sldId').flatMap((entry, index) => {
    const slide = targets.get(prefixed(entry, 'id') ?? '') ?? ''
    const attached = zip.relations(slide).flatMap(({ type, target }) => attachedLines(zip, type, target))
    return [`[Slide ${index + 1}]`, ...paragraphsOf(zip.part(slide), SLIDE_TEXT), ...attached]
  })
}
