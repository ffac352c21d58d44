const graphemes = new Intl.Segmenter()

/** Cuts to at most `limit` UTF-16 units, ellipsis included, never inside a character a person sees as one. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text
  if (limit < 1) return ''
  // Two units past the cut are enough to tell whether a character continues across it.
  const cut = graphemes.segment(text.slice(0, limit + 2)).containing(limit - 1)?.index ?? 0
  return `${text.slice(0, cut)}…`
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
}

/** DeepSeek's rule of thumb: 0.3 tokens for an ASCII character and 0.6 for a Chinese one. */
export function estimateTokens(text: string): number {
  const other = text.replace(/[ -~\s]+/g, '').length
  return Math.ceil((text.length - other) * 0.3 + other * 0.6)
}

/** The same for a limit in bytes of UTF-8. */
export function clipBytes(text: string, limit: number): string {
  const fitting = (bytes: number): number => new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read
  // The ellipsis takes three.
  return fitting(limit) === text.length ? text : clip(text, fitting(Math.max(0, limit - 3)) + 1)
}
