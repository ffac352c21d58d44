import { Unreadable, type Extract } from '../formats.ts'
import {
  checkBox,
  commentLine,
  highlighted,
  linesIn,
  linkTo,
  LOWERED,
  PICTURE,
  proposed,
  RAISED,
  rowLine,
  section,
  STRUCK,
  textOfSpans,
  type Comment,
  type Span,
} from '../markup.ts'
import { createLookDigest, digestOf } from '../traits.ts'
import { colourName } from './colours.ts'
import { attribute, child, elementsIn, find, isTrue, textIn, type Element } from './xml.ts'
import { openZip } from './zip.ts'

const CHARACTERS = new Map(
  Object.entries({
    tab: '\t',
    'line-break': '\n',
    image: PICTURE,
    'page-number': '{page}',
    'page-count': '{numpages}',
  }),
)
const UNSEEN = new Set(['tracked-changes', 'note-citation', 'forms', 'desc', 'title', 'ruby-text'])
const [SPACES_MAX, INHERITANCE_MAX] = [100, 20]
const LOOKS = {
  text: 'font-weight font-style font-size font-name color text-underline-style',
  paragraph: 'text-align line-height text-indent margin-left margin-top margin-bottom break-before',
}

/** What the text refers to by name. */
interface Definitions {
  /** A style, and those that it is based on. */
  lineage: (name: string | undefined) => Element[]
  onText: (text: string, look: string) => void
  /** Tracked changes and form controls. */
  byId: Map<string | undefined, Element>
}

/** `styles` are those of the text and of what is around it, the innermost first. */
const propertyOf = (styles: (Element | undefined)[], kind: string, name: string): string | undefined =>
  styles.map((style) => attribute(child(style, `${kind}-properties`), name)).find(Boolean)

const lookOf = (styles: (Element | undefined)[]): string =>
  Object.entries(LOOKS)
    .flatMap(([kind, names]) => names.split(' ').map((name) => propertyOf(styles, kind, name)))
    .join()

/** Of pages, pictures and tables, and which paragraphs are headings or items of a list. */
function layoutOf(element: Element | undefined): string {
  const sizes = ['width', 'height', 'page-width', 'page-height'].map((name) => attribute(element, name) ?? '')
  const own = /^(?:p|h|list-item|table|frame|page-layout-properties)$/.test(element?.name ?? '')
  return (own ? element?.name + sizes.join('') : '') + elementsIn(element).map(layoutOf).join('')
}

function marksOf(styles: (Element | undefined)[]): string[] {
  const property = (name: string): string | undefined => propertyOf(styles, 'text', name)
  const position = property('text-position') ?? ''
  return [
    ...(isTrue(property('text-line-through-style')) ? [STRUCK] : []),
    ...highlighted(colourName(property('background-color'))),
    ...(/^(?:super|[1-9])/.test(position) ? [RAISED] : /^(?:sub|-)/.test(position) ? [LOWERED] : []),
  ]
}

const authorOf = (element: Element | undefined): string => textIn(find(element, 'creator')[0])

function controlText(control: Element | undefined): string {
  const state = attribute(control, 'current-state') ?? attribute(control, 'current-selected')
  return ['checkbox', 'radio'].includes(control?.name ?? '')
    ? checkBox(state === 'checked' || state === 'true')
    : `[field ${attribute(control, 'name')}: ${attribute(control, 'current-value') ?? ''}]`
}

/** A line for each paragraph and table row. The comments that it meets are added to `comments`. */
function textLines(root: Element, definitions: Definitions, comments: Comment[]): string[] {
  const [openChanges, openComments] = [new Map<Element | undefined, string>(), new Map<unknown, Comment>()]
  const linesOf = (element: Element | undefined): string[] => elementsIn(element).flatMap(blockLines)

  function paragraphLines(paragraph: Element): string[] {
    const [spans, nested] = [[] as Span[], [] as string[]]

    function add(text: string, marks: string[]): void {
      spans.push({ text, marks: [...openChanges.values(), ...marks] })
      for (const comment of openComments.values()) comment.anchor += text
    }

    function visit(node: Element | string, outer: string[], styles: (Element | undefined)[]): void {
      if (typeof node === 'string') {
        definitions.onText(node, lookOf(styles))
        return add(node, [...outer, ...marksOf(styles)])
      }
      const { name, children } = node
      const [character, change] = [
        CHARACTERS.get(name),
        definitions.byId.get(attribute(node, 'change-id') ?? ''),
      ]
      if (UNSEEN.has(name)) return
      if (character) return visit(character, outer, styles)
      switch (name) {
        case 's':
          return visit(' '.repeat(Math.min(Number(attribute(node, 'c') ?? 1), SPACES_MAX)), outer, styles)
        case 'change':
          return add(find(change, 'p', 'h').map(textIn).join(' ¶ '), [proposed('deletion', authorOf(change))])
        case 'change-start': {
          const kind = (['insertion', 'deletion'] as const).find((each) => child(change, each))
          if (kind) openChanges.set(change, proposed(kind, authorOf(change)))
          return
        }
        case 'change-end':
          return void openChanges.delete(change)
        case 'annotation': {
          const text = find(node, 'p').map(textIn).join(' ')
          const comment = {
            author: authorOf(node),
            text,
            anchor: '',
            isResolved: isTrue(attribute(node, 'resolved')),
          }
          comments.push(comment)
          if (ranges.has(attribute(node, 'name'))) openComments.set(attribute(node, 'name'), comment)
          return
        }
        case 'annotation-end':
          return void openComments.delete(attribute(node, 'name'))
        case 'control':
          return add(controlText(definitions.byId.get(attribute(node, 'control'))), outer)
        case 'text-box':
        case 'note-body':
          return void nested.push(...linesOf(node))
        default: {
          const within = [...definitions.lineage(attribute(node, 'style-name')), ...styles]
          const link = name === 'a' ? linkTo(attribute(node, 'href')) : []
          for (const each of children) visit(each, [...outer, ...link], within)
        }
      }
    }

    const earlier = comments.length
    visit(paragraph, [], [])
    for (const comment of comments.slice(earlier)) comment.anchor ||= spans.map(({ text }) => text).join('')
    return [...linesIn(textOfSpans(spans)), ...nested]
  }

  function blockLines(element: Element): string[] {
    if (UNSEEN.has(element.name)) return []
    if (element.name === 'table-row') return rowLine(find(element, 'table-cell').map(linesOf))
    return /^(?:p|h|change(?:-start|-end)?)$/.test(element.name) ? paragraphLines(element) : linesOf(element)
  }

  const ranges = new Set(find(root, 'annotation-end').map((end) => attribute(end, 'name')))
  return blockLines(root)
}

export function readOdt(bytes: Buffer): Extract {
  const zip = openZip(bytes)
  const optional = (name: string): Element | undefined => (zip.has(name) ? zip.part(name) : undefined)
  if (find(optional('META-INF/manifest.xml'), 'encryption-data').length > 0) throw new Unreadable('encrypted')
  const [content, common] = [zip.part('content.xml'), optional('styles.xml')]
  const keyed = (elements: Element[], key: string): Map<string | undefined, Element> =>
    new Map(elements.map((each) => [attribute(each, key) ?? '?', each]))
  const [styles, formatting] = [
    keyed([...find(common, 'style'), ...find(content, 'style')], 'name'),
    createLookDigest(),
  ]
  function lineage(name: string | undefined, depth = 0): Element[] {
    const style = depth < INHERITANCE_MAX && styles.get(name)
    return style ? [style, ...lineage(attribute(style, 'parent-style-name'), depth + 1)] : []
  }
  const definitions = {
    lineage,
    onText: formatting.add,
    byId: keyed([...find(content, 'changed-region'), ...find(content, 'form').flatMap(elementsIn)], 'id'),
  }
  const comments: Comment[] = []
  const lines = [
    ...textLines(content, definitions, comments),
    ...section(
      'Header and footer',
      find(common, 'master-page').flatMap((page) => textLines(page, definitions, [])),
    ),
  ]
  const { pictures = '', program = '' } = zip.traits()
  const details = digestOf(layoutOf(content) + layoutOf(find(common, 'page-layout')[0]))
  return {
    lines: [...lines, ...section('Comments', comments.map(commentLine))],
    traits: { pictures, program, formatting: formatting.finish(), details },
  }
}
