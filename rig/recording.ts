// What a released build stored and answered, in a form that can be committed and laid into another home on another day.

import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { DAY_MS } from '../src/core/runtime/time.ts'
import { writeFiles, type Files } from './files.ts'
import type { World } from './world.ts'

const DIR = '{{dir}}'

export interface Recording {
  commit: string
  recordedAt: number
  session: string
  /** The session's workspace, as it was left. */
  workspace: Record<string, string>
  /** By path in the data folder: a database as SQL, a picture as base64, and anything else as text. */
  stored: Record<string, string[] | { base64: string } | string>
  /** The replies of GET routes. */
  answers: Record<string, unknown>
}

function sqlOf(file: string): string[] {
  const database = new DatabaseSync(file, { readOnly: true })
  const column = (sql: string): string[] =>
    database
      .prepare(sql)
      .all()
      .map((row) => String(Object.values(row)[0]))
  const inserts = column("SELECT name FROM sqlite_schema WHERE type = 'table'").flatMap((table) => {
    const values = column(`SELECT 'quote(' || name || ')' FROM pragma_table_info('${table}')`).join(
      " || ', ' || ",
    )
    return column(`SELECT 'INSERT INTO ${table} VALUES (' || ${values} || ')' FROM ${table}`)
  })
  const schema = column("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%'")
  database.close()
  // The command that started dsh is a path of the computer that recorded.
  return [...schema, ...inserts.filter((sql) => !sql.includes("'dsh.command'"))]
}

/** Call it while dsh is stopped. */
export function storedIn({ home }: World): Recording['stored'] {
  const dataDir = join(home, 'tandem')
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  )
  const contentOf = (file: string): Recording['stored'][string] =>
    file.endsWith('.db')
      ? sqlOf(file)
      : /\.(?:png|jpg)$/.test(file)
        ? { base64: readFileSync(file, 'base64') }
        : readFileSync(file, 'utf8')
  return Object.fromEntries(
    files
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [relative(dataDir, file), contentOf(file)]),
  )
}

export const serialize = (recording: Recording, { dir }: World): string =>
  `${JSON.stringify(recording, null, 2).replaceAll(dir, DIR)}\n`

/** As if it had been recorded in `world` a minute ago, so that nothing in it has expired. */
export function deserialize(text: string, { dir }: World): Recording {
  const { recordedAt } = JSON.parse(text) as Recording
  const shiftMs = Date.now() - 60_000 - recordedAt
  const shifted = (digits: string): string =>
    Math.abs(Number(digits) - recordedAt) < DAY_MS ? String(Number(digits) + shiftMs) : digits
  return JSON.parse(text.replaceAll(DIR, dir).replace(/\b\d{13}\b/g, shifted)) as Recording
}

export function restore(dataDir: string, stored: Recording['stored']): void {
  for (const [name, content] of Object.entries(stored)) {
    const isDatabase = Array.isArray(content)
    const bytes: Files[string] = isDatabase
      ? ''
      : typeof content === 'string'
        ? content
        : Buffer.from(content.base64, 'base64')
    writeFiles(dataDir, { [name]: bytes })
    if (!isDatabase) continue
    const database = new DatabaseSync(join(dataDir, name))
    for (const sql of content) database.exec(sql)
    database.close()
  }
}
