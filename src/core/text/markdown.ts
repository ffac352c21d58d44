// Shared with the browser: no Node imports.

/** A reply's prose, without its code blocks, what it strikes out and the marks of Markdown. */
export const proseOf = (markdown: string): string =>
  markdown
    .replace(/^[ \t]*(```|~~~)[^]*?(?:^[ \t]*\1.*|$(?![^]))/gm, '')
    .replace(/~~[^~\n]+~~/g, '')
    .replace(/!?\[([^\]\n]{0,300})\]\([^)\n]{0,2000}\)/g, '$1')
    .replace(/^[ \t]*(?:#{1,6} |[-*+] |> |[-|: ]{3,}$)|\*\*|`/gm, '')
