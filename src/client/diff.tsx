import type { ReactNode } from 'react'
import { cutDiff } from '../core/text/cut-diff.ts'
import { ALSO_CHANGED, READ_BY_OLDER_VERSION } from '../services/workspace/wording.ts'
import { withChangedWords } from './changed-words.tsx'
import { useSay } from './language.ts'
import { isTableDiff, TableDiff } from './table-diff.tsx'

const LINES_SHOWN = 300
const REMARKS = [...Object.values(ALSO_CHANGED), READ_BY_OLDER_VERSION]

interface DiffProps {
  diff: string
  name: string
  maxLines?: number
  /** Wraps the line at `index` of `lines`, to add controls to it. Not for a table. */
  decorate?: (line: ReactNode, lines: string[], index: number) => ReactNode
}

/** Unified hunks without file headers, or the diff of a table. */
export function Diff({ diff, name, maxLines = LINES_SHOWN, decorate }: DiffProps): ReactNode {
  const say = useSay()
  const lines = cutDiff(diff, (text) => text.split('\n').length <= maxLines).split('\n')

  function drawLine(line: string, index: number, all: string[]): ReactNode {
    const remark = REMARKS.find(({ en }) => en === line)
    const text = remark ? say(remark) : withChangedWords(all, index)
    return (
      <div key={index} data-sign={line.startsWith('[') ? '@' : line[0]}>
        {decorate && all === lines ? decorate(text, lines, index) : text}
      </div>
    )
  }

  return (
    <div className="tandem-diff" tabIndex={0} role="group" aria-label={name}>
      {isTableDiff(lines) ? <TableDiff lines={lines} drawLine={drawLine} /> : lines.map(drawLine)}
    </div>
  )
}
