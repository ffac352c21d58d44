// Reads what features/trail/notice.ts writes.

import { countOf, joinLocalized, verbatim, type Localized } from '../../core/text/language.ts'
import type { Author, Burst, ChangeKind } from '../../features/trail/contract.ts'
import { BYLINES, IN_MAIN_CHECKOUT } from '../../features/trail/lines.ts'
import {
  AUTHORS,
  BURST_TAGS,
  CAUSES,
  conflictsIn,
  describeBurst,
  KINDS,
  ONLY,
  remarksOn,
  sizeOf,
} from '../../features/trail/wording.ts'
import { OMISSIONS } from '../../services/workspace/wording.ts'
import type { NoticeItem, ParsedNotice } from './parsed.ts'

const anyOf = (phrases: Record<string, Localized>): string =>
  Object.values(phrases)
    .map(({ en }) => en)
    .join('|')

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`
const KIND = Object.keys(KINDS).join('|')
const PLACE = `(?<path>${QUOTED})(?<main>${IN_MAIN_CHECKOUT})?`
const COMMAND = `(?:, while the agent's command (?<command>.*) was running)?`
const BYLINE = String.raw`\((?<author>${Object.values(BYLINES).join('|')})${COMMAND}\)(?:; (?<only>${anyOf(ONLY)}))?`
const FILES = String.raw`(?<size>\d+) files? (?<cause>${anyOf(CAUSES)})(?: \((?<counts>[^)]*)\))?`
const NAMES = String.raw`(?<names>${QUOTED}(?:, ${QUOTED})*)(?<more> and \d+ more)?`
const lineLike = (pattern: string): RegExp => new RegExp(`^${pattern}$`, 's')

const ENTRY = lineLike(
  String.raw`(?<kind>${KIND}) (?<folder>folder )?(?:(?<from>${QUOTED}) to )?${PLACE} (?:with (?<files>\d+) files? )?${BYLINE}(?:; no diff: (?<omission>.*))?`,
)
const AT_ONCE = lineLike(
  String.raw`\d+ changes? at once \((?<counts>[^)]*)\) in ${PLACE} ${BYLINE}(?:: ${NAMES})?`,
)
const CAUSED = lineLike(`${FILES}${COMMAND}: ${NAMES}`)
const GIT = lineLike(
  `(?<git>git .*?)(?: in ${PLACE})?(?: ${BYLINE})?: (?:${FILES}|${describeBurst({ counts: {} }).en})(?:; conflicts in ${NAMES})?`,
)
const REST = /^and (\d+) more changes?$/
/** A diff's lines begin with a sign or a bracket, so a file's text cannot pass for a heading. */
const BEFORE_HEADING = new RegExp(
  String.raw`\n(?=(?:${KIND}|git) |\d+ (?:changes? at once|files? )|and \d+ more)`,
)

type Fields = Partial<Record<string, string>>

function unquoted(quoted: string): string {
  try {
    return String(JSON.parse(quoted))
  } catch {
    // Redaction has cut into an escape.
    return quoted
  }
}

const keyOf = <Key extends string>(
  phrases: Record<Key, Localized>,
  said: string | undefined,
): Key | undefined => (Object.keys(phrases) as Key[]).find((key) => phrases[key].en === said)

const authorOf = ({ author }: Fields): Localized | undefined =>
  author === undefined
    ? undefined
    : AUTHORS[(Object.keys(BYLINES) as Author[]).find((each) => BYLINES[each] === author) ?? 'unknown']

const namesIn = ({ names = '', more }: Fields): string =>
  [...(names.match(new RegExp(QUOTED, 'g')) ?? []).map(unquoted), ...(more ? ['…'] : [])].join(', ')

function remarksIn(
  { omission, files, command, only, main }: Fields,
  first: Localized[] = [],
): Localized | undefined {
  const remarks = [
    ...first,
    ...(main ? [{ en: IN_MAIN_CHECKOUT.trim(), zh: '位于主工作目录' }] : []),
    ...remarksOn({
      omission: omission
        ? (Object.values(OMISSIONS).find(({ en }) => en === omission) ?? verbatim(omission))
        : undefined,
      files: Number(files),
      only: keyOf(ONLY, only),
      command: command && unquoted(command),
    }),
  ]
  return remarks.length > 0 ? joinLocalized(remarks, ' · ') : undefined
}

function entryOf(fields: Fields, diff: string): NoticeItem {
  const { kind, folder, from, path } = fields
  return {
    tag: KINDS[kind as ChangeKind],
    title: [from, path].flatMap((each) => (each ? unquoted(each) + (folder ? '/' : '') : [])).join(' → '),
    aside: authorOf(fields),
    text: remarksIn(fields),
    diff,
  }
}

function burstOf(fields: Fields): [NoticeItem, number] {
  const { counts: listed, size, git, path, names } = fields
  const counts: Burst['counts'] = listed || !size ? {} : { modified: Number(size) }
  for (const [, count, kind] of listed?.matchAll(new RegExp(String.raw`(\d+) (${KIND})`, 'g')) ?? [])
    counts[kind as ChangeKind] = Number(count)
  const cause = git ? 'git' : keyOf(CAUSES, fields.cause)
  const title = [git, path ? `${unquoted(path)}/` : !git && namesIn(fields)].filter(Boolean).join(' · ')
  const text = remarksIn(fields, [
    describeBurst({ counts, cause }),
    ...(git && names ? [conflictsIn(namesIn(fields))] : []),
  ])
  return [{ tag: BURST_TAGS[cause ?? 'many'], title, aside: authorOf(fields), text }, sizeOf({ counts }) || 1]
}

/** An item, and how many changes it stands for. */
function readPart(part: string): [NoticeItem, number] {
  const [heading = '', ...diff] = part.split('\n')
  const [entry, rest] = [ENTRY.exec(heading)?.groups, REST.exec(heading)?.[1]]
  const burst = (AT_ONCE.exec(heading) ?? CAUSED.exec(heading) ?? GIT.exec(heading))?.groups
  if (entry) return [entryOf(entry, diff.join('\n')), 1]
  if (burst) return burstOf(burst)
  if (rest) return [{ text: { en: `and ${rest} more`, zh: `另有 ${rest} 项` } }, Number(rest)]
  return [{ title: heading, diff: diff.join('\n') }, 1]
}

export function readEdits(data: string): ParsedNotice {
  const parts = data.split(BEFORE_HEADING).map(readPart)
  const count = parts.reduce((sum, [, size]) => sum + size, 0)
  return { label: { en: countOf(count, 'edit'), zh: `${count} 项改动` }, items: parts.map(([item]) => item) }
}
