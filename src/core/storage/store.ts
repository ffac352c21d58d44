import { chmodSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../runtime/errors.ts'
import type { Localized } from '../text/language.ts'
import { IN_MEMORY, openDatabase, openOrSetAside, type Database } from './database.ts'
import { fromPidToInstance, instancesIn, lockInstance, THIS_INSTANCE, type Instances } from './instances.ts'

const MIGRATIONS = [
  `CREATE TABLE state (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE lease (id INTEGER PRIMARY KEY CHECK (id = 1), holder TEXT NOT NULL, pid INTEGER NOT NULL, renewed INTEGER NOT NULL) STRICT;`,
  // Format 1 made two tables here that have another owner now. The steps keep their places.
  '',
  '',
  `${fromPidToInstance('lease')} ALTER TABLE lease DROP COLUMN holder;`,
]

/** By the tables' owner. */
type Migrations = Record<string, readonly string[]>

/** `tandem.db`: all state that changes. */
export interface Store extends Database {
  /** Undefined when the data folder is unusable and state lives in memory only. */
  readonly file: string | undefined
  readonly problem: Localized | undefined
  /** For rows that belong to one run of dsh. */
  instances: Instances
  recall: (key: string) => unknown
  remember: (key: string, value: unknown) => void
  /** Leaves no trace of deleted rows in the database's files. */
  scrub: () => void
}

function toStore(
  database: Database,
  migrations: Migrations,
  facts: Pick<Store, 'file' | 'problem' | 'instances'>,
): Store {
  try {
    for (const [owner, steps] of Object.entries({ core: MIGRATIONS, ...migrations }))
      database.migrate(owner, steps)
  } catch (error) {
    database.close()
    throw error
  }
  return {
    ...database,
    ...facts,
    scrub: () => void database.get('PRAGMA wal_checkpoint(TRUNCATE)'),
    recall(key) {
      const row = database.get<{ json: string }>('SELECT json FROM state WHERE key = ?', key)
      return row && (JSON.parse(row.json) as unknown)
    },
    remember(key, value) {
      database.run('INSERT OR REPLACE INTO state VALUES (?, ?)', key, JSON.stringify(value))
    },
  }
}

/** Never throws, so that health and the settings page can still say what is wrong. `migrations` are for tables without which nothing runs. */
export function openStore(dataDir: string, migrations: Migrations = {}, instance = THIS_INSTANCE): Store {
  const file = join(dataDir, 'tandem.db')
  const instances = instancesIn(dataDir, instance)
  let store: Store | undefined
  try {
    mkdirSync(dataDir, { recursive: true })
    chmodSync(dataDir, 0o700)
    let problem: Localized | undefined
    const database = openOrSetAside(file, (keptAs) => {
      problem = {
        en: `The database was damaged, so an empty one was started. The old one is kept as ${keptAs}.`,
        zh: `数据库已损坏，现已启用新的空数据库。原文件保留为 ${keptAs}。`,
      }
    })
    store = toStore(database, migrations, { file, problem, instances })
    const unlock = lockInstance(dataDir, instance)
    return {
      ...store,
      close() {
        database.close()
        unlock()
      },
    }
  } catch (error) {
    store?.close()
    const problem = {
      en: `Nothing is being saved, because ${file} cannot be used: ${messageOf(error)}`,
      zh: `无法使用 ${file}，当前不会保存任何数据：${messageOf(error)}`,
    }
    return toStore(openDatabase(IN_MEMORY), migrations, { file: undefined, problem, instances })
  }
}
