// Reads what features/trail/notice.ts writes.

import { countOf, joinWords, verbatim, type Words } from '../../core/language.ts'
import type { Author, Burst, ChangeKind } from '../../features/trail/contract.ts'
import { BYLINES } from '../../features/trail/lines.ts'
import {
  AUTHORS,
  describeBurst,
  KINDS,
  MANY,
  OMISSIONS,
  remarksOn,
  sizeOf,
} from '../../features/trail/wording.ts'
import type { Item, Reading } from './reading.ts'

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`
const KIND = Object.keys(KINDS).join('|')
const BYLINE = String.raw`\((?<author>${Object.values(BYLINES).join('|')})(?:, while the agent's command (?<command>.*) was running)?\)`
const ENTRY = new RegExp(
  String.raw`^(?<kind>${KIND}) (?<folder>folder )?(?:(?<from>${QUOTED}) to )?(?<path>${QUOTED}) (?:with (?<files>\d+) files? )?${BYLINE}(?:; no diff: (?<omission>.*))?$`,
  's',
)
const BURST = new RegExp(
  String.raw`^\d+ changes? at once \((?<counts>[^)]*)\) in (?<path>${QUOTED}) ${BYLINE}$`,
  's',
)
const REST = /^and (\d+) more changes?$/
/** A diff's lines begin with a sign, so a file's text cannot pass for a heading. */
const BEFORE_HEADING = new RegExp(String.raw`\n(?=(?:${KIND}) |\d+ changes? at once|and \d+ more)`)

type Fields = Partial<Record<string, string>>

function unquoted(quoted: string): string {
  try {
    return String(JSON.parse(quoted))
  } catch {
    // Redaction has cut into an escape.
    return quoted
  }
}

const authorOf = ({ author }: Fields): Words =>
  AUTHORS[(Object.keys(BYLINES) as Author[]).find((each) => BYLINES[each] === author) ?? 'unknown']

function remarksIn({ omission, files, command }: Fields, first: Words[] = []): Words | undefined {
  const why = omission && (Object.values(OMISSIONS).find(({ en }) => en === omission) ?? verbatim(omission))
  const remarks = [...first, ...remarksOn(why || undefined, Number(files), command && unquoted(command))]
  return remarks.length > 0 ? joinWords(remarks, ' · ') : undefined
}

function entryOf(fields: Fields, diff: string): Item {
  const { kind, folder, from, path } = fields
  return {
    tag: KINDS[kind as ChangeKind],
    title: [from, path].flatMap((each) => (each ? unquoted(each) + (folder ? '/' : '') : [])).join(' → '),
    aside: authorOf(fields),
    text: remarksIn(fields),
    diff,
  }
}

function burstOf(fields: Fields): [Item, number] {
  const { counts: listed = '', path = '' } = fields
  const counts: Burst['counts'] = {}
  for (const [, count, kind] of listed.matchAll(new RegExp(String.raw`(\d+) (${KIND})`, 'g')))
    counts[kind as ChangeKind] = Number(count)
  const text = remarksIn(fields, [describeBurst({ counts })])
  return [{ tag: MANY, title: `${unquoted(path)}/`, aside: authorOf(fields), text }, sizeOf({ counts })]
}

/** An item, and how many changes it stands for. */
function readPart(part: string): [Item, number] {
  const [heading = '', ...diff] = part.split('\n')
  const [entry, burst, rest] = [
    ENTRY.exec(heading)?.groups,
    BURST.exec(heading)?.groups,
    REST.exec(heading)?.[1],
  ]
  if (entry) return [entryOf(entry, diff.join('\n')), 1]
  if (burst) return burstOf(burst)
  if (rest) return [{ text: { en: `and ${rest} more`, zh: `另有 ${rest} 项` } }, Number(rest)]
  return [{ title: heading, diff: diff.join('\n') }, 1]
}

export function readEdits(data: string): Reading {
  const parts = data.split(BEFORE_HEADING).map(readPart)
  const count = parts.reduce((sum, [, size]) => sum + size, 0)
  return { label: { en: countOf(count, 'edit'), zh: `${count} 项改动` }, items: parts.map(([item]) => item) }
}
