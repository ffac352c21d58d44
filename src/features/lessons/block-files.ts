import { isUtf8 } from 'node:buffer'
import { accessSync, constants, existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import { isBusy, type Database } from '../../core/storage/database.ts'
import { isWithin, realPath } from '../../core/storage/paths.ts'
import { replaceFile } from '../../core/storage/replace-file.ts'
import type { Localized } from '../../core/text/language.ts'
import { withBlock } from './block.ts'

const FILE_MAX_BYTES = 1024 * 1024
const NEW_FILE_MODE = 0o644

function readText(path: string): { text: string; mode: number } | undefined {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) return undefined
  if (!stats.isFile()) throw new Refusal({ en: 'It is not a file.', zh: '它不是文件。' })
  if (stats.size > FILE_MAX_BYTES) throw new Refusal({ en: 'It is larger than 1 MB.', zh: '文件超过 1 MB。' })
  const bytes = readFileSync(path)
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new Refusal({ en: 'Save it as UTF-8.', zh: '请将它另存为 UTF-8 编码。' })
  return { text: bytes.toString(), mode: stats.mode & 0o777 }
}

/** Returns whether the file had to be created. With `isOurs`, one that is left empty goes. */
function rewrite(project: string, file: string, change: (text: string) => string, isOurs = false): boolean {
  const path = realPath(join(project, file))
  // A shared file would carry this project's lessons into others.
  if (!isWithin(project, path))
    throw new Refusal({ en: 'It is a link that leads out of the project.', zh: '它是指向项目之外的链接。' })
  const old = readText(path)
  const text = change(old?.text ?? '')
  if (text === (old?.text ?? '')) return false
  if (old) accessSync(path, constants.W_OK)
  if (text === '' && isOurs) rmSync(path)
  else replaceFile(path, text, old?.mode ?? NEW_FILE_MODE)
  return !old
}

/** Adds a line at the end, unless the file has it. */
export const addToFile = (project: string, file: string, line: string): void =>
  void rewrite(project, file, (text) => {
    const eol = /\r?\n/.exec(text)?.[0] ?? '\n'
    if (text.split(/\r?\n/).includes(line)) return text
    return text + (/(?:^\uFEFF?|\n)$/.test(text) ? '' : eol) + line + eol
  })

interface Row {
  file: string
  /** 1 when the file was made for the block. */
  created: number
}

interface BlockOptions {
  database: Database
  /** Relative to a project. Empty for none. */
  file: () => string
  linesFor: (project: string) => string[]
  degrade: (cause: string, reason: Localized | undefined) => void
}

export interface BlockFiles {
  /** Brings one project's block up to date, and removes it from a file that is no longer the chosen one. */
  sync: (project: string) => void
  /** Those that have a block. */
  projects: () => string[]
}

export function createBlockFiles({
  database,
  file: chosenFile,
  linesFor,
  degrade,
}: BlockOptions): BlockFiles {
  /** Returns why the file could not be brought up to date, if it could not. */
  function syncFile(project: string, file: string, lines: string[], known?: Row): Localized | undefined {
    const forget = (): number =>
      database.run('DELETE FROM lesson_blocks WHERE project = ? AND file = ?', project, file)
    try {
      // Recorded first, so that a crash cannot leave a block that nothing would ever remove.
      if (!known) database.run('INSERT OR IGNORE INTO lesson_blocks VALUES (?, ?, 0)', project, file)
      if (
        existsSync(project) &&
        rewrite(project, file, (text) => withBlock(text, lines), known?.created === 1)
      )
        database.run('UPDATE lesson_blocks SET created = 1 WHERE project = ? AND file = ?', project, file)
      if (lines.length === 0) forget()
      return undefined
    } catch (error) {
      if (!known && !isBusy(error)) forget()
      const [path, { en, zh }] = [join(project, file), reasonOf(error)]
      return { en: `${path} was left untouched. ${en}`, zh: `未改动 ${path}。${zh}` }
    }
  }

  function sync(project: string): void {
    const chosen = chosenFile()
    const lines = chosen ? linesFor(project) : []
    const known = database.all<Row>('SELECT file, created FROM lesson_blocks WHERE project = ?', project)
    const own = known.find(({ file }) => file === chosen)
    const problems = known.filter((row) => row !== own).map((row) => syncFile(project, row.file, [], row))
    if (own || lines.length > 0) problems.push(syncFile(project, chosen, lines, own))
    degrade(project, problems.find(Boolean))
  }

  return {
    sync,
    projects: () =>
      database
        .all<{ project: string }>('SELECT DISTINCT project FROM lesson_blocks')
        .map(({ project }) => project),
  }
}
