// The text of shapes, charts and SmartArt, which slides, sheets and Word files write alike.

import {
  highlighted,
  linesIn,
  linkTo,
  LOWERED,
  PICTURE,
  quote,
  RAISED,
  rowLine,
  STRUCK,
  textOfSpans,
  type Span,
} from '../markup.ts'
import { colourName } from './colours.ts'
import { equationText } from './equations.ts'
import { attribute, child, elementsIn, find, textIn, valueOf, type Element } from './xml.ts'
import type { Zip } from './zip.ts'

type AddressOf = (relation: string | undefined) => string | undefined

function marksOf(properties: Element | undefined, addressOf: AddressOf): string[] {
  const baseline = Number.parseInt(attribute(properties, 'baseline') ?? '0')
  const link = addressOf(attribute(child(properties, 'hlinkClick'), 'id'))
  return [
    ...linkTo(link?.includes(':') ? link : undefined),
    ...(/^(?:sng|dbl)/.test(attribute(properties, 'strike') ?? '') ? [STRUCK] : []),
    ...highlighted(colourName(valueOf(child(properties, 'highlight'), 'srgbClr'))),
    ...(baseline ? [baseline > 0 ? RAISED : LOWERED] : []),
  ]
}

function spansOf(element: Element, addressOf: AddressOf): Span[] {
  switch (element.name) {
    case 'r':
      return [{ text: textIn(child(element, 't')), marks: marksOf(child(element, 'rPr'), addressOf) }]
    case 'br':
      return [{ text: '\n', marks: [] }]
    case 'oMath':
      return [{ text: equationText(element), marks: [] }]
    // A field is the slide's number or the date, which change without anyone editing them.
    case 'fld':
    case 'Fallback':
      return []
    default:
      return elementsIn(element).flatMap((each) => spansOf(each, addressOf))
  }
}

/** A line for each paragraph, table row and picture. */
export function drawingLines(element: Element, addressOf: AddressOf = () => undefined): string[] {
  const linesOf = (each: Element): string[] => drawingLines(each, addressOf)
  switch (element.name) {
    case 'p':
      return linesIn(textOfSpans(spansOf(element, addressOf)))
    case 'tr':
      return rowLine(find(element, 'tc').map(linesOf))
    case 'pic':
      return [PICTURE]
    case 'Fallback':
      return []
    default:
      return elementsIn(element).flatMap(linesOf)
  }
}

/** A number as spreadsheets keep it, to 15 digits, and so without the noise of binary fractions. */
export const plainNumber = (value: number): string =>
  String(Number.isInteger(value) && Math.abs(value) < 1e15 ? value : Number(value.toPrecision(15)))

function seriesLine(series: Element): string {
  const valuesIn = (...names: string[]): string[] =>
    find(
      elementsIn(series).find(({ name }) => names.includes(name)),
      'v',
    ).map(textIn)
  const labels = valuesIn('cat', 'xVal')
  const points = valuesIn('val', 'yVal').map((value, index) =>
    [labels[index], Number.isNaN(Number(value)) ? value : plainNumber(Number(value))]
      .filter(Boolean)
      .join(' '),
  )
  return `${['Series', ...valuesIn('tx').map(quote)].join(' ')}: ${points.join(', ')}`
}

/** The charts and SmartArt of the part `name`. A sheet's charts go without `hasData`, since their numbers are its cells. */
export function chartLines(zip: Zip, name: string, hasData = true): string[] {
  const charts = zip
    .related(name, 'chart')
    .map((chart) => [
      ['Chart', drawingLines(chart).join(', ')].filter(Boolean).join(': '),
      ...(hasData ? find(chart, 'ser').map(seriesLine) : []),
    ])
  const diagrams = zip.related(name, 'diagramData').map((diagram) => drawingLines(diagram))
  // A save may list them in another order.
  return [...charts, ...diagrams].sort((left, right) => (left.join() < right.join() ? -1 : 1)).flat()
}
