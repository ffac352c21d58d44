// Which run of dsh owns a record, and whether it still runs. A process id cannot say: it is given out again after a
// reboot, and is the same in every container. So each run holds a file lock, which the system drops however it ends.

import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { isBusy } from './database.ts'

const ID = /^\d+-\d+$/
/** A newer file may belong to a host that is just about to lock it. */
const STALE_AFTER_MS = 60_000
const LOCK_WAIT_MS = 250

/** It stays the same when dsh reloads us, as do the sessions in its memory. */
export const THIS_INSTANCE = `${process.pid}-${Math.round(performance.timeOrigin * 1000)}`

/** For messages only. */
export const pidOf = (instance: string): number => Number.parseInt(instance)

/** The hosts that share a data folder, as one of them sees them. */
export interface Instances {
  own: string
  /** `other` is another host that is running. */
  stateOf: (instance: string) => 'own' | 'other' | 'gone'
  hasOthers: () => boolean
}

const folderIn = (dataDir: string): string => join(dataDir, 'instances')

export function isInstanceRunning(dataDir: string, instance: string): boolean {
  const file = join(folderIn(dataDir), instance)
  if (!ID.test(instance) || !existsSync(file)) return false
  let probe: DatabaseSync | undefined
  try {
    probe = new DatabaseSync(file, { readOnly: true })
    probe.exec('PRAGMA schema_version')
    return false
  } catch (error) {
    return isBusy(error)
  } finally {
    probe?.close()
  }
}

function listInstances(dataDir: string): string[] {
  return existsSync(folderIn(dataDir)) ? readdirSync(folderIn(dataDir)) : []
}

export function instancesIn(dataDir: string, own: string): Instances {
  const stateOf: Instances['stateOf'] = (instance) =>
    instance === own ? 'own' : isInstanceRunning(dataDir, instance) ? 'other' : 'gone'
  return { own, stateOf, hasOthers: () => listInstances(dataDir).some((each) => stateOf(each) === 'other') }
}

function removeStaleLocks(dataDir: string): void {
  for (const instance of listInstances(dataDir)) {
    const file = join(folderIn(dataDir), instance)
    const ageMs = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity)
    if (ageMs > STALE_AFTER_MS && !isInstanceRunning(dataDir, instance)) rmSync(file, { force: true })
  }
}

/** Shows `instance` as running until the result is called. SQLite is the only way to a file lock that Node has. */
export function lockInstance(dataDir: string, instance: string): () => void {
  const file = join(folderIn(dataDir), instance)
  mkdirSync(folderIn(dataDir), { recursive: true, mode: 0o700 })
  removeStaleLocks(dataDir)
  closeSync(openSync(file, 'a', 0o600))
  const lock = new DatabaseSync(file, { timeout: LOCK_WAIT_MS })
  lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  return () => {
    lock.close()
    rmSync(file, { force: true })
  }
}

/** The migration for a table that named its rows' owner by process id. Those hosts have gone by then. */
export const fromPidToInstance = (table: string): string =>
  `ALTER TABLE ${table} DROP COLUMN pid; ALTER TABLE ${table} ADD COLUMN instance TEXT NOT NULL DEFAULT '';`
