// A reply's text as the model wrote it. What the browser would copy has dsh's labels in it, and each formula twice.

/** A code block's heading, and the word in front of the reasoning. */
const LABELS = '[class*=_bannerWrap_], [data-disclosure-row] [class*=_title_]'
/** It stands for a picture that failed. Newer hosts put their own notice before the picture's text. */
const FAILED_PICTURE = '[class*=_imageAlt_]'

const withinRange = (text: Text, { startContainer, startOffset, endContainer, endOffset }: Range): string =>
  text.data.slice(text === startContainer ? startOffset : 0, text === endContainer ? endOffset : undefined)

/** All of `node`, or the part that lies in `range`. */
export function writtenText(node: Node, range?: Range): string {
  if (range && !range.intersectsNode(node)) return ''
  if (node instanceof Text) return range ? withinRange(node, range) : node.data
  if (!(node instanceof HTMLElement) || node.matches(LABELS) || getComputedStyle(node).display === 'none')
    return ''
  if (node.matches('.katex')) return `$${node.querySelector('annotation')?.textContent ?? ''}$`
  if (node.matches(FAILED_PICTURE)) return node.textContent.replace(/^.*? · /, '')
  const text = [...node.childNodes].map((child) => writtenText(child, range)).join('')
  if (node.matches('del') && text) return `~~${text}~~`
  if (node.matches(':is(td, th):not(:last-child)')) return `${text}\t`
  return node.matches('div, tr') && /[^\n]$/.test(text) ? `${text}\n` : text
}
