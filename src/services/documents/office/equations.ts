// An Office equation on one line, as in "x=(-b±√(b^2-4ac))/(2a)".

import { grouped } from '../markup.ts'
import { child, elementsIn, textIn, valueOf, type Element } from './xml.ts'

export function equationText(element: Element | undefined): string {
  if (!element || element.name.endsWith('Pr') || element.name === 'del') return ''
  if (element.name === 't') return textIn(element)
  const part = (name: string): string => equationText(child(element, name))
  const setting = (name: string): string | undefined => valueOf(child(element, `${element.name}Pr`), name)
  const script = (sign: string, name: string): string => (part(name) ? sign + grouped(part(name)) : '')
  const limits = (): string => script('_', 'sub') + script('^', 'sup')
  const each = (name: string): string[] =>
    elementsIn(element).flatMap((one) => (one.name === name ? equationText(one) : []))
  const base = (): string =>
    /^(?:\p{L}+|[\d.]+|.|\([^()]*\))$/u.test(part('e')) ? part('e') : `(${part('e')})`

  switch (element.name) {
    case 'f':
      return setting('type') === 'noBar'
        ? `${part('num')}; ${part('den')}`
        : `(${grouped(part('num'))}/${grouped(part('den'))})`
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return `${base()}${limits()} `
    case 'sPre':
      return `${limits()} ${base()}`
    case 'rad':
      return part('deg') ? `(${part('e')})^(1/${grouped(part('deg'))})` : `√(${part('e')})`
    case 'nary':
      return `${setting('chr') ?? '∫'}${limits()} ${part('e')}`
    case 'd':
      return (
        (setting('begChr') ?? '(') + each('e').join(setting('sepChr') ?? '|') + (setting('endChr') ?? ')')
      )
    case 'func':
      return `${part('fName')} ${part('e')}`
    case 'limLow':
      return part('e') + script('_', 'lim')
    case 'limUpp':
      return part('e') + script('^', 'lim')
    case 'acc':
      return base() + (setting('chr') ?? '\u0302')
    case 'bar':
      return `bar(${part('e')})`
    case 'm':
      return `[${each('mr').join('; ')}]`
    case 'mr':
      return each('e').join(', ')
    case 'eqArr':
      return each('e').join('; ')
    default:
      return elementsIn(element)
        .map(equationText)
        .join('')
        .replace(/ +(?![\p{L}\p{N}])/gu, '')
  }
}
