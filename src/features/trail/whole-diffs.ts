// The file that has what a notice leaves out, for the agent to read.

import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { redactAll } from '../../core/secrets/redact.ts'
import { countOf } from '../../core/text/language.ts'
import type { Workspace } from '../../services/workspace/consumer.ts'
import { OMISSIONS } from '../../services/workspace/wording.ts'
import { burstLine, entryLine } from './lines.ts'
import type { Pending } from './pending/index.ts'
import { entryOf } from './pending/reports.ts'
import type { Survey } from './pending/survey.ts'
import type { Whereabouts } from './protocol.ts'
import { sizeOf } from './wording.ts'

/** Past these, files are only named, and then only counted. */
const [DIFFS_MAX, NAMES_MAX, FILE_MAX_CHARS] = [300, 1000, 4_000_000]
const DIFF_MAX_CHARS = 1_000_000
const [FILES_KEPT, KEPT_MS] = [100, 7 * 24 * 3_600_000]

export interface WholeDiffs {
  /** Undefined if the file cannot be made. It is filled, most important first, until `written` resolves. */
  write: (
    session: string,
    survey: Survey,
    where: Whereabouts,
  ) => { path: string; written: Promise<void> } | undefined
}

function removeOld(dir: string): void {
  const files = readdirSync(dir).map((name) => ({
    path: join(dir, name),
    at: statSync(join(dir, name)).mtimeMs,
  }))
  for (const [index, { path, at }] of files.sort((left, right) => right.at - left.at).entries())
    if (index >= FILES_KEPT || Date.now() - at > KEPT_MS) rmSync(path, { force: true })
}

/** A notice is of use without its file, so a full disk must not cost the delivery. */
function succeeds(write: () => unknown): boolean {
  try {
    write()
    return true
  } catch {
    return false
  }
}

export function createWholeDiffs({ scope, dataDir }: Workspace, pending: Pending): WholeDiffs {
  const dir = join(dataDir, 'diffs')
  succeeds(() => removeOld(dir))

  async function fill(
    path: string,
    session: string,
    { singles, groups }: Survey,
    where: Whereabouts,
  ): Promise<void> {
    const append = (lines: string[]): boolean => succeeds(() => appendFileSync(path, `${lines.join('\n')}\n`))
    const told = groups.filter(({ burst }) => burst.cause !== 'muted')
    // Read now: once the notice is heard, they are gone.
    const members = told.map((group) => pending.membersOf(group, NAMES_MAX).slice(0, NAMES_MAX))
    let [diffsLeft, charsLeft] = [DIFFS_MAX, FILE_MAX_CHARS]
    for (const [index, items] of [singles, ...members].entries()) {
      const burst = told[index - 1]?.burst
      if (burst) append(['', ...(await redactAll([burstLine(burst, where)]))])
      const headings = await redactAll(
        items.map((item) => entryLine(entryOf({ ...item, cause: undefined }), where, !burst)),
      )
      let done = 0
      for (const item of items) {
        if (diffsLeft-- <= 0 || charsLeft <= 0) break
        const { diff: hunks = '', omission } = await pending.wholeDiff(session, item, DIFF_MAX_CHARS)
        const diff = omission && omission !== item.current?.omission ? `[${OMISSIONS[omission].en}]` : hunks
        charsLeft -= diff.length
        if (!append([headings[done++] ?? '', diff].filter(Boolean))) return
        await nextTurn()
        if (scope.closed) return
      }
      if (done < items.length)
        append(['These have no diff here, since the file would be too long:', ...headings.slice(done)])
      if (burst && items.length === NAMES_MAX)
        append([`and ${countOf(sizeOf(burst) - NAMES_MAX, 'more change')}`])
    }
    succeeds(() => removeOld(dir))
  }

  return {
    write(session, survey, where) {
      const path = join(dir, `${randomUUID().slice(0, 8)}.diff`)
      const isMade = succeeds(() => {
        mkdirSync(dir, { recursive: true, mode: 0o700 })
        writeFileSync(path, '', { mode: 0o600 })
      })
      return isMade ? { path, written: fill(path, session, survey, where).catch(scope.fail) } : undefined
    },
  }
}
