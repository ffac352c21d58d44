import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { SaxesParser } from 'saxes'
import { UNPACKED_MAX_BYTES, Unreadable } from './contract.ts'

/** An XML element. Names are without their prefix, which each program chooses for itself. */
export interface Element {
  name: string
  attributes: Record<string, string>
  children: (Element | string)[]
}

/** A zip of XML parts, as Office and OpenDocument files are. */
export interface Zip {
  /** Throws if the part is missing. */
  part: (name: string) => Element
  has: (name: string) => boolean
  /** The parts that `name` refers to. `type` is the last word of the relation's type. */
  relations: (name: string) => { id: string; type: string; target: string }[]
}

function parseXml(bytes: Uint8Array): Element {
  const root: Element = { name: '', attributes: {}, children: [] }
  const open = [root]
  const parser = new SaxesParser()
  const addText = (text: string): unknown => open.at(-1)?.children.push(text)
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('closetag', () => open.pop())
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name: name.slice(name.indexOf(':') + 1), attributes, children: [] }
    open.at(-1)?.children.push(element)
    open.push(element)
  })
  parser.write(new TextDecoder().decode(bytes)).close()
  return root
}

/** The outermost elements called `name` below `parent`, in document order. */
export function find(parent: Element | undefined, name: string): Element[] {
  return (parent?.children ?? []).flatMap((child) =>
    typeof child === 'string' ? [] : child.name === name ? [child] : find(child, name),
  )
}

export function textIn(node: Element | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textIn).join('') ?? '')
}

/** The value of the attribute `PREFIX:name`, whatever the prefix. */
export function prefixed({ attributes }: Element, name: string): string | undefined {
  return Object.entries(attributes).find(([key]) => key.endsWith(`:${name}`))?.[1]
}

/** Office wraps a file that has a password in its older container format. */
const COMPOUND_FILE = 0xd0cf11e0

export function openZip(bytes: Buffer): Zip {
  if (bytes.readUInt32BE() === COMPOUND_FILE) throw new Unreadable('encrypted')
  let unpacked = 0
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false
      if ((unpacked += originalSize) > UNPACKED_MAX_BYTES) throw new Unreadable('unpacks-too-large')
      return true
    },
  })
  const has = (name: string): boolean => Object.hasOwn(files, name)

  function part(name: string): Element {
    const file = files[name]
    if (!file) throw new Error(`${name} is missing`)
    return parseXml(file)
  }

  return {
    part,
    has,
    relations(name) {
      const folder = posix.dirname(name)
      const list = posix.join(folder, '_rels', `${posix.basename(name)}.rels`)
      return (has(list) ? find(part(list), 'Relationship') : []).map(
        ({ attributes: { Id = '', Type = '', Target = '' } }) => ({
          id: Id,
          type: posix.basename(Type),
          target: posix.resolve('/', folder, Target).slice(1),
        }),
      )
    },
  }
}

/** The name of an Office file's main part. */
export function mainPart(zip: Zip): string {
  return zip.relations('').find(({ type }) => type === 'officeDocument')?.target ?? ''
}
