// What kind of change a text has had, found without a diff. One program's changes to many files are of one kind.

const SPACE = /\s+/g
/** What formatters add, remove and swap. */
const PUNCTUATION = /['"`;,()]+/g

/** `whitespace`, `punctuation`, or the characters that became rarer and more common, as in "fo>abr" for foo to bar. */
export type Shape = 'whitespace' | 'punctuation' | `${string}>${string}`

const SHAPE_MAX_CHARS = 40

export const isFormatting = (shape: Shape | undefined): boolean =>
  shape === 'whitespace' || shape === 'punctuation'

function shiftOfCharacters(before: string, after: string): Shape {
  const gains = new Map<number, number>()
  const shorter = Math.min(before.length, after.length)
  let start = 0
  while (start < shorter && before[start] === after[start]) start++
  for (const [text, sign] of [
    [before, -1],
    [after, 1],
  ] as const) {
    for (let index = start; index < text.length; index++) {
      const code = text.charCodeAt(index)
      gains.set(code, (gains.get(code) ?? 0) + sign)
    }
  }
  const charactersThat = (sign: number): string => {
    const codes = [...gains].flatMap(([code, gain]) => (Math.sign(gain) === sign ? code : []))
    return String.fromCharCode(
      ...codes.sort((left, right) => right - left).slice(0, SHAPE_MAX_CHARS),
    ).toWellFormed()
  }
  return `${charactersThat(-1)}>${charactersThat(1)}`
}

export function shapeOf(before: string, after: string): Shape | undefined {
  if (before === after) return undefined
  const [old, fresh] = [before.replace(SPACE, ''), after.replace(SPACE, '')]
  if (old === fresh) return 'whitespace'
  return old.replace(PUNCTUATION, '') === fresh.replace(PUNCTUATION, '')
    ? 'punctuation'
    : shiftOfCharacters(old, fresh)
}
