import { redact } from '../../../core/secrets/redact.ts'
import type { Compare } from '../../../services/workspace/diff/compare.ts'
import type { Comparison } from '../../../services/workspace/diff/contents.ts'
import type { Attribution, Burst, Entry, Report } from '../contract.ts'
import type { Dropped } from './dropped.ts'
import { filesIn, isFolder, itemOf, joinItems, type Item } from './items.ts'
import type { PendingStore } from './store.ts'
import type { Group, Survey } from './survey.ts'

interface ReportOptions {
  diffs: number
  /** Leaves out the members of bursts. */
  brief: boolean
  /** Entries past this many are only counted. */
  listed: number
  /** The time for finding short diffs, after which they are rough. */
  diffMs: number
}

export interface Reports {
  /** Its entries come in the order of the survey, before the members of bursts. */
  report: (session: string, survey: Survey, options: ReportOptions) => Promise<Report>
  /** The changes in a group: at most `limit` of each part that is stored as a summary. */
  membersOf: (group: Group, limit?: number) => Item[]
  /** All of its diff, up to `maxChars`. */
  wholeDiff: (session: string, item: Item, maxChars: number) => Promise<Comparison>
}

const hasNewText = ({ known, current, cause }: Item): boolean =>
  current !== null && !current.folder && current.hash !== known?.hash && cause !== 'muted'

export function entryOf(item: Item): Entry {
  const { path, kind, from, author, at, cause, shape, current } = item
  return {
    path,
    kind,
    from,
    files: isFolder(item) ? filesIn(item) : undefined,
    author,
    at,
    omission: cause === 'background' ? cause : hasNewText(item) ? current?.omission : undefined,
    only: shape === 'whitespace' ? shape : undefined,
  }
}

/** Who made a change that is the person's is not in doubt, whatever was running. */
const commandOf = async ({ author, command }: Attribution): Promise<string | undefined> =>
  command && author !== 'user' ? redact(command, { isCommand: true }) : undefined

export function createReports(pending: PendingStore, dropped: Dropped, compare: Compare): Reports {
  async function comparisonOf(
    session: string,
    item: Item,
    deadline: number,
    maxChars?: number,
  ): Promise<Comparison | undefined> {
    const { path, known, current } = item
    return current && hasNewText(item)
      ? compare(known, current, { path, deadline, maxChars, hide: dropped.hiderFor(session, item) })
      : {}
  }

  const membersOf: Reports['membersOf'] = ({ burst, items, summaries }, limit) =>
    [
      ...(burst.cause === 'muted' ? items : joinItems(items)),
      ...summaries.flatMap((each) => pending.summarisedIn(each, limit)).map(itemOf),
    ].filter((item) => burst.cause !== 'git' || !isFolder(item))

  const redacted = async (burst: Burst): Promise<Burst> => ({ ...burst, command: await commandOf(burst) })

  return {
    membersOf,
    wholeDiff: async (session, item, maxChars) =>
      (await comparisonOf(session, item, Infinity, maxChars)) ?? {},
    async report(session, { singles, groups }, { diffs, brief, diffMs, listed }) {
      const deadline = Date.now() + diffMs
      const members = brief
        ? []
        : groups.flatMap((group) =>
            membersOf(group).map((item) => ({ ...entryOf(item), burst: group.burst.id })),
          )
      const entries: Entry[] = []
      let diffsLeft = diffs
      for (const item of singles.slice(0, listed)) {
        const entry = { ...entryOf(item), command: await commandOf(item) }
        const comparison = diffsLeft > 0 ? await comparisonOf(session, item, deadline) : undefined
        if (comparison?.diff) diffsLeft--
        entries.push({ ...entry, ...(comparison ?? (hasNewText(item) && !entry.omission && { cut: 'all' })) })
      }
      return {
        pending: [...entries, ...members],
        bursts: await Promise.all(groups.map(({ burst }) => redacted(burst))),
        more: singles.length - entries.length,
      }
    },
  }
}

export const newestFirst = (entries: Entry[]): Entry[] =>
  entries.toSorted((left, right) => right.at - left.at)
