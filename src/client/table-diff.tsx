// Draws what services/documents/tables/hunks.ts writes.

import { Fragment, type ReactNode } from 'react'
import { useSay } from './language.ts'
import { localizedHeading } from './table-headings.ts'

/** What happened, and for rows the names of their columns. */
const HEADING = /^@@ (?!-\d+,\d+ \+)(.*?) @@(?: (row(?: \| .*)?))?$/
const CELL = /^(?:[^:"]*!)?[A-Z]+\d+(?:, |$)/

interface Hunk {
  /** Undefined for a remark, which stands by itself. */
  heading: string | undefined
  columns: string[] | undefined
  lines: string[]
}

export const isTableDiff = (lines: string[]): boolean =>
  HEADING.test(lines.find((line) => line.startsWith('@')) ?? '')

const cellsIn = (line: string): string[] =>
  line.split(/ \|(?: |$)/).map((cell) => cell.replaceAll('\\|', '|'))

function hunksIn(lines: string[]): Hunk[] {
  const hunks: Hunk[] = []
  for (const line of lines) {
    const [, heading, columns] = HEADING.exec(line) ?? []
    if (heading !== undefined)
      hunks.push({ heading, columns: columns ? cellsIn(columns) : undefined, lines: [] })
    else if (/^[-+]/.test(line)) hunks.at(-1)?.lines.push(line)
    else hunks.push({ heading: undefined, columns: undefined, lines: [line] })
  }
  return hunks
}

const isCellChange = (hunk: Hunk | undefined): boolean =>
  CELL.test(hunk?.heading ?? '') && Boolean(hunk?.lines.length)

function CellChanges({ hunks }: { hunks: Hunk[] }): ReactNode {
  const say = useSay()
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{say({ en: 'Cell', zh: '单元格' })}</th>
          <th scope="col">{say({ en: 'Before', zh: '改动前' })}</th>
          <th scope="col">{say({ en: 'After', zh: '改动后' })}</th>
        </tr>
      </thead>
      <tbody>
        {hunks.map(({ heading = '', lines }, index) => (
          <tr key={index}>
            <th scope="row">{say(localizedHeading(heading))}</th>
            {['-', '+'].map((sign) => (
              <td key={sign} data-sign={sign}>
                {lines.find((line) => line.startsWith(sign))?.slice(1)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Rows({ columns: [, ...names], lines }: { columns: string[]; lines: string[] }): ReactNode {
  const say = useSay()
  return (
    <table>
      <thead>
        <tr>
          {[say({ en: 'Row', zh: '行' }), ...names].map((name, index) => (
            <th key={index} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(cellsIn).map(([number = '', ...cells], index) => (
          <tr key={index} data-sign={number[0]}>
            <th scope="row">{number}</th>
            {names.map((_name, column) => (
              <td key={column}>{cells[column]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function TableDiff({
  lines,
  drawLine,
}: {
  lines: string[]
  drawLine: (line: string, index: number, lines: string[]) => ReactNode
}): ReactNode {
  const say = useSay()
  const hunks = hunksIn(lines)
  return hunks.map((hunk, index) => {
    if (isCellChange(hunk)) {
      if (isCellChange(hunks[index - 1])) return null
      const end = hunks.findIndex((each, at) => at > index && !isCellChange(each))
      return <CellChanges key={index} hunks={hunks.slice(index, end < 0 ? undefined : end)} />
    }
    const { heading, columns } = hunk
    return (
      <Fragment key={index}>
        {heading && <div data-sign="@">{say(localizedHeading(heading))}</div>}
        {columns ? <Rows columns={columns} lines={hunk.lines} /> : hunk.lines.map(drawLine)}
      </Fragment>
    )
  })
}
