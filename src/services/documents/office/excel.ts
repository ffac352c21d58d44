import { Unreadable, WORKBOOK_TEXT_MAX_BYTES, type Extract } from '../formats.ts'
import { by, checkBox, linkTo, PICTURE } from '../markup.ts'
import { parseAddress } from '../tables/addresses.ts'
import { linesOfSheets, withoutAuthors, withoutResults, type Sheet } from '../tables/grid.ts'
import { maskedSheet } from '../tables/secret-cells.ts'
import { createDigest, digestOf } from '../traits.ts'
import { chartLines, drawingLines } from './drawings.ts'
import { createSheetReader, richText, type Workbook } from './excel-cells.ts'
import { cellStyles } from './excel-styles.ts'
import { attribute, child, find, isTrue, textIn, type Element } from './xml.ts'
import { mainPart, openZip, targetsOf, type Zip } from './zip.ts'

/** A cell's address, and what is attached to it. */
type Attachment = [address: string | undefined, mark: string]

function commentsOn(zip: Zip, name: string, people: Map<unknown, string | undefined>): Attachment[] {
  const threads = find(zip.related(name, 'threadedComment')[0], 'threadedComment').map(
    (comment): Attachment => {
      const { ref, personId, parentId, done } = comment.attributes
      const heading = `${parentId ? 'reply' : 'comment'}${by(people.get(personId))}${isTrue(done) ? ', resolved' : ''}`
      return [ref, `${heading}: ${textIn(child(comment, 'text'))}`]
    },
  )
  // Excel keeps a copy of each thread as a note, for older programs.
  const threaded = new Set(threads.map(([address]) => address))
  const [list] = zip.related(name, 'comments')
  const authors = find(list, 'author').map(textIn)
  const notes = find(list, 'comment').flatMap((note): Attachment[] => {
    const { ref, authorId } = note.attributes
    const text = richText(child(note, 'text'))
    // Excel begins a note with its author's name. LibreOffice keeps no other.
    const author = authors[Number(authorId)]?.trim() || /^(.{1,60}):\r?\n/.exec(text)?.[1]
    const said = text.startsWith(`${author}:`) ? text.slice(`${author}:`.length) : text
    return threaded.has(ref) ? [] : [[ref, `comment${by(author)}: ${said.trim()}`]]
  })
  return [...threads, ...notes]
}

function linksOn(sheet: Element, addressOf: (id: string | undefined) => string | undefined): Attachment[] {
  return find(sheet, 'hyperlink').flatMap((link) =>
    linkTo(addressOf(attribute(link, 'id'))).map((mark): Attachment => [
      link.attributes.ref?.split(':')[0],
      mark,
    ]),
  )
}

/** Text boxes, charts and check boxes. */
function objectsOn(zip: Zip, name: string, sheet: Element): string[] {
  const targetOf = targetsOf(zip, name)
  const drawings = zip.relations(name).filter(({ type, target }) => type === 'drawing' && zip.has(target))
  const boxes = find(sheet, 'control').flatMap((control) => {
    const target = targetOf(attribute(control, 'id')) ?? ''
    const { objectType = '', checked } =
      (zip.has(target) && find(zip.part(target), 'formControlPr')[0]?.attributes) || {}
    return /^(?:CheckBox|Radio)$/.test(objectType)
      ? `${checkBox(checked === 'Checked')} ${control.attributes.name}`
      : []
  })
  return [
    ...drawings.flatMap(({ target }) => [
      ...drawingLines(zip.part(target)).flatMap((line) => (line === PICTURE ? [] : `Text box: ${line}`)),
      ...chartLines(zip, target, false),
    ]),
    ...boxes,
  ]
}

export function readExcel(bytes: Buffer): Extract {
  const zip = openZip(bytes)
  const main = mainPart(zip)
  const [book, targetOf] = [zip.part(main), targetsOf(zip, main)]
  const [formatting, details, strings] = [createDigest(), createDigest(), [] as string[]]
  zip.related(main, 'sharedStrings', { name: 'si', take: (item) => strings.push(richText(item)) })
  const people = new Map(
    find(zip.related(main, 'person')[0], 'person').map(({ attributes }) => [
      attributes.id,
      attributes.displayName,
    ]),
  )
  const date1904 = isTrue(find(book, 'workbookPr')[0]?.attributes.date1904)
  let charsLeft = WORKBOOK_TEXT_MAX_BYTES
  const workbook: Workbook = {
    strings,
    styleOf: cellStyles(zip.related(main, 'styles')[0], zip.related(main, 'theme')[0], date1904),
    spend(chars) {
      if ((charsLeft -= chars) < 0) throw new Unreadable('too-complex')
    },
    onFormat: (look, rest) => (formatting.add(look), details.add(rest)),
  }

  function sheetOf(entry: Element): Sheet[] {
    const name = targetOf(attribute(entry, 'id'))
    if (!name || !zip.has(name)) return []
    const reader = createSheetReader(workbook)
    const sheet = zip.part(name, { name: 'row', take: reader.takeRow })
    for (const [address = '', mark] of [
      ...linksOn(sheet, targetsOf(zip, name)),
      ...commentsOn(zip, name, people),
    ]) {
      const position = parseAddress(address)
      if (position) reader.mark(position, mark)
    }
    formatting.add(
      find(sheet, 'mergeCell')
        .map(({ attributes }) => attributes.ref ?? '')
        .sort()
        .join(),
    )
    const { name: title = '', state = 'visible' } = entry.attributes
    return [
      {
        name: title,
        isHidden: state !== 'visible',
        rows: reader.finish(),
        objects: objectsOn(zip, name, sheet),
      },
    ]
  }

  const sheets = find(book, 'sheet').flatMap(sheetOf)
  const content = digestOf(withoutAuthors(withoutResults(linesOfSheets(sheets).join('\n'))))
  return {
    lines: linesOfSheets(sheets.map(maskedSheet)),
    traits: { ...zip.traits(details.finish()), content, formatting: formatting.finish() },
  }
}
