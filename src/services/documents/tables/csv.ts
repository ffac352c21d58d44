import { parse } from 'csv-parse/sync'
import { cellOf, type Sheet } from './grid.ts'

const SAMPLE_CHARS = 4000

/** Where the decimal sign is a comma, Excel separates with semicolons. Its "Unicode text" has tabs. */
function separatorOf(text: string): string {
  const lines = text
    .slice(0, SAMPLE_CHARS)
    .replace(/"[^"]*"/g, '')
    .split('\n')
  const linesWith = (separator: string): number => lines.filter((line) => line.includes(separator)).length
  return ['\t', ';', ','].reduce((best, each) => (linesWith(each) > linesWith(best) ? each : best))
}

/** Undefined for a file that is no table, as when a quote is never closed. */
export function sheetOfCsv(text: string, isTsv: boolean): Sheet | undefined {
  try {
    const delimiter = isTsv ? '\t' : separatorOf(text)
    const records = parse(text, { delimiter, relax_quotes: true, relax_column_count: true })
    const rows = records.map((values) =>
      values.slice(0, values.findLastIndex(Boolean) + 1).map((value) => cellOf(value)),
    )
    return { name: '', isHidden: false, rows, objects: [] }
  } catch {
    return undefined
  }
}
