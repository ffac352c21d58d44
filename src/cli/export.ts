import { isUtf8 } from 'node:buffer'
import { createWriteStream, existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'
import { pipeline } from 'node:stream/promises'
import { inflateRawSync } from 'node:zlib'
import manifest from '../../package.json' with { type: 'json' }
import { codeOf, messageOf, Refusal } from '../core/runtime/errors.ts'
import { expandPath, isWithin } from '../core/storage/paths.ts'
import type { CommandLine, Result } from './command-line.ts'
import { openIfSound } from './databases.ts'
import { progress, say } from './output.ts'
import type { Place } from './place.ts'
import { storedFiles } from './stored-files.ts'

const FORMAT = 1
/** A running host's tokens and locks, and SQLite's side files, whose content is in the tables. */
const LEFT_OUT = /^(?:hosts|instances)\/|^logs\/dsh-|\.db-(?:wal|shm)$/

/** Piece by piece, since an archive can outgrow memory. */
function* joined(brackets: '[]' | '{}', members: Iterable<Iterable<string>>): Generator<string> {
  let separator = '\n'
  yield brackets.charAt(0)
  for (const member of members) {
    yield separator
    yield* member
    separator = ',\n'
  }
  yield brackets.charAt(1)
}

function* keyed(key: string, value: Iterable<string>): Generator<string> {
  yield `${JSON.stringify(key)}: `
  yield* value
}

function* tablesOf(database: DatabaseSync): Generator<string> {
  const readable = ({ deflated, ...row }: Record<string, unknown>): object =>
    deflated instanceof Uint8Array ? { ...row, text: inflateRawSync(deflated).toString() } : row
  const rowsOf = (table: string) =>
    (database.prepare(`SELECT * FROM "${table}"`).iterate() as IteratorObject<Record<string, unknown>>).map(
      (row) => [JSON.stringify(readable(row))],
    )
  try {
    // One moment of a database that a running dsh may be writing to.
    database.exec('BEGIN')
    const names = database
      .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
      .all()
    yield* joined(
      '{}',
      names.values().map(({ name }) => keyed(String(name), joined('[]', rowsOf(String(name))))),
    )
  } finally {
    database.close()
  }
}

function contentOf(file: string): Iterable<string> {
  const database = file.endsWith('.db') ? openIfSound(file) : undefined
  if (database) return joined('{}', [keyed('tables', tablesOf(database))])
  try {
    const bytes = readFileSync(file)
    return [JSON.stringify(isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString('base64') })]
  } catch (error) {
    // It has expired since it was listed.
    if (codeOf(error) === 'ENOENT') return ['null']
    throw error
  }
}

function* exported(place: Place): Generator<string> {
  const nameOf = (file: string): string =>
    isWithin(place.dataDir, file) ? relative(place.dataDir, file).replaceAll('\\', '/') : file
  const files = storedFiles(place).filter((file) => !LEFT_OUT.test(nameOf(file)))
  const head = { format: FORMAT, version: manifest.version, exportedAt: new Date().toISOString() }
  yield* joined('{}', [
    ...Object.entries(head).map(([key, value]) => keyed(key, [JSON.stringify(value)])),
    keyed(
      'files',
      joined(
        '{}',
        files.values().map((file) => keyed(nameOf(file), contentOf(file))),
      ),
    ),
  ])
  yield '\n'
}

export async function run({ place, operands: [name] }: CommandLine): Promise<Result> {
  progress({ en: `Reading ${place.dataDir}`, zh: `正在读取 ${place.dataDir}` })
  if (name === undefined || name === '-') {
    await pipeline(exported(place), process.stdout, { end: false })
    return { text: '' }
  }
  const file = resolve(expandPath(name))
  if (existsSync(file))
    throw new Refusal({ en: `${file} exists. Name another file.`, zh: `${file} 已存在，请换一个文件名。` })
  if (isWithin(place.dataDir, file))
    throw new Refusal({
      en: "Name a file outside Tandem's own folder.",
      zh: '请把文件放在 Tandem 自己的文件夹之外。',
    })
  // Half an export must not look like a backup.
  const draft = `${file}.${process.pid}.tmp`
  process.once('exit', () => rmSync(draft, { force: true }))
  await pipeline(exported(place), createWriteStream(draft, { mode: 0o600 })).catch((error: unknown) => {
    const cause = codeOf(error) === 'ENOENT' ? 'no such folder' : messageOf(error)
    throw new Refusal({ en: `${file} cannot be written: ${cause}`, zh: `无法写入 ${file}：${cause}` })
  })
  renameSync(draft, file)
  return {
    text: say({
      en: `Written to ${file}. It holds your private data.`,
      zh: `已写入 ${file}，其中含有你的私人数据。`,
    }),
    json: { file },
  }
}
