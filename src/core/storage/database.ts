import { closeSync, openSync, renameSync, rmSync } from 'node:fs'
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'
import { isMainThread } from 'node:worker_threads'
import { codeOf, Refusal } from '../runtime/errors.ts'

/** The wait blocks the thread, so dsh's own gets a short one. */
const BUSY_WAIT_MS = isMainThread ? 250 : 10_000
const SQLITE_BUSY = 5
const SQLITE_IOERR = 10
const SQLITE_CORRUPT = 11
const SQLITE_FULL = 13
const SQLITE_NOTADB = 26

export const IN_MEMORY = ':memory:'

export interface Database {
  /** Returns the number of rows changed. */
  run: (sql: string, ...values: SQLInputValue[]) => number
  get: <Row>(sql: string, ...values: SQLInputValue[]) => Row | undefined
  all: <Row>(sql: string, ...values: SQLInputValue[]) => Row[]
  /** Holds the write lock, against other hosts too, while the synchronous `work` runs. Calls may nest. */
  transaction: <T>(work: () => T) => T
  /** Applies the steps that `owner` has not had yet. A step's number is its place, so only ever append. */
  migrate: (owner: string, steps: readonly string[]) => void
  close: () => void
}

const sqliteCodeOf = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0

/** Another program holds the write lock. It passes. */
export const isBusy = (error: unknown): boolean => sqliteCodeOf(error) === SQLITE_BUSY

/** It passes once the person has made room. SQLite calls a side file that cannot grow an I/O error. */
export const isDiskFull = (error: unknown): boolean =>
  [SQLITE_FULL, SQLITE_IOERR].includes(sqliteCodeOf(error)) || codeOf(error) === 'ENOSPC'

function connect(file: string): DatabaseSync {
  // SQLite gives its side files the mode of the main one.
  if (file !== IN_MEMORY) closeSync(openSync(file, 'a', 0o600))
  const connection = new DatabaseSync(file)
  try {
    connection.exec(`
      PRAGMA busy_timeout = ${BUSY_WAIT_MS};
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA secure_delete = ON;
      CREATE TABLE IF NOT EXISTS migrations (owner TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT;
    `)
    if (connection.prepare('PRAGMA quick_check(1)').get()?.quick_check !== 'ok') {
      throw Object.assign(new Error('The database is damaged.'), { errcode: SQLITE_CORRUPT })
    }
    return connection
  } catch (error) {
    connection.close()
    throw error
  }
}

export function openDatabase(file: string): Database {
  const connection = connect(file)
  // SQLite's own lower() knows only ASCII.
  connection.function('fold', { deterministic: true }, (text) => String(text).normalize('NFKC').toLowerCase())
  const statements = new Map<string, StatementSync>()

  function prepared(sql: string): StatementSync {
    const statement = statements.get(sql) ?? connection.prepare(sql)
    statements.set(sql, statement)
    return statement
  }

  const database: Database = {
    run: (sql, ...values) => Number(prepared(sql).run(...values).changes),
    get: <Row>(sql: string, ...values: SQLInputValue[]) => prepared(sql).get(...values) as Row | undefined,
    all: <Row>(sql: string, ...values: SQLInputValue[]) => prepared(sql).all(...values) as Row[],
    transaction(work) {
      if (connection.isTransaction) return work()
      connection.exec('BEGIN IMMEDIATE')
      try {
        const result = work()
        connection.exec('COMMIT')
        return result
      } catch (error) {
        if (connection.isTransaction) connection.exec('ROLLBACK')
        throw error
      }
    },
    migrate(owner, steps) {
      const version = (): number =>
        database.get<{ version: number }>('SELECT version FROM migrations WHERE owner = ?', owner)?.version ??
        0
      if (version() > steps.length) throw writtenByNewerRelease(owner)
      if (version() === steps.length) return
      // Read again under the lock: another host may have been quicker.
      database.transaction(() => {
        for (const step of steps.slice(version())) connection.exec(step)
        database.run('INSERT OR REPLACE INTO migrations VALUES (?, ?)', owner, steps.length)
      })
    },
    close: () => connection.close(),
  }
  return database
}

function writtenByNewerRelease(owner: string): Refusal {
  return new Refusal({
    en: `The stored data of "${owner}" comes from a newer dsh-tandem and was left untouched. Install that release again.`,
    zh: `“${owner}”的数据来自更新版本的 dsh-tandem，未作改动。请重新安装那个版本。`,
  })
}

/** Opens `file`. If it is damaged, renames it, tells `onSetAside` the new name and starts an empty one. */
export function openOrSetAside(file: string, onSetAside: (keptAs: string) => void): Database {
  try {
    return openDatabase(file)
  } catch (error) {
    const code = sqliteCodeOf(error)
    if (code !== SQLITE_CORRUPT && code !== SQLITE_NOTADB) throw error
    const keptAs = `${file}.damaged-${Date.now()}`
    renameSync(file, keptAs)
    for (const suffix of ['-wal', '-shm']) rmSync(file + suffix, { force: true })
    onSetAside(keptAs)
    return openDatabase(file)
  }
}
