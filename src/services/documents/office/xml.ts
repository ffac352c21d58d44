import { SaxesParser } from 'saxes'
import { Unreadable } from '../formats.ts'

/** What the reader's heap has room for. */
const HELD_ELEMENTS_MAX = 600_000

/** An XML element. Its name is without the prefix, which each program chooses for itself. */
export interface Element {
  name: string
  attributes: Record<string, string>
  children: (Element | string)[]
}

/** Elements that are handed over one by one and not kept, as the rows of a sheet are. */
export interface Stream {
  name: string
  take: (element: Element) => void
}

export function parseXml(bytes: Uint8Array, stream?: Stream): Element {
  const root: Element = { name: '', attributes: {}, children: [] }
  const ancestors: Element[] = []
  const parser = new SaxesParser({ position: false, xmlns: false })
  let [open, held, heldOutside] = [root, 0, 0]
  const addText = (text: string): unknown => open.children.push(text)
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name: name.slice(name.indexOf(':') + 1), attributes, children: [] }
    if (element.name === stream?.name) heldOutside = held
    else open.children.push(element)
    if (++held > HELD_ELEMENTS_MAX) throw new Unreadable('too-complex')
    ancestors.push(open)
    open = element
  })
  parser.on('closetag', () => {
    if (open.name === stream?.name) {
      stream.take(open)
      held = heldOutside
    }
    open = ancestors.pop() ?? root
  })
  parser.write(new TextDecoder().decode(bytes)).close()
  return root
}

export const elementsIn = (parent: Element | undefined): Element[] =>
  parent?.children.filter((each) => typeof each !== 'string') ?? []

export const child = (parent: Element | undefined, name: string): Element | undefined =>
  parent?.children.find((each): each is Element => typeof each !== 'string' && each.name === name)

/** The outermost elements with one of the names below `parent`, in document order. */
export function find(parent: Element | undefined, ...names: string[]): Element[] {
  return elementsIn(parent).flatMap((each) => (names.includes(each.name) ? [each] : find(each, ...names)))
}

export function textIn(node: Element | string | undefined): string {
  if (typeof node === 'string') return node
  let text = ''
  for (const each of node?.children ?? []) text += textIn(each)
  return text
}

/** The value of an attribute, whatever its prefix. One that has a prefix comes before one that has none. */
export function attribute(element: Element | undefined, name: string): string | undefined {
  const suffix = `:${name}`
  for (const key in element?.attributes) if (key.endsWith(suffix)) return element.attributes[key]
  return element?.attributes[name]
}

/** The value of a child such as `<w:sz w:val="24"/>`. */
export const valueOf = (parent: Element | undefined, name: string): string | undefined =>
  attribute(child(parent, name), 'val')

export const isTrue = (value: string | undefined): boolean =>
  value !== undefined && !['0', 'false', 'off', 'none'].includes(value)

/** For an element such as `<w:b/>`, which is on unless its value says otherwise. */
export const isOn = (flag: Element | undefined): boolean =>
  flag !== undefined && isTrue(attribute(flag, 'val') ?? '1')
