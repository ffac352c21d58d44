// From a reply in Markdown to the bubbles in which it is said.

import type { Token, Tokens } from 'marked'
import { redact } from '../../core/secrets/redact.ts'
import { clip, oneLine } from '../../core/text/format.ts'
import type { Language } from '../../core/text/language.ts'

const READ_CHARS = 20_000
const BUBBLES_MAX = 12
/** In the widths of a Chinese character. More cannot be read within the longest time. */
const BUBBLE_MAX_WIDTH = 80
const SPOKEN_CODE_MAX_CHARS = 60

const ASIDES = {
  code: { en: 'The code is in the session.', zh: '代码在会话里。' },
  table: { en: 'The table is in the session.', zh: '表格在会话里。' },
  rest: { en: 'The rest is in the session.', zh: '其余的在会话里。' },
}

const STRUCK_OUT = /<(del|s|strike)>[^]{0,2000}?<\/\1>/gi
const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' }))

/** Intl.Segmenter takes these for the end of a sentence. */
const ABBREVIATION = /(?:\b(?:Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e)|^\d+)\.$/
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' })
const words = new Intl.Segmenter('zh', { granularity: 'word' })

/** Three Latin characters take about as long to read as a Chinese one. */
function widthOf(text: string): number {
  const wide = text.replace(/[ -~]/g, '').length
  return wide + (text.length - wide) / 3
}

/** Four seconds to notice it, and a good two and a half times the time to read it. */
export const durationOf = (bubble: string): number =>
  Math.round(1000 * Math.min(45, Math.max(8, 4 + (2.6 * widthOf(bubble)) / 5.5)))

function spoken(token: Token, language: Language): string {
  const { tokens, items, text = '', href } = token as Partial<Tokens.Link & Pick<Tokens.List, 'items'>>
  const inner = (list: Token[] = [], separator = ''): string =>
    list.map((each) => spoken(each, language)).join(separator)
  switch (token.type) {
    case 'code':
      return `\n${text.length > SPOKEN_CODE_MAX_CHARS || text.includes('\n') ? ASIDES.code[language] : text}\n`
    case 'table':
      return `\n${ASIDES.table[language]}\n`
    case 'list':
      return `\n${inner(items, '\n')}\n`
    case 'paragraph':
    case 'heading':
      return `\n${inner(tokens)}\n`
    case 'br':
      return '\n'
    case 'html':
      return text.replace(
        /<\/?(?:a|b|i|p|br|div|span|img|video|audio|details|summary|kbd|sub|sup)\b[^>]*>/gi,
        ' ',
      )
    case 'link':
      return (text === href && URL.parse(href)?.hostname) || inner(tokens)
    case 'codespan':
      return text
    // What is struck out is not said. In 3~5 and __init__.py, nothing is meant to be styled.
    case 'del':
      return token.raw.startsWith('~~') ? '' : token.raw
    case 'strong':
      return /^__\w+__$/.test(token.raw) ? token.raw : inner(tokens)
    default:
      // Markdown does not take stars beside Chinese punctuation for emphasis, but models mean them so.
      return tokens
        ? inner(tokens)
        : text
            .replace(/~~(?!\d)[^~]+~~/g, '')
            .replace(/\*\*(?!\d)(.+?)\*\*/g, '$1')
            .replace(/&(\w+);/g, (raw, name: string) => ENTITIES.get(name) ?? raw)
  }
}

function sentencesIn(line: string): string[] {
  const found: string[] = []
  for (const { segment } of sentences.segment(line))
    found.push(ABBREVIATION.test(found.at(-1)?.trim() ?? '') ? found.pop() + segment : segment)
  return found.flatMap((sentence) => sentence.split(/(?<=……|～)(?=\p{L})/u))
}

/** Cuts a long sentence after its commas, and a long clause between its words. */
function fitted(sentence: string): string[] {
  const pieces = sentence
    .split(/(?<=[，；、]|[,;] )/)
    .flatMap((clause) =>
      widthOf(clause) > BUBBLE_MAX_WIDTH ? [...words.segment(clause)].map(({ segment }) => segment) : clause,
    )
  const bubbles: string[] = []
  for (const piece of pieces) {
    const joined = (bubbles.at(-1) ?? '') + piece
    if (widthOf(joined) <= BUBBLE_MAX_WIDTH) bubbles.splice(-1, 1, joined)
    else bubbles.push(clip(piece, 3 * BUBBLE_MAX_WIDTH))
  }
  return bubbles
}

/** Redacted, because the pet stores what it says and serves it to anyone who asks. */
export async function bubblesOf(markdown: string, language: Language): Promise<string[]> {
  const { lexer } = await import('marked')
  const bubbles = lexer((await redact(markdown)).slice(0, READ_CHARS).replace(STRUCK_OUT, ''))
    .map((token) => spoken(token, language))
    .join('')
    .split('\n')
    .flatMap((line) => sentencesIn(oneLine(line)))
    .flatMap(fitted)
    .map(oneLine)
    .filter((bubble, index, all) => /[\p{L}\p{N}\p{So}]/u.test(bubble) && bubble !== all[index - 1])
  return bubbles.length > BUBBLES_MAX
    ? [...bubbles.slice(0, BUBBLES_MAX - 1), ASIDES.rest[language]]
    : bubbles
}
