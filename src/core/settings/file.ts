import { readFileSync, statSync } from 'node:fs'
import {
  applyEdits,
  getLocation,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser'
import type { SettingValues } from '../http/contract.ts'
import { codeOf, Refusal } from '../runtime/errors.ts'
import { joinLocalized, type Localized } from '../text/language.ts'

const MAX_BYTES = 1024 * 1024

/** The text of the settings file; empty when there is none. */
export function readSettingsText(file: string): string {
  try {
    if (statSync(file).size > MAX_BYTES)
      throw new Refusal({ en: 'It is larger than 1 MB.', zh: '文件超过 1 MB。' })
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return ''
    if (codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error
    throw new Refusal({
      en: 'It is not UTF-8. Save it as UTF-8.',
      zh: '文件不是 UTF-8 编码，请另存为 UTF-8。',
    })
  }
}

type Explain = (feature: string, key: string) => Localized | undefined

function adviceOn(
  text: string,
  { error, offset, length }: ParseError,
  explain: Explain,
): Localized | undefined {
  const code = printParseErrorCode(error)
  if (code === 'InvalidEscapeCharacter' || code === 'InvalidUnicode') {
    return { en: 'Write each backslash of a path twice.', zh: '路径中的反斜杠要写两次。' }
  }
  if (code === 'InvalidSymbol' && /[^ -~]|'/.test(text.slice(offset, offset + length))) {
    return {
      en: 'Use straight double quotes, and ASCII colons, commas and spaces.',
      zh: '请使用半角的双引号、冒号、逗号和空格。',
    }
  }
  const {
    path: [feature, key],
    isAtPropertyKey,
  } = getLocation(text, offset)
  const isValue = !isAtPropertyKey && code !== 'CommaExpected' && key !== undefined
  return isValue ? explain(String(feature), String(key)) : undefined
}

function syntaxFault(text: string, fault: ParseError, explain: Explain): Refusal {
  const lines = text.slice(0, fault.offset).split(/\r\n?|\n/)
  const [line, column] = [lines.length, (lines.at(-1)?.length ?? 0) + 1]
  const kind = printParseErrorCode(fault.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  const advice = adviceOn(text, fault, explain)
  const where = {
    en: `It is not valid JSON at line ${line}, column ${column}: ${kind}.`,
    zh: `第 ${line} 行第 ${column} 列不是合法的 JSON（${kind}）。`,
  }
  return new Refusal(advice ? joinLocalized([where, advice], ' ') : where)
}

/** A repeated key would silently drop what its first occurrence says. */
function refuseRepeatedKeys(node: Node, path: readonly string[]): void {
  if (node.type !== 'object') return
  const seen = new Set<string>()
  for (const [keyNode, value] of (node.children ?? []).map((property) => property.children ?? [])) {
    const key = String(keyNode?.value)
    const name = [...path, key].join('.')
    if (seen.has(key)) throw new Refusal({ en: `${name} is written twice.`, zh: `${name} 写了两次。` })
    seen.add(key)
    if (value && path.length === 0) refuseRepeatedKeys(value, [key])
  }
}

/**
 * Reads JSON as people type it: comments and trailing commas are fine, and an empty file sets nothing.
 * `explain` says what a key allows, for a value that is not JSON at all.
 */
export function parseSettingsText(text: string, explain: Explain): unknown {
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) throw syntaxFault(text, errors[0], explain)
  if (!tree) return {}
  refuseRepeatedKeys(tree, [])
  return getNodeValue(tree)
}

/** Changes only the given keys, so that the person's comments and layout stay. */
export function editSettingsText(text: string, patch: SettingValues): string {
  const formattingOptions = { insertSpaces: true, tabSize: 2 }
  let edited = parseTree(text) ? text : `${text}\n{}\n`.trimStart()
  for (const [feature, values] of Object.entries(patch)) {
    for (const [key, value] of Object.entries(values)) {
      edited = applyEdits(edited, modify(edited, [feature, key], value, { formattingOptions }))
    }
  }
  return edited
}
