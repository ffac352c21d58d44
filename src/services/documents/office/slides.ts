import type { Extract } from '../formats.ts'
import { commentLine, section } from '../markup.ts'
import { chartLines, drawingLines } from './drawings.ts'
import { attribute, child, find, isTrue, textIn, type Element } from './xml.ts'
import { mainPart, openZip, targetsOf, type Zip } from './zip.ts'

/** The older kind of comment gives its place in 576ths of an inch, and a shape in 914,400ths. */
const COMMENT_UNIT = 914_400 / 576

const plainText = (element: Element | undefined): string =>
  find(element, 'p')
    .map((paragraph) => find(paragraph, 't').map(textIn).join(''))
    .join('\r')

function isAt(shape: Element, position: Element | undefined): boolean {
  const frame = find(shape, 'xfrm')[0]
  return ['x', 'y'].every((axis) => {
    const offset =
      Number(attribute(position, axis)) * COMMENT_UNIT - Number(attribute(child(frame, 'off'), axis))
    return offset >= 0 && offset <= Number(attribute(child(frame, 'ext'), `c${axis}`))
  })
}

/** The text that a comment is attached to, or lies on. */
function anchorOf(comment: Element, slide: Element): string {
  const shapes = find(slide, 'sp', 'graphicFrame')
  const [mark, range] = [find(comment, 'spMk', 'graphicFrameMk')[0], find(comment, 'txMk')[0]]
  if (!mark)
    return plainText(shapes.findLast((shape) => !comment.attributes.id && isAt(shape, child(comment, 'pos'))))
  const text = plainText(
    shapes.find((shape) => find(shape, 'cNvPr')[0]?.attributes.id === mark.attributes.id),
  )
  const start = Number(attribute(range, 'cp') ?? 0)
  return text.slice(start, start + Number(attribute(range, 'len') ?? text.length))
}

function commentLines(lists: Element[], slide: Element, authors: Map<unknown, string | undefined>): string[] {
  const said = (comment: Element) => ({
    author: authors.get(comment.attributes.authorId),
    text: textIn(child(comment, 'text')) || plainText(child(comment, 'txBody')),
  })
  return lists
    .flatMap((list) => find(list, 'cm'))
    .flatMap((comment) => [
      commentLine({
        ...said(comment),
        anchor: anchorOf(comment, slide),
        isResolved: comment.attributes.status === 'resolved',
      }),
      ...find(comment, 'reply').map((reply) => commentLine({ ...said(reply), kind: 'Reply' })),
    ])
}

function authorsOf(zip: Zip, main: string): Map<unknown, string | undefined> {
  const lists = [...zip.related(main, 'commentAuthors'), ...zip.related(main, 'authors')]
  const authors = lists.flatMap((list) => find(list, 'cmAuthor', 'author'))
  return new Map(authors.map(({ attributes: { id, name } }) => [id, name]))
}

/** Text that stands on every slide of a kind. A placeholder's is only a prompt. */
function masterLines(zip: Zip, main: string): string[] {
  const masters = zip.relations(main).filter(({ type, target }) => type === 'slideMaster' && zip.has(target))
  const parts = masters.flatMap(({ target }) => [zip.part(target), ...zip.related(target, 'slideLayout')])
  const shapes = parts.flatMap((part) => find(part, 'sp')).filter((shape) => find(shape, 'ph').length === 0)
  return [...new Set(shapes.flatMap((shape) => drawingLines(shape)))].sort()
}

export function readSlides(bytes: Buffer): Extract {
  const zip = openZip(bytes)
  const main = mainPart(zip)
  const [targetOf, authors] = [targetsOf(zip, main), authorsOf(zip, main)]
  // The list gives the order; the parts' own names keep the order in which slides were made.
  const lines = find(find(zip.part(main), 'sldIdLst')[0], 'sldId').flatMap((entry, index) => {
    const name = targetOf(attribute(entry, 'id')) ?? ''
    const slide = zip.part(name)
    const isShown = isTrue(child(slide, 'sld')?.attributes.show ?? '1')
    return [
      `[Slide ${index + 1}${isShown ? '' : ', hidden'}]`,
      ...drawingLines(slide, targetsOf(zip, name)),
      ...chartLines(zip, name),
      ...zip
        .related(name, 'notesSlide')
        .flatMap((notes) => drawingLines(notes).map((line) => `Notes: ${line}`)),
      ...commentLines(zip.related(name, 'comments'), slide, authors),
    ]
  })
  return { lines: [...lines, ...section('Master', masterLines(zip, main))], traits: zip.traits() }
}
