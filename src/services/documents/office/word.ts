import type { Extract } from '../formats.ts'
import { commentLine, section } from '../markup.ts'
import { createLookDigest } from '../traits.ts'
import { chartLines } from './drawings.ts'
import { listCounter } from './word-lists.ts'
import { wordStyles } from './word-styles.ts'
import { wordLines, type WordContext } from './word-text.ts'
import { attribute, child, find, isTrue, type Element } from './xml.ts'
import { mainPart, openZip, targetsOf, type Zip } from './zip.ts'

/** Programs round a page's measures differently. This is about a millimetre. */
const PAGE_UNIT = 57

function commentLines(zip: Zip, main: string, context: WordContext): string[] {
  const extras = new Map(
    find(zip.related(main, 'commentsExtended')[0], 'commentEx').map((each) => [
      attribute(each, 'paraId'),
      each,
    ]),
  )
  const inOrder = [...context.anchors.keys()]
  const placeOf = (comment: Element): number => inOrder.indexOf(attribute(comment, 'id'))
  return find(zip.related(main, 'comments')[0], 'comment')
    .sort((left, right) => placeOf(left) - placeOf(right))
    .map((comment) => {
      const extra = extras.get(attribute(find(comment, 'p').at(-1), 'paraId'))
      return commentLine({
        kind: attribute(extra, 'paraIdParent') && 'Reply',
        author: attribute(comment, 'author'),
        anchor: context.anchors.get(attribute(comment, 'id')),
        text: wordLines(comment, context).join(' '),
        isResolved: isTrue(attribute(extra, 'done')),
      })
    })
}

function pageOf(body: Element): string {
  const page = find(body, 'sectPr').at(-1)
  const [size, margins] = [child(page, 'pgSz'), child(page, 'pgMar')]
  return [attribute(size, 'w'), attribute(size, 'h'), attribute(margins, 'left'), attribute(margins, 'right')]
    .map((measure) => Math.round(Number(measure) / PAGE_UNIT))
    .join()
}

export function readWord(bytes: Buffer): Extract {
  const zip = openZip(bytes)
  const main = mainPart(zip)
  const [formatting, noteNumbers] = [createLookDigest(), new Map<string, number>()]
  const context: WordContext = {
    styles: wordStyles(zip.related(main, 'styles')[0]),
    listLabel: listCounter(zip.related(main, 'numbering')[0]),
    anchors: new Map(),
    noteNumber(kind, id) {
      const number = noteNumbers.get(`${kind} ${id}`) ?? noteNumbers.size + 1
      noteNumbers.set(`${kind} ${id}`, number)
      return number
    },
    onText: formatting.add,
  }
  const aside = { ...context, onText() {} }

  /** Sorted and without copies, because a save may order them anew and write one for each kind of page. */
  const margins = (kind: string): string[] => [
    ...new Set(
      zip
        .related(main, kind)
        .flatMap((part) => wordLines(part, aside))
        .sort(),
    ),
  ]
  const notes = (kind: string): string[] =>
    find(zip.related(main, `${kind}s`)[0], kind).flatMap((note) => {
      const text = wordLines(note, aside).join(' ').trim()
      return text && !attribute(note, 'type')
        ? `[^${context.noteNumber(kind, attribute(note, 'id'))}] ${text}`
        : []
    })

  const body = zip.part(main)
  const lines = [
    ...wordLines(body, context, targetsOf(zip, main)),
    ...section('Charts', chartLines(zip, main)),
    ...section('Header', margins('header')),
    ...section('Footer', margins('footer')),
    ...section('Footnotes', notes('footnote')),
    ...section('Endnotes', notes('endnote')),
    ...section('Comments', commentLines(zip, main, aside)),
  ]
  formatting.add('page', pageOf(body))
  return { lines, traits: { ...zip.traits(context.styles.details()), formatting: formatting.finish() } }
}
