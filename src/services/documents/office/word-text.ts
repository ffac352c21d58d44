// The running text of one part of a Word file.

import { linesIn, linkTo, PICTURE, proposed, rowLine, textOfSpans, type Span } from '../markup.ts'
import { equationText } from './equations.ts'
import { symbolText, viewOfControl, viewOfField, type FieldView } from './word-fields.ts'
import { lookOfRun, marksOfRun, type Properties, type WordStyles } from './word-styles.ts'
import { attribute, child, elementsIn, find, textIn, type Element } from './xml.ts'

const CHARACTERS = new Map(
  Object.entries({
    tab: '\t',
    ptab: '\t',
    br: '\n',
    cr: '\n',
    noBreakHyphen: '-',
    blip: PICTURE,
    imagedata: PICTURE,
  }),
)
const TRACKED = new Map<string, 'insertion' | 'deletion'>([
  ['ins', 'insertion'],
  ['moveTo', 'insertion'],
  ['del', 'deletion'],
  ['moveFrom', 'deletion'],
])
/** The second copy of a text box, formatting, and the reading aids above CJK text. */
const UNSEEN = /^(?:Fallback|rt|\w+Pr)$/
/** More than is ever quoted. */
const ANCHOR_MAX_CHARS = 4000

/** What the parts of one file share. */
export interface WordContext {
  styles: WordStyles
  listLabel: (paragraph: Properties) => string
  /** Filled with the text that each comment is attached to, by its id. */
  anchors: Map<string | undefined, string>
  /** The number of a footnote or an endnote. */
  noteNumber: (kind: string, id: string | undefined) => number
  /** Hears of all text outside tables, where programs differ in what they take from the table's style. */
  onText: (text: string, look: string) => void
}

interface OpenField {
  instruction: string
  form: Element | undefined
  /** Set where its result begins. */
  view?: FieldView
}

function proposalsIn(properties: Element | undefined): string[] {
  return elementsIn(properties).flatMap((each) => {
    const change = TRACKED.get(each.name)
    return change ? proposed(change, attribute(each, 'author')) : []
  })
}

/** A line for each paragraph and each table row that has text. */
export function wordLines(
  root: Element,
  { styles, listLabel, anchors, noteNumber, onText }: WordContext,
  addressOf: (relation: string | undefined) => string | undefined = () => undefined,
): string[] {
  // Both may reach across paragraphs.
  const [openComments, fields] = [new Set<string | undefined>(), [] as OpenField[]]

  function paragraphLines(paragraph: Element, isInTable: boolean): string[] {
    const properties = styles.ofParagraph(paragraph)
    const [label, spans, boxes] = [listLabel(properties), [] as Span[], [] as string[]]
    const pointComments: (string | undefined)[] = []

    function anchor(text: string): void {
      for (const id of openComments) {
        const sofar = anchors.get(id) ?? ''
        if (sofar.length < ANCHOR_MAX_CHARS) anchors.set(id, sofar + text)
      }
    }

    function add(text: string, outer: string[], inner: string[] = []): void {
      if (fields.some(({ view }) => !view || view.text !== undefined)) return
      spans.push({ text, marks: [...outer, ...fields.flatMap(({ view }) => view?.marks ?? []), ...inner] })
      anchor(text)
    }

    function followField(character: Element, marks: string[]): void {
      const type = attribute(character, 'fldCharType')
      if (type === 'begin') return void fields.push({ instruction: '', form: child(character, 'ffData') })
      const field = fields.pop()
      if (!field) return
      const view = field.view ?? viewOfField(field.instruction, field.form)
      if (!field.view && view.text) add(view.text, marks, view.marks)
      if (type === 'separate') fields.push({ ...field, view })
    }

    function visit(element: Element, marks: string[], run?: Properties): void {
      const { name } = element
      const descend = (more: string[] = [], within = run): void =>
        elementsIn(element).forEach((each) => visit(each, [...marks, ...more], within))
      const show = (view: FieldView): void =>
        view.text ? add(view.text, marks, view.marks) : descend(view.marks)
      const [character, change] = [CHARACTERS.get(name), TRACKED.get(name)]
      if (UNSEEN.test(name)) return
      if (character) return add(character, marks, run && name !== 'blip' ? marksOfRun(run) : [])
      if (change)
        return elementsIn(element).forEach((each) =>
          visit(each, [proposed(change, attribute(element, 'author')), ...marks], run),
        )
      switch (name) {
        case 'r':
          return descend([], styles.ofRun(element, paragraph))
        case 't':
        case 'delText':
          if (run && !isInTable && fields.length === 0) onText(textIn(element), lookOfRun(run, properties))
          return add(textIn(element), marks, run && marksOfRun(run))
        case 'sym':
          return add(symbolText(element), marks)
        case 'oMath':
          return add(equationText(element), marks)
        case 'footnoteReference':
        case 'endnoteReference':
          return add(`[^${noteNumber(name.replace('Reference', ''), attribute(element, 'id'))}]`, marks)
        case 'hyperlink':
          return descend(linkTo(addressOf(attribute(element, 'id'))))
        case 'fldChar':
          return followField(element, marks)
        case 'instrText':
        case 'delInstrText':
          for (const field of fields.slice(-1)) field.instruction += textIn(element)
          return
        case 'fldSimple':
          return show(viewOfField(attribute(element, 'instr') ?? ''))
        case 'sdt':
          return show(viewOfControl(element))
        case 'txbxContent':
          return void boxes.push(...blockLines(element, true))
        case 'commentReference':
          return void pointComments.push(attribute(element, 'id'))
        default:
          return followComment(element) ? undefined : descend()
      }
    }

    visit(paragraph, [])
    anchor(' ')
    for (const id of pointComments)
      if (!anchors.get(id)?.trim()) anchors.set(id, spans.map(({ text }) => text).join(''))
    // A proposal to split or join paragraphs. It goes without saying where the text before it is proposed too.
    const breaks = proposalsIn(child(child(paragraph, 'pPr'), 'rPr'))
    if (breaks.length > 0 && spans.at(-1)?.marks[0] !== breaks[0]) spans.push({ text: '¶', marks: breaks })
    const text = textOfSpans(spans)
    return [...linesIn(text.trim() && label + text), ...boxes]
  }

  function followComment(element: Element): boolean {
    if (element.name === 'commentRangeStart') openComments.add(attribute(element, 'id'))
    else if (element.name === 'commentRangeEnd') openComments.delete(attribute(element, 'id'))
    else return false
    return true
  }

  function blockLines(element: Element, isInTable: boolean): string[] {
    if (UNSEEN.test(element.name) || followComment(element)) return []
    if (element.name === 'p') return paragraphLines(element, isInTable)
    if (element.name !== 'tr') return elementsIn(element).flatMap((each) => blockLines(each, isInTable))
    const marks = proposalsIn(child(element, 'trPr'))
    return rowLine(find(element, 'tc').map((cell) => blockLines(cell, true))).map((text) =>
      marks.some((mark) => text.includes(mark)) ? text : textOfSpans([{ text, marks }]),
    )
  }

  return blockLines(root, false)
}
