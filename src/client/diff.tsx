import type { ReactNode } from 'react'

const LINES_SHOWN = 300

/** Unified hunks without file headers. */
export function Diff({ diff, name }: { diff: string; name: string }): ReactNode {
  const lines = diff.split('\n')
  return (
    <pre className="tandem-diff" tabIndex={0} role="group" aria-label={name}>
      {lines.slice(0, LINES_SHOWN).map((line, index) => (
        <div key={index} data-sign={line[0]}>
          {line}
        </div>
      ))}
      {lines.length > LINES_SHOWN && <div data-sign="@">…</div>}
    </pre>
  )
}
