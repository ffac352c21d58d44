// The numbers of list items and headings, which Word does not store but counts.

import { AFTER_LIST_NUMBER } from '../markup.ts'
import type { Properties } from './word-styles.ts'
import { attribute, child, elementsIn, find, valueOf, type Element } from './xml.ts'

const LEVELS = 9
const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
})

function roman(count: number): string {
  const [digits, worth] = ROMAN.find(([, value]) => value <= count) ?? ['', 0]
  return digits && digits + roman(count - worth)
}

const letters = (count: number): string =>
  String.fromCharCode(65 + ((count - 1) % 26)).repeat(Math.ceil(count / 26))

function chinese(count: number): string {
  const digit = (value: number): string => ' 一二三四五六七八九'.charAt(value).trim()
  if (count >= 100) return String(count)
  return (count >= 20 ? digit(Math.floor(count / 10)) : '') + (count >= 10 ? '十' : '') + digit(count % 10)
}

function numeral(count: number, format = ''): string {
  if (format === 'none') return ''
  if (!(count >= 1 && count < 4000)) return String(count)
  if (/^(?:upper|lower)(?:Roman|Letter)$/.test(format)) {
    const capitals = format.endsWith('Roman') ? roman(count) : letters(count)
    return format.startsWith('lower') ? capitals.toLowerCase() : capitals
  }
  if (/^(?:chinese|japanese|taiwanese)Counting/.test(format)) return chinese(count)
  if (format.startsWith('decimalEnclosedCircle') && count <= 20) return String.fromCharCode(0x245f + count)
  return String(count).padStart(format === 'decimalZero' ? 2 : 1, '0')
}

/** Returns the function that gives what stands before a paragraph. It has to see each of them, in order. */
export function listCounter(numbering: Element | undefined): (paragraph: Properties) => string {
  const byId = (name: string): Map<string | undefined, Element> =>
    new Map(find(numbering, name).map((each) => [attribute(each, `${name}Id`), each]))
  const [lists, definitions] = [byId('num'), byId('abstractNum')]
  const counters = new Map<Element | undefined, number[]>()
  const restarted = new Set<Element>()
  const atLevel = (parent: Element | undefined, level: number): Element | undefined =>
    elementsIn(parent).find((each) => attribute(each, 'ilvl') === String(level))

  return (paragraph) => {
    const list = lists.get(valueOf(paragraph('numPr'), 'numId') ?? '')
    const level = Math.min(
      Math.abs(Number.parseInt(valueOf(paragraph('numPr'), 'ilvl') ?? '0')) || 0,
      LEVELS - 1,
    )
    const definition = definitions.get(valueOf(list, 'abstractNumId') ?? '')
    const formatAt = (at: number): Element | undefined =>
      child(atLevel(list, at), 'lvl') ?? atLevel(definition, at)
    const startAt = (at: number): number =>
      Number(valueOf(atLevel(list, at), 'startOverride') ?? valueOf(formatAt(at), 'start') ?? 1)
    const [format, override] = [formatAt(level), atLevel(list, level)]
    if (!format) return ''

    const isRestart = override && child(override, 'startOverride') && !restarted.has(override)
    if (isRestart) restarted.add(override)
    const last = counters.get(definition) ?? []
    const counts = Array.from({ length: level }, (_count, at) => last[at] ?? startAt(at))
    counts.push(isRestart || last[level] === undefined ? startAt(level) : last[level] + 1)
    counters.set(definition, counts)

    const label =
      valueOf(format, 'numFmt') === 'bullet'
        ? '•'
        : (valueOf(format, 'lvlText') ?? '').replace(/%(\d)/g, (_match, digit: string) => {
            const at = Number(digit) - 1
            return numeral(
              counts[at] ?? startAt(at),
              child(format, 'isLgl') ? '' : valueOf(formatAt(at), 'numFmt'),
            )
          })
    return label.trim() ? '  '.repeat(level) + label.trim() + AFTER_LIST_NUMBER : ''
  }
}
