import { basename } from 'node:path'
import { redactAll } from '../../core/secrets/redact.ts'
import { clipLines, cutDiff, isCut } from '../../core/text/cut-diff.ts'
import { estimateTokens } from '../../core/text/format.ts'
import { countOf, type Language } from '../../core/text/language.ts'
import type { Notice } from '../../host/index.ts'
import type { Entry, Report } from './contract.ts'
import { burstLine, entryLine } from './lines.ts'
import type { NoticeRoom, OfferRequest } from './protocol.ts'
import { describeGit, sizeOf } from './wording.ts'

const LEADS = {
  passing: 'These files changed since you last heard. It needs no reply of its own.',
  waking:
    'These files changed since you last heard, and the user has sent them for you to look at now. Carry on your work with them in mind.',
}
/** The lead with the path of the whole diff, the markers and the closing count. */
const FRAME_TOKENS = 175
/** The person's own edits may take this share of the budget, and names half of what those leave while there are other diffs. */
const [OWN_SHARE, NAMES_SHARE] = [0.85, 0.5]
const LINE_MAX_CHARS = 600
/** A longer change of whitespace alone is only called that. */
const WHITESPACE_MAX_LINES = 12

interface Row {
  heading: string
  /** How many changes it stands for. */
  size: number
  entry?: Entry
}

/** What fits into a notice. */
export interface Layout {
  rows: Row[]
  diffs: Map<Entry, string>
  /** How many changes have no row. */
  rest: number
}

const tokensOf = (text: string): number => estimateTokens(`${text}\n`)

/** Undefined where not even a line of each side fits. */
function fitDiff(diff: string, tokens: number): string | undefined {
  const fits = (text: string): boolean => text.length * 0.3 <= tokens && tokensOf(text) <= tokens
  if (fits(diff)) return diff
  return [LINE_MAX_CHARS, LINE_MAX_CHARS / 4].map((chars) => cutDiff(clipLines(diff, chars), fits)).find(fits)
}

/** The command that was running is named once. */
function rowsOf({ pending, bursts }: Report, room: NoticeRoom, withDiffs: Entry[]): Row[] {
  const commands = new Set(bursts.map(({ command }) => command))
  function rowOf(entry: Entry): Row {
    const command = commands.has(entry.command) ? undefined : entry.command
    commands.add(command)
    return { entry, size: 1, heading: entryLine({ ...entry, command }, room) }
  }
  const isLeading = (entry: Entry): boolean => withDiffs.includes(entry) || entry.author === 'user'
  return [
    ...pending.filter(isLeading).map(rowOf),
    ...bursts.toReversed().map((burst) => ({ size: sizeOf(burst) || 1, heading: burstLine(burst, room) })),
    ...pending.filter((entry) => !isLeading(entry)).map(rowOf),
  ]
}

/** The person's edits are served first, then the lines for bursts, then the other diffs and names. */
export function layOut(report: Report, room: NoticeRoom): Layout {
  const isWorthShowing = ({ diff, only }: Entry): boolean =>
    Boolean(diff) && (!only || (diff?.split('\n').length ?? 0) <= WHITESPACE_MAX_LINES)
  const withDiffs = report.pending.filter(isWorthShowing).slice(0, room.diffs)
  const all = rowsOf(report, room, withDiffs)
  const [named, diffs] = [new Set<Row>(), new Map<Entry, string>()]
  let left = room.maxTokens - FRAME_TOKENS

  function name(rows: Row[], share: number): void {
    const reserve = left * (1 - share)
    for (const row of rows.filter((each) => !named.has(each))) {
      if (named.size > 0 && left - tokensOf(row.heading) < reserve) return
      named.add(row)
      left -= tokensOf(row.heading)
    }
  }

  /** Short diffs come whole, and what they leave is shared evenly by the long ones. */
  function show(rows: Row[], share: number): void {
    const reserve = left * (1 - share)
    const entries = rows.flatMap((row) => (named.has(row) && row.entry ? row.entry : []))
    entries.sort((one, other) => (one.diff?.length ?? 0) - (other.diff?.length ?? 0))
    for (const [index, entry] of entries.entries()) {
      const diff = fitDiff(entry.diff ?? '', (left - reserve) / (entries.length - index))
      if (!diff) continue
      diffs.set(entry, diff)
      left -= tokensOf(diff)
    }
  }

  const diffRows = all.filter(({ entry }) => entry && withDiffs.includes(entry))
  const { own = [], others = [] } = Object.groupBy(diffRows, ({ entry }) =>
    entry?.author === 'user' ? 'own' : 'others',
  )
  name([...own, ...all.filter(({ entry }) => !entry), ...others], diffRows.length > 0 ? NAMES_SHARE : 1)
  show(own, named.size === all.length && others.length === 0 ? 1 : OWN_SHARE)
  show(others, named.size === all.length ? 1 : OWN_SHARE)
  name(all, 1)
  const { rows = [], rest = [] } = Object.groupBy(all, (row) => (named.has(row) ? 'rows' : 'rest'))
  return { rows, diffs, rest: rest.reduce((sum, { size }) => sum + size, report.more) }
}

export function cutOf(entry: Entry, { diffs }: Layout): Entry['cut'] {
  const shown = diffs.get(entry)
  if (shown === undefined) return entry.diff ? 'all' : entry.cut
  return shown !== entry.diff || isCut(shown) ? 'part' : undefined
}

export const leavesOut = (report: Report, layout: Layout): boolean =>
  layout.rest > 0 ||
  report.pending.some((entry) => cutOf(entry, layout)) ||
  report.bursts.some((burst) => burst.cause !== 'muted' && sizeOf(burst) > 0)

function summaryOf({ pending, bursts }: Report, total: number, language: Language): string {
  const names = [
    ...pending.map(({ path }) => basename(path)),
    ...bursts.map((burst) => (burst.cause === 'git' ? describeGit(burst) : basename(burst.folder))),
  ].slice(0, 3)
  const more = total > names.length ? '…' : ''
  return language === 'zh'
    ? `${total} 项改动：${names.join('、')}${more}`
    : `${countOf(total, 'change')}: ${names.join(', ')}${more}`
}

/** What the model is told. `whole` is the file that has what the notice leaves out. */
export async function noticeFor(
  report: Report,
  { rows, diffs, rest }: Layout,
  { language, occasion }: Pick<OfferRequest, 'language' | 'occasion'>,
  whole?: string,
): Promise<Notice> {
  const headings = await redactAll(rows.map(({ heading }) => heading))
  const lines = rows
    .flatMap(({ entry }, index) => [headings[index], entry && diffs.get(entry)])
    .filter(Boolean)
  if (rest > 0) lines.push(`and ${countOf(rest, 'more change')}`)
  const lead = occasion === 'wake' ? LEADS.waking : LEADS.passing
  return {
    summary: summaryOf(
      report,
      rows.reduce((sum, { size }) => sum + size, rest),
      language,
    ),
    lead: whole
      ? `${lead} Re-read a changed file before you edit it. For what is left out here, read the redacted diff in ${whole}`
      : lead,
    data: lines.join('\n'),
    isRedacted: true,
  }
}
