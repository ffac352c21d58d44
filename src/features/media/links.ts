// dsh's Markdown drops a link to a local file, and models often write one that is not even valid: with spaces, or backslashes.

import { EXTENSIONS, kindOf, type MediaKind } from './contract.ts'

const LINKS_MAX = 24
const READ_CHARS = 200_000

export interface MediaLink {
  /** As the model wrote it. */
  path: string
  kind: MediaKind
  /** A path that is only mentioned is shown if it exists, and is no fault if it does not. */
  isMention: boolean
}

const ENDING = String.raw`\.(?:${EXTENSIONS.join('|')})`
const FENCED = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}|~{3,})[^`\n]*\n[^]*?(?:^[ \t>]*\1|$(?![^]))/gm

const FORMS = new RegExp(
  [
    String.raw`\x60(?<code>[^\x60\n]{1,1000})\x60`,
    // [text](path "title"), where the path may hold spaces and one level of brackets.
    String.raw`\]\([ \t]*<?(?<link>(?:[^()\n<>]|\([^()\n]{0,100}\)){1,1000}?${ENDING})(?:[?#][^\s)>]{0,100})?>?(?:[ \t]+["'][^\n]{0,200}?["'])?[ \t]*\)`,
    String.raw`^[ \t]*\[[^\]\n]{1,100}\]:[ \t]*<?(?<definition>[^\n<>]{1,1000}?${ENDING})(?![\w.])`,
    String.raw`<(?:video|audio|source|img)\b[^>]{0,300}?\bsrc=["'](?<tag>[^"'\n]{1,1000})["']`,
    String.raw`(?<![\w/])(?<url>file:/[^\s<>"\x60]{1,1000}?${ENDING})(?!\w|\.\w)`,
    String.raw`(?<![\w/\\.:~@-])(?<bare>(?:[a-z]:|~|[\w.-]{1,60}|[\u4e00-\u9fff]{1,30})?[/\\][^\s<>"'\x60()[\]*，。；：、（）]{0,500}?${ENDING})(?![\w/]|\.\w)`,
  ].join('|'),
  'gim',
)

const IS_REMOTE = /^(?!file:|sandbox:)[a-z][\w+.-]+:|^\/\//i
/** Not a command, a pattern or a piece of Markdown. The bare name of a picture is too often only talked about. */
const isOnePath = (code: string): boolean =>
  (/[/\\]/.test(code) || kindOf(code) !== 'image') && !/[*?<>|$]|\]\(|\s(?:-\S|\/)/.test(code)

/** Chinese has no spaces, so the characters before a slash may be a folder or the sentence. */
const readingsOf = (bare: string): string[] => [bare, bare.replace(/^[\u4e00-\u9fff]+/, '')]

/** The text of a link often names its file too, and not always in full. */
const isLinkText = (rest: string): boolean => /^[^[\]\n]{0,200}\]\(/.test(rest)

export function decoded(path: string): string {
  try {
    return decodeURIComponent(path)
  } catch {
    // A percent sign that is only itself.
    return path
  }
}

/** Two of them may lead to one file, which only the host can tell. */
export function linksIn(reply: string): MediaLink[] | undefined {
  const links = new Map<string, MediaLink>()
  for (const { groups = {}, 0: found, index, input } of reply
    .slice(0, READ_CHARS)
    .replace(FENCED, '')
    .matchAll(FORMS)) {
    const { code, link, definition, tag, url, bare } = groups
    const linked = link ?? definition ?? tag ?? url
    if (!linked && isLinkText(input.slice(index + found.length, index + found.length + 300))) continue
    for (const written of bare ? readingsOf(bare) : [linked ?? (code && isOnePath(code) ? code : '')]) {
      const [path, kind] = [written.trim(), kindOf(written.trim())]
      if (kind && !IS_REMOTE.test(path) && (links.size < LINKS_MAX || links.has(path)))
        links.set(path, { path, kind, isMention: !linked && links.get(path)?.isMention !== false })
    }
  }
  return links.size > 0 ? [...links.values()] : undefined
}
