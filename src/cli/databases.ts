// Looking at the databases without mending or changing them.

import { existsSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { isBusy } from '../core/storage/database.ts'

/** Undefined for one that is missing or damaged. */
export function openIfSound(file: string): DatabaseSync | undefined {
  let database: DatabaseSync | undefined
  try {
    database = new DatabaseSync(file, { readOnly: true, timeout: 5000 })
    if (database.prepare('PRAGMA quick_check(1)').get()?.quick_check === 'ok') return database
  } catch {
    // The same as a failed check.
  }
  database?.close()
  return undefined
}

/** Whether any process has it open. A dsh without a web page leaves no other sign. */
export function isInUse(file: string): boolean {
  if (!existsSync(file)) return false
  const database = new DatabaseSync(file)
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT')
    return false
  } catch (error) {
    return isBusy(error)
  } finally {
    database.close()
  }
}
