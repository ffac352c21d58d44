// Shared with the browser: no Node imports.

import type { Localized } from '../core/text/language.ts'

export const MODIFIERS = ['Ctrl', 'Alt', 'Shift', 'Win'] as const

export type Modifier = (typeof MODIFIERS)[number]

export interface Hotkey {
  modifiers: Modifier[]
  /** A to Z, 0 to 9, F1 to F12 or Space. */
  key: string
}

const MODIFIER_NAMES: Partial<Record<string, Modifier>> = {
  CTRL: 'Ctrl',
  CONTROL: 'Ctrl',
  ALT: 'Alt',
  OPTION: 'Alt',
  SHIFT: 'Shift',
  WIN: 'Win',
  SUPER: 'Win',
  META: 'Win',
  CMD: 'Win',
  COMMAND: 'Win',
}

/** Reads "Ctrl+Alt+A", in any case and spacing. Undefined for a combination that would swallow ordinary typing. */
export function parseHotkey(text: string): Hotkey | undefined {
  const names = text
    .normalize('NFKC')
    .toUpperCase()
    .split('+')
    .map((name) => name.trim())
  const key = names.pop() ?? ''
  const named = names.map((name) => MODIFIER_NAMES[name])
  if (named.includes(undefined) || !/^(?:[A-Z\d]|F[1-9]|F1[0-2]|SPACE)$/.test(key)) return undefined
  const modifiers = MODIFIERS.filter((modifier) => named.includes(modifier))
  const typesText = !/^F\d/.test(key) && modifiers.every((modifier) => modifier === 'Shift')
  return typesText ? undefined : { modifiers, key: key === 'SPACE' ? 'Space' : key }
}

/** Programs use the combinations with one modifier themselves, and most of those with Shift as the second. */
export function doubtOfHotkey(text: string): Localized | undefined {
  const hotkey = parseHotkey(text)
  if (!hotkey || hotkey.modifiers.filter((modifier) => modifier !== 'Shift').length > 1) return undefined
  const name = formatHotkey(hotkey)
  return {
    en: `${name} would stop working in every other program. One with Ctrl+Alt is seldom in use.`,
    zh: `${name} 将在其他所有程序里失效。带 Ctrl+Alt 的组合很少被占用。`,
  }
}

export const formatHotkey = ({ modifiers, key }: Hotkey): string => [...modifiers, key].join('+')

/** The number of a function key, or undefined for any other. */
export const functionKeyOf = ({ key }: Hotkey): number | undefined =>
  /^F\d/.test(key) ? Number(key.slice(1)) : undefined

/** Adds up a system's flags for the hotkey's modifiers. */
export function modifierMask({ modifiers }: Hotkey, flags: Record<Modifier, number>): number {
  return modifiers.reduce((mask, modifier) => mask | flags[modifier], 0)
}
