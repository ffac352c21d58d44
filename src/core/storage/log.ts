import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { maskSecrets } from '../secrets/secret-patterns.ts'

const ROTATE_AT_BYTES = 2 * 1024 * 1024
const OLD_FILES_KEPT = 2

/** A log's own name, then those of its older parts. */
export function rotatedNames(file: string): string[] {
  return [file, ...Array.from({ length: OLD_FILES_KEPT }, (_name, index) => `${file}.${index + 1}`)]
}

function rotate(file: string): void {
  rotatedNames(file).reduceRight((older, newer) => {
    if (existsSync(newer)) renameSync(newer, older)
    return newer
  })
}

/** Appends lines to a private, rotated file, and says whether it could. The caller redacts. */
export function appendLog(file: string, lines: string): boolean {
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size
    if (size === undefined) mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    else if (size >= ROTATE_AT_BYTES) rotate(file)
    appendFileSync(file, `${lines}\n`, { mode: 0o600 })
    return true
  } catch {
    // A full or read-only disk must not fail the work that was being logged.
    return false
  }
}

/** Writes one entry to `tandem.log`. */
export type Log = (source: string, what: unknown) => void

export function createLog(file: string): Log {
  return (source, what) => {
    const text = what instanceof Error ? (what.stack ?? what.message) : String(what)
    // Indented continuation lines cannot pass for entries of their own.
    appendLog(
      file,
      `${new Date().toISOString()} ${source}: ${maskSecrets(text).replace(/\r?\n|\r/g, '\n  ')}`,
    )
  }
}
