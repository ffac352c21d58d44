// The formatting, layout and settings in an XML part. Only what people set is listed here: LibreOffice rewrites much of
// the rest at each save, with no edit at all.

import { attribute, child, textIn, type Element } from './xml.ts'

/** Elements, and the attributes of theirs that count. */
const SETTINGS: Record<string, string> = {
  'b i u caps smallCaps outline color sz name highlight': 'val rgb theme tint',
  'rFonts latin': 'ascii eastAsia typeface',
  rPr: 'b i u sz cap',
  'p tr tc tbl sp pic cxnSp grpSp pageBreakBefore vMerge buChar buAutoNum bg legend trendline': '',
  'pStyle tblStyle jc vAlign gridSpan textDirection barDir grouping showVal showPercent min max': 'val',
  'pPr br cols': 'algn lvl type num',
  'shd fgColor tabColor srgbClr schemeClr': 'fill rgb theme tint val',
  'top bottom left right insideH insideV': 'val style',
  'wrapSquare wrapTight wrapThrough wrapTopAndBottom wrapNone': '',
  'xfrm prstGeom prstDash srcRect': 'rot flipH flipV prst val l t r b',
  'barChart lineChart pieChart doughnutChart areaChart scatterChart radarChart bubbleChart': '',
  'cTn fade push wipe split cover cut dissolve zoom': 'presetID',
  alignment: 'horizontal vertical wrapText indent textRotation',
  'col pane sheetView': 'min max width hidden xSplit ySplit showGridLines',
  'mergeCell autoFilter table conditionalFormatting dataValidation': 'ref sqref type',
  'cfRule filter customFilter definedName pivotField': 'type operator val name axis',
  'sheetProtection pageSetup': 'sheet orientation',
}
/** These are on by being there. */
const FLAGS = /^(?:b|i|u|caps|smallCaps|outline)$/
/** Elements whose text is a setting. */
const WITH_TEXT = new Set('f formula formula1 formula2 definedName col row'.split(' '))
/** Elements that hold lengths, the attributes that do, and how many of their units make a millimetre. */
const LENGTHS: Record<string, [attributes: string, perMillimetre: number]> = {
  'off ext extent': ['x y cx cy', 36_000],
  'pgSz pgMar gridCol trHeight': ['w h val top bottom left right', 56.7],
  // Here a small step shows.
  'ind spacing': ['left start right end firstLine firstLineChars hanging before after line', 10],
  'ln spcPct': ['w val', 3000],
}
/** What a save spells out, though it goes without saying. */
const DEFAULTS = /^(?:jc (?:left|start)|pPr l|spcPct 100000)$/
/** Copies, what holds for no text, and the theme's colours that a save fills in. */
const SKIPPED = new Set(
  'dk1 lt1 dk2 lt2 Fallback latentStyles lstStyle endParaRPr defRPr fld del objectDefaults fmtScheme'.split(
    ' ',
  ),
)

function byName<Value>(table: Record<string, Value>): Map<string, Value> {
  return new Map(
    Object.entries(table).flatMap(([names, value]) => names.split(' ').map((name) => [name, value] as const)),
  )
}
const [settings, lengths] = [byName(SETTINGS), byName(LENGTHS)]

export interface Outline {
  settings: string
  /** All lengths in one number, in which a program's rounding cancels out and a millimetre's move does not. */
  lengths: number
}

export function outlineOf(root: Element | undefined): Outline {
  let [sum, count] = [0, 0]

  function measure(element: Element, [names, perMillimetre]: [string, number]): void {
    // A slide's table has its columns in another unit than Word's.
    const unit = element.name === 'gridCol' && element.attributes.w ? 36_000 : perMillimetre
    for (const name of names.split(' ')) {
      const length = Number(attribute(element, name) ?? 0) / unit
      if (!length) continue
      const weight = 0.5 + ((++count * Math.SQRT2) % 1)
      sum += (Math.floor(count * Math.PI) % 2 ? weight : -weight) * length
    }
  }

  function contentOf(nodes: Element['children']): string {
    let [content, runFormat] = ['', '']
    for (const node of nodes) {
      if (typeof node === 'string') continue
      if (node.name !== 'r') {
        content += settingsOf(node)
        continue
      }
      // Programs split text into runs at will.
      const properties = child(node, 'rPr')
      const inner = contentOf(node.children.filter((each) => each !== properties))
      const format = inner && properties ? settingsOf(properties) : inner ? '' : runFormat
      content += (format === runFormat ? '' : `{${format}}`) + inner
      runFormat = format
    }
    return content
  }

  function settingsOf(element: Element): string {
    const { name } = element
    if (
      SKIPPED.has(name) ||
      (element.children.length === 0 && DEFAULTS.test(`${name} ${attribute(element, 'val')}`))
    )
      return ''
    // Text only shows how far a format reaches. Its digits may be a page number.
    if (name === 't') return textIn(element).replace(/[\d\s]+/g, '')
    const [counted, measured] = [settings.get(name), lengths.get(name)]
    if (measured) measure(element, measured)
    const values = (counted?.split(' ') ?? []).flatMap((each) => {
      const value = attribute(element, each)
      return value === undefined || DEFAULTS.test(`${name} ${value}`) ? [] : `${each}=${value}`
    })
    const isListed = counted === '' || values.length > 0 || (counted !== undefined && FLAGS.test(name))
    const children =
      name === 'pPr' ? element.children.filter((each) => each !== child(element, 'rPr')) : element.children
    return (
      (isListed ? `<${name} ${values.join()}>` : '') +
      (WITH_TEXT.has(name) ? textIn(element) : contentOf(children))
    )
  }

  return { settings: root ? settingsOf(root) : '', lengths: sum }
}
