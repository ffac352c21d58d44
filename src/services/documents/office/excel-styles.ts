// What a cell's style means for its value, its marks and its looks.

import ssf from 'ssf'
import { STRUCK } from '../markup.ts'
import { digestOf } from '../traits.ts'
import { colourName } from './colours.ts'
import { plainNumber } from './drawings.ts'
import { outlineOf } from './outline.ts'
import { attribute, child, elementsIn, find, isOn, valueOf, type Element } from './xml.ts'

const DAY_MS = 86_400_000
/** The day after 9999-12-31. */
const DAYS_MAX = 2_958_466
/** The colours that files in the manner of Excel 2003 name by number, from 8. */
const PALETTE =
  `000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 800080 008080 C0C0C0 808080
  9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF
  CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300
  993300 993366 333399 333333`.split(/\s+/)
const THEME_ORDER = 'lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink'.split(
  ' ',
)

export interface CellStyle {
  /** The exact value, whatever the format would round or leave out. Dates read as in "2026-03-04 14:30". */
  show: (value: number) => string
  marks: string[]
  /** The formatting that all programs save alike. */
  look: string
  details: string
}

/** The built-in formats that depend on the system's language, as Chinese ones do, by one of their kind. */
function builtInFormat(id: number): string {
  if ((id >= 32 && id <= 35) || id === 55 || id === 56) return 'h:mm'
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd' : (ssf.get_table()[id] ?? 'General')
}

function clockOf(ms: number): string {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0')
  return (
    hours +
    new Date(ms)
      .toISOString()
      .slice(13, -1)
      .replace(/(?::00)?\.000$/, '')
  )
}

function dateOf(days: number, date1904: boolean): string {
  // Excel counts a 29 February 1900.
  const start = date1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30)
  const ms = Math.round(days * DAY_MS)
  return new Date(start + ms).toISOString().slice(0, 10) + (ms % DAY_MS ? ` ${clockOf(ms % DAY_MS)}` : '')
}

function showingBy(code: string, date1904: boolean): CellStyle['show'] {
  const symbols = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+])[^\]]*]/gi, '')
  if (!ssf.is_date(code))
    return symbols.includes('%') ? (value) => `${plainNumber(value * 100)}%` : plainNumber
  const [isDuration, hasDay] = [symbols.includes('['), /[yd]/i.test(symbols)]
  return (days) => {
    if (days < 0 || days >= DAYS_MAX) return plainNumber(days)
    return isDuration || (days < 1 && !hasDay) ? clockOf(Math.round(days * DAY_MS)) : dateOf(days, date1904)
  }
}

/** Programs spell one format in several ways, so it is known by what it makes of a number. */
function sampleOf(code: string): string {
  try {
    return ssf.is_date(code) ? 'date' : ssf.format(code, 1234.5678).trim()
  } catch {
    // A format that the library does not know.
    return ''
  }
}

/** Returns the function that gives the style of a number. */
export function cellStyles(
  styles: Element | undefined,
  theme: Element | undefined,
  date1904: boolean,
): (index: string | undefined) => CellStyle {
  const listOf = (name: string): Element[] => elementsIn(find(styles, name)[0])
  const [formats, fonts, fills, borders] = ['cellXfs', 'fonts', 'fills', 'borders'].map(listOf)
  const codes = new Map(
    listOf('numFmts').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  )
  const scheme = find(theme, 'clrScheme')[0]
  const known = new Map<string | undefined, CellStyle>()

  function colourOf(colour: Element | undefined): string | undefined {
    const { rgb, indexed, theme: place, tint } = colour?.attributes ?? {}
    const [themed] = elementsIn(child(scheme, THEME_ORDER[Number(place)] ?? ''))
    const fromPalette = PALETTE[Number(indexed) - (Number(indexed) < 8 ? 0 : 8)]
    return colourName(
      rgb ?? attribute(themed, 'lastClr') ?? attribute(themed, 'val') ?? fromPalette,
      Number(tint ?? 0),
    )
  }

  function styleOf(format: Element | undefined): CellStyle {
    const { numFmtId = '0', fontId, fillId, borderId } = format?.attributes ?? {}
    const code = codes.get(numFmtId) ?? builtInFormat(Number(numFmtId))
    const [font, fill, border] = [
      fonts?.[Number(fontId)],
      fills?.[Number(fillId)],
      borders?.[Number(borderId)],
    ]
    const pattern = child(fill, 'patternFill')
    const filling = pattern?.attributes.patternType === 'solid' && colourOf(child(pattern, 'fgColor'))
    return {
      show: showingBy(code, date1904),
      marks: [...(isOn(child(font, 'strike')) ? [STRUCK] : []), ...(filling ? [`filled ${filling}`] : [])],
      look: digestOf(
        [
          ...['b', 'i', 'u'].map((name) => isOn(child(font, name))),
          colourOf(child(font, 'color')) ?? 'black',
          valueOf(font, 'sz') ?? '11',
          child(format, 'alignment')?.attributes.horizontal ?? 'general',
          sampleOf(code),
        ].join(),
      ),
      details: digestOf(
        code.replace(/[\\"]/g, '') +
          [font, fill, border, ...elementsIn(format)].map((part) => outlineOf(part).settings).join(''),
      ),
    }
  }

  return (index) => {
    const style = known.get(index) ?? styleOf(formats?.[Number(index ?? 0)])
    known.set(index, style)
    return style
  }
}
