import type { SQLInputValue } from 'node:sqlite'
import type { Database } from './database.ts'

/** Reads the rows that are about to be deleted. Returns the function that puts back those whose place is still free. */
export function saveRows(
  database: Database,
  table: string,
  condition: string,
  ...values: SQLInputValue[]
): () => void {
  const rows = database.all<Record<string, SQLInputValue>>(
    `SELECT * FROM ${table} WHERE ${condition}`,
    ...values,
  )
  const columns = Object.keys(rows[0] ?? {})
  const insert = `INSERT OR IGNORE INTO ${table} (${columns.map((name) => `"${name}"`).join()}) VALUES (${columns.map(() => '?').join()})`
  return () => database.transaction(() => rows.forEach((row) => database.run(insert, ...Object.values(row))))
}
