import { highlighted, LOWERED, RAISED, STRUCK } from '../markup.ts'
import { digestOfSet } from '../traits.ts'
import { colourName } from './colours.ts'
import { outlineOf } from './outline.ts'
import { attribute, child, find, isOn, isTrue, valueOf, type Element } from './xml.ts'

const INHERITANCE_MAX = 20
const HIGHLIGHTS: Partial<Record<string, string>> = { cyan: 'blue', magenta: 'purple', gray: 'grey' }

/** Gives a property of a paragraph or a run: its own, or else that of its styles. */
export type Properties = (name: string) => Element | undefined

export interface WordStyles {
  ofParagraph: (paragraph: Element) => Properties
  ofRun: (run: Element, paragraph: Element) => Properties
  /** Of the styles that were asked about. A save adds and drops others. */
  details: () => string
}

export function wordStyles(part: Element | undefined): WordStyles {
  const all = find(part, 'style')
  const styles = new Map(all.map((style) => [attribute(style, 'styleId'), style]))
  const normal = all.find(
    (style) => attribute(style, 'type') === 'paragraph' && isTrue(attribute(style, 'default')),
  )
  const [runDefault, paragraphDefault] = ['rPrDefault', 'pPrDefault'].map((name) => find(part, name)[0])
  const used = new Set([runDefault, paragraphDefault])

  function lineage(id: string | undefined): Element[] {
    const found: Element[] = []
    for (
      let style = id && styles.get(id);
      style && found.length < INHERITANCE_MAX;
      style = styles.get(valueOf(style, 'basedOn') ?? '')
    )
      found.push(style)
    for (const style of found) used.add(style)
    return found
  }

  const stylesOf = (paragraph: Element): Element[] =>
    lineage(valueOf(child(paragraph, 'pPr'), 'pStyle') ?? attribute(normal, 'styleId'))

  function propertiesOf(kind: string, owners: (Element | undefined)[]): Properties {
    const lists = owners.flatMap((owner) => child(owner, kind) ?? [])
    return (name) =>
      child(
        lists.find((list) => child(list, name)),
        name,
      )
  }

  return {
    details: () => digestOfSet([...used].map((style) => JSON.stringify(outlineOf(style)))),
    ofParagraph: (paragraph) => propertiesOf('pPr', [paragraph, ...stylesOf(paragraph), paragraphDefault]),
    ofRun: (run, paragraph) =>
      propertiesOf('rPr', [
        run,
        ...lineage(valueOf(child(run, 'rPr'), 'rStyle')),
        ...stylesOf(paragraph),
        runDefault,
      ]),
  }
}

/** LibreOffice saves a highlight as shading. */
function highlightOf(run: Properties): string | undefined {
  const name = attribute(run('highlight'), 'val')
    ?.replace(/^(?:dark|light)/, '')
    .toLowerCase()
  if (!name || name === 'none' || name === 'white') return colourName(attribute(run('shd'), 'fill'))
  return HIGHLIGHTS[name] ?? name
}

/** The formatting that changes what a run means. */
export function marksOfRun(run: Properties): string[] {
  const position = attribute(run('vertAlign'), 'val')
  return [
    ...(isOn(run('vanish')) ? ['hidden'] : []),
    ...(isOn(run('strike')) || isOn(run('dstrike')) ? [STRUCK] : []),
    ...highlighted(highlightOf(run)),
    ...(position === 'superscript' ? [RAISED] : position === 'subscript' ? [LOWERED] : []),
  ]
}

/** The rest of its formatting, as far as all programs save it alike. */
export function lookOfRun(run: Properties, paragraph: Properties): string {
  const alignment = attribute(paragraph('jc'), 'val')
    ?.replace(/^(?:left|start)$/, '')
    .replace('end', 'right')
  return [
    ...['b', 'i', 'u'].map((name) => isOn(run(name))),
    colourName(attribute(run('color'), 'val')) ?? 'black',
    attribute(run('sz'), 'val') ?? '20',
    alignment,
  ].join()
}
