import type { ReactNode } from 'react'
import { cutDiff } from '../core/text/cut-diff.ts'
import { verbatim } from '../core/text/language.ts'
import { ALSO_CHANGED, READ_BY_OLDER_VERSION } from '../services/workspace/wording.ts'
import { useSay } from './language.ts'
import { isTableDiff, TableDiff } from './table-diff.tsx'

const LINES_SHOWN = 300
const REMARKS = [...Object.values(ALSO_CHANGED), READ_BY_OLDER_VERSION]

/** Unified hunks without file headers, or the diff of a table. */
export function Diff({ diff, name }: { diff: string; name: string }): ReactNode {
  const say = useSay()
  const lines = cutDiff(diff, (text) => text.split('\n').length <= LINES_SHOWN).split('\n')
  const drawLine = (line: string, key: number): ReactNode => (
    <div key={key} data-sign={line.startsWith('[') ? '@' : line[0]}>
      {say(REMARKS.find(({ en }) => en === line) ?? verbatim(line))}
    </div>
  )
  return (
    <div className="tandem-diff" tabIndex={0} role="group" aria-label={name}>
      {isTableDiff(lines) ? <TableDiff lines={lines} drawLine={drawLine} /> : lines.map(drawLine)}
    </div>
  )
}
