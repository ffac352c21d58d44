// Compares two contents of a file in the way that suits its kind: by line, or as tables.

import { loadLibrary } from '../../../core/runtime/libraries.ts'
import { redact } from '../../../core/secrets/redact.ts'
import { isSourceFile } from '../../../core/secrets/secret-files.ts'
import { isSecretName, MASK } from '../../../core/secrets/secret-patterns.ts'
import { clipLines, cutDiff } from '../../../core/text/cut-diff.ts'
import { formatOf } from '../../documents/formats.ts'
import { isNotebook, readNotebook } from '../../documents/notebook.ts'
import { diffSheets } from '../../documents/tables/diff.ts'
import { isWorkbookText, sheetsIn } from '../../documents/tables/grid.ts'
import { maskedSheet } from '../../documents/tables/secret-cells.ts'
import { unseenChanges, type Traits } from '../../documents/traits.ts'
import type { Omission } from '../contract.ts'
import { ALSO_CHANGED, READ_BY_OLDER_VERSION } from '../wording.ts'
import { diffOf } from './hunks.ts'
import { narrow, narrowForRedaction } from './long-lines.ts'

const DIFF_MAX_CHARS = 50_000
const DIFF_MAX_MS = 40
const SEPARATED_VALUES = /\.[ct]sv$/i

/** A text with its secrets masked. A document has traits. */
export interface Content {
  text: string
  traits?: Traits | undefined
}

export interface Comparison {
  diff?: string
  omission?: Omission
}

export interface CompareOptions {
  path: string
  /** Past it, a long diff is quick rather than short. */
  deadline: number
  /** In place of the usual limit, beyond which a diff is cut. */
  maxChars?: number | undefined
}

/** Such a comparison takes as long as it takes, whatever the deadline. */
export const isTable = (path: string): boolean => SEPARATED_VALUES.test(path) || formatOf(path) === 'excel'

async function redacted(diff: string, { path, maxChars = DIFF_MAX_CHARS }: CompareOptions): Promise<string> {
  const cutTo = (text: string, chars: number): string =>
    cutDiff(clipLines(text, Math.floor(chars / 3)), (part) => part.length <= chars)
  const rough = cutTo(narrowForRedaction(diff), maxChars * 2)
  return cutTo(narrow(await redact(rough, { isCode: isSourceFile(path) })), maxChars)
}

/** Undefined for a new file and for one that is no table, which are compared by line. */
async function csvDiff(before: string, after: string, path: string): Promise<Comparison | undefined> {
  const { sheetOfCsv } = await loadLibrary(() => import('../../documents/tables/csv.ts'))
  const [old, fresh] =
    before && after ? [before, after].map((text) => sheetOfCsv(text, /tsv$/i.test(path))) : []
  if (!old || !fresh)
    return (before + after).split(/[,;\t\n"]/).some(isSecretName) ? { omission: 'passwords' } : undefined
  const diff = diffSheets([maskedSheet(old)], [maskedSheet(fresh)])
  return diff
    ? { diff }
    : { omission: String(old.rows) === String(fresh.rows) ? 'formatting' : 'only-secrets' }
}

async function differenceOf(
  before: Content,
  after: Content,
  { path, deadline }: CompareOptions,
): Promise<Comparison> {
  const workbooks = [before, after].filter(({ text, traits }) => traits && isWorkbookText(text))
  if (workbooks.length > 0) {
    const isComparable = workbooks.length === 2 || before.text === '' || after.text === ''
    return isComparable
      ? { diff: diffSheets(sheetsIn(before.text), sheetsIn(after.text)) }
      : { omission: 'no-earlier-text' }
  }
  const table = SEPARATED_VALUES.test(path) && (await csvDiff(before.text, after.text, path))
  // The stored texts were masked whole, which catches a key whose middle alone is in a hunk.
  const ms = Math.min(DIFF_MAX_MS, deadline - Date.now())
  return table || { diff: diffOf(before.text, after.text, ms, after.traits !== undefined) }
}

/** What to say of two versions whose texts show no difference. */
function whyNoDiff(before: Content, after: Content): Omission {
  if (!before.traits || !after.traits) return after.traits ? 'same-content' : 'only-secrets'
  if (before.traits.content !== after.traits.content)
    return after.text.includes(MASK) ? 'only-secrets' : 'layout'
  return unseenChanges(before.traits, after.traits)[0] ?? 'same-content'
}

function remarksOn(before: Content, after: Content): string[] {
  if (!after.traits) return []
  if (!before.traits) return before.text ? [READ_BY_OLDER_VERSION.en] : []
  return unseenChanges(before.traits, after.traits).flatMap((change) => ALSO_CHANGED[change]?.en ?? [])
}

/** The redacted diff of two contents that are known to differ, or why there is none. */
export async function compareContents(
  earlier: Content,
  after: Content,
  options: CompareOptions,
): Promise<Comparison> {
  // Format 1 stored a notebook as it is on disk.
  const before = (!earlier.traits && isNotebook(options.path) && readNotebook(earlier.text)) || earlier
  const { diff, omission } = before.text === after.text ? {} : await differenceOf(before, after, options)
  if (diff) return { diff: [...remarksOn(before, after), await redacted(diff, options)].join('\n') }
  return { omission: omission ?? whyNoDiff(before, after) }
}
