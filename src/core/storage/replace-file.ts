import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

/**
 * Replaces a file whole or not at all, by default readable by its owner only. A link stays a link.
 * The usual libraries for this hook the process's signals, which cuts dsh's own shutdown short.
 */
export function replaceFile(file: string, text: string, mode = 0o600): void {
  const target = existsSync(file) ? realpathSync(file) : file
  const draft = `${target}.${process.pid}.tmp`
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 })
  try {
    writeFileSync(draft, text, { mode, flush: true })
    // The umask may have taken bits away.
    chmodSync(draft, mode)
    renameSync(draft, target)
  } finally {
    rmSync(draft, { force: true })
  }
}
