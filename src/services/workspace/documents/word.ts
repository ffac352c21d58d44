import { Unreadable } from './contract.ts'
import { OFFICE, OPEN_DOCUMENT, paragraphsOf, section } from './paragraphs.ts'
import { find, mainPart, openZip } from './zip.ts'

const SIDE_PARTS = {
  header: 'Header',
  footer: 'Footer',
  footnotes: 'Footnotes',
  endnotes: 'Endnotes',
  comments: 'Comments',
}

export function wordLines(bytes: Buffer): string[] {
  const zip = openZip(bytes)
  const main = mainPart(zip)
  const relations = zip.relations(main).filter(({ target }) => zip.has(target))
  const sides = Object.entries(SIDE_PARTS).flatMap(([kind, heading]) => {
    // Sorted, because a save may list the parts in another order.
    const parts = relations
      .filter(({ type }) => type === kind)
      .map(({ target }) => target)
      .sort()
    return section(
      heading,
      parts.flatMap((part) => paragraphsOf(zip.part(part), OFFICE)),
    )
  })
  return [...paragraphsOf(zip.part(main), OFFICE), ...sides]
}

export function odtLines(bytes: Buffer): string[] {
  const zip = openZip(bytes)
  const within = (part: string, name: string) => (zip.has(part) ? find(zip.part(part), name) : [])
  if (within('META-INF/manifest.xml', 'encryption-data').length > 0) throw new Unreadable('encrypted')
  const margins = within('styles.xml', 'master-page').flatMap((page) => paragraphsOf(page, OPEN_DOCUMENT))
  return [...paragraphsOf(zip.part('content.xml'), OPEN_DOCUMENT), ...section('Header and footer', margins)]
}
