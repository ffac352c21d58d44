import type { ReactNode } from 'react'
import { cutDiff } from '../core/text/cut-diff.ts'

const LINES_SHOWN = 300

/** Unified hunks without file headers. */
export function Diff({ diff, name }: { diff: string; name: string }): ReactNode {
  const lines = cutDiff(diff, (text) => text.split('\n').length <= LINES_SHOWN).split('\n')
  return (
    <pre className="tandem-diff" tabIndex={0} role="group" aria-label={name}>
      {lines.map((line, index) => (
        <div key={index} data-sign={line.startsWith('[') ? '@' : line[0]}>
          {line}
        </div>
      ))}
    </pre>
  )
}
