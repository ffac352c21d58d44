import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { UNPACKED_MAX_BYTES, Unreadable } from '../formats.ts'
import { digestOf, digestOfSet, type Traits } from '../traits.ts'
import { outlineOf, type Outline } from './outline.ts'
import { find, parseXml, textIn, type Element, type Stream } from './xml.ts'

/** Office wraps a file that has a password in its older container format. */
const COMPOUND_FILE = 0xd0cf11e0
/** What is read in a few seconds: about a million cells. */
const TAGS_MAX = 5_500_000
/** Pictures past it are known by their size. */
const BINARY_MAX_BYTES = 64 * 1024 * 1024

const XML_PART = /\.(?:xml|rels|vml)$/i
const PICTURE_PART = /(?:^|\/)(?:media|pictures)\/./
/** Statistics, previews, the program's own settings, and tables whose order a save changes. */
const IGNORED_PART =
  /\/$|\.rels$|^(?:docprops|thumbnails|configurations2|objectreplacements|meta-inf|customxml)\/|(?:^|\/)(?:printersettings|fonts|persons|pivotcache)\/|^(?:xl|word)\/styles|(?:^|\/)(?:\[content_types]|meta|settings|websettings|fonttable|people|commentsids|commentsextensible|calcchain|sharedstrings|viewprops|presprops|revisioninfo|changesinfo\d*)\.xml$|^(?:manifest\.rdf|layout-cache)$/
/** Only their background counts. */
const TEMPLATE_PART = /(?:masters|layouts|notesslides)\//

export interface Relation {
  id: string
  /** The last word of the relation's type. */
  type: string
  /** A part's name, or an address outside. */
  target: string
}

/** A zip of XML parts, as Office and OpenDocument files are. Letter case does not count in a part's name. */
export interface Zip {
  /** Throws if the part is missing. */
  part: (name: string, stream?: Stream) => Element
  has: (name: string) => boolean
  /** What the part `name` refers to. */
  relations: (name: string) => Relation[]
  /** The parts of one type that `name` refers to. */
  related: (name: string, type: string, stream?: Stream) => Element[]
  /** To be asked last. `more` is a digest of details that the format's reader has gathered. */
  traits: (more?: string) => Partial<Traits>
}

function countTags(bytes: Uint8Array): number {
  let count = 0
  for (let index = 0; index < bytes.length; index++) if (bytes[index] === 0x3c) count++
  return count
}

/** The XML parts, and a digest of each other part. */
function unpack(bytes: Buffer): { parts: Map<string, Uint8Array>; binaries: Map<string, string> } {
  if (bytes.readUInt32BE() === COMPOUND_FILE) throw new Unreadable('encrypted')
  const [parts, binaries] = [new Map<string, Uint8Array>(), new Map<string, string>()]
  let [xmlBytes, binaryBytes, tags] = [0, 0, 0]
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!XML_PART.test(name)) {
        binaries.set(name.toLowerCase(), String(originalSize))
        return (binaryBytes += originalSize) <= BINARY_MAX_BYTES
      }
      if ((xmlBytes += originalSize) > UNPACKED_MAX_BYTES) throw new Unreadable('unpacks-too-large')
      return true
    },
  })
  for (const [name, file] of Object.entries(files)) {
    if (!XML_PART.test(name)) binaries.set(name.toLowerCase(), digestOf(file))
    else if ((tags += countTags(file)) > TAGS_MAX) throw new Unreadable('too-complex')
    else parts.set(name.toLowerCase().replaceAll('\\', '/'), file)
  }
  return { parts, binaries }
}

export function openZip(bytes: Buffer): Zip {
  const { parts, binaries } = unpack(bytes)
  const outlines = new Map<string, Outline>()
  const addresses = new Set<string>()
  const has = (name: string): boolean => parts.has(name.toLowerCase())

  function part(name: string, stream?: Stream): Element {
    const key = name.toLowerCase()
    const file = parts.get(key)
    if (!file) throw new Error(`${name} is missing`)
    const root = parseXml(file, stream)
    if (!IGNORED_PART.test(key)) {
      const { settings, lengths } = outlineOf(TEMPLATE_PART.test(key) ? find(root, 'bg')[0] : root)
      outlines.set(key, { settings: digestOf(settings), lengths })
    }
    return root
  }

  /** For a part that no text comes from. Old drawings are often no proper XML, which is no damage. */
  function partIfSound(name: string): Element | undefined {
    try {
      return part(name)
    } catch {
      return undefined
    }
  }

  function relations(name: string): Relation[] {
    const folder = posix.dirname(name)
    const list = posix.join(folder, '_rels', `${posix.basename(name)}.rels`)
    return (has(list) ? find(part(list), 'Relationship') : []).map(
      ({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => {
        if (TargetMode === 'External') addresses.add(Target)
        const target = TargetMode === 'External' ? Target : posix.resolve('/', folder, Target).slice(1)
        return { id: Id, type: posix.basename(Type), target }
      },
    )
  }

  function program(): string {
    const [office, open] = [partIfSound('docProps/app.xml'), partIfSound('meta.xml')]
    return [...find(office, 'Application', 'AppVersion'), ...find(open, 'generator')].map(textIn).join()
  }

  return {
    part,
    has,
    relations,
    related: (name, type, stream) =>
      relations(name)
        .filter((relation) => relation.type === type && has(relation.target))
        .map(({ target }) => part(target, stream)),
    traits(more = '') {
      for (const name of parts.keys()) if (!outlines.has(name) && !IGNORED_PART.test(name)) partIfSound(name)
      // A chart keeps its numbers a second time, in a workbook.
      const hasCharts = parts.keys().some((name) => name.includes('/charts/'))
      const kept = [...binaries].filter(
        ([name]) => !IGNORED_PART.test(name) && !(hasCharts && name.endsWith('.xlsx')),
      )
      const binaryDigest = (isPicture: boolean): string =>
        digestOfSet(kept.flatMap(([name, digest]) => (PICTURE_PART.test(name) === isPicture ? digest : [])))
      return {
        pictures: binaryDigest(true),
        embedded: binaryDigest(false),
        details: digestOfSet([...outlines.values().map(({ settings }) => settings), ...addresses, more]),
        lengths: Math.round(outlines.values().reduce((sum, { lengths }) => sum + lengths, 0) * 10) / 10,
        program: digestOf(program()),
      }
    },
  }
}

/** The name of an Office file's main part. */
export function mainPart(zip: Zip): string {
  return zip.relations('').find(({ type }) => type === 'officeDocument')?.target ?? ''
}

/** Returns the function that gives the target of one of the part's relations. */
export function targetsOf(zip: Zip, name: string): (id: string | undefined) => string | undefined {
  const targets = new Map<string | undefined, string>(
    zip.relations(name).map(({ id, target }) => [id, target]),
  )
  return (id) => targets.get(id)
}
