import { find, prefixed, textIn, type Element } from './zip.ts'

/** How one family of formats marks up running text. */
export interface Markup {
  paragraph: string[]
  row: string
  cell: string
  /** The element that holds characters; undefined where they stand directly in the paragraph. */
  run?: string
  /** What a person does not see, or sees elsewhere. */
  hidden: string[]
}

export const OFFICE: Markup = {
  paragraph: ['p'],
  row: 'tr',
  cell: 'tc',
  run: 't',
  // Tracked deletions, the second copy of a text box, formatting, and the reading aids above CJK text.
  hidden: ['del', 'moveFrom', 'Fallback', 'pPr', 'rt'],
}

export const OPEN_DOCUMENT: Markup = {
  paragraph: ['p', 'h'],
  row: 'table-row',
  cell: 'table-cell',
  hidden: ['tracked-changes', 'creator', 'date', 'note-citation'],
}

const CHARACTERS: Partial<Record<string, string>> = {
  tab: '\t',
  br: '\n',
  cr: '\n',
  'line-break': '\n',
  noBreakHyphen: '-',
}

function flowOf(node: Element | string, markup: Markup, isInParagraph: boolean): string {
  if (typeof node === 'string') return isInParagraph && !markup.run ? node : ''
  const { name, children } = node
  if (markup.hidden.includes(name)) return ''
  if (name === markup.run) return textIn(node)
  if (name === 's' && !markup.run) return ' '.repeat(Math.min(Number(prefixed(node, 'c') ?? 1), 100))
  if (name === markup.row) {
    return `\n${find(node, markup.cell)
      .map((cell) => paragraphsOf(cell, markup).join(' '))
      .join(' | ')}\n`
  }
  const isParagraph = markup.paragraph.includes(name)
  const inner = children.map((child) => flowOf(child, markup, isInParagraph || isParagraph)).join('')
  return isParagraph
    ? `\n${inner}\n`
    : ((Object.hasOwn(CHARACTERS, name) ? CHARACTERS[name] : undefined) ?? inner)
}

/** A line for each paragraph and each table row that has text. */
export function paragraphsOf(element: Element, markup: Markup): string[] {
  return flowOf(element, markup, false)
    .split('\n')
    .filter((line) => /[^\s|]/.test(line))
}

/** Lines under a heading in brackets, by which a diff can say where it is. Nothing if there are none. */
export const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [`[${heading}]`, ...lines] : []
