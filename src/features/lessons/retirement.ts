// Whether what a lesson found missing is there now.

import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { gistOf } from '../../core/shell/gist.ts'
import type { Fix } from './remedies.ts'
import type { Lesson } from './store.ts'

/** Windows has stand-ins for `python` and `python3` on its path, which only open its store. */
const isOnPath = (program: string): boolean =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !/WindowsApps|node_modules/.test(folder))
    .some((folder) => ['', '.exe', '.cmd'].some((ending) => existsSync(join(folder, program + ending))))

function hasScript(folder: string, runner: string, name: string): boolean {
  try {
    if (runner === 'make')
      return readFileSync(join(folder, 'Makefile'), 'utf8')
        .split('\n')
        .some((line) => line.startsWith(`${name}:`))
    const { scripts = {} } = JSON.parse(
      new TextDecoder().decode(readFileSync(join(folder, 'package.json'))),
    ) as { scripts?: object }
    return Object.hasOwn(scripts, name)
  } catch {
    // A file that is not there, or is half written, has no script.
    return false
  }
}

/** The script that a fix runs in place of a missing one has been removed too. */
function hasFixGone(folder: string, fix: Fix | undefined): boolean {
  const { program, args, folder: within } = gistOf(fix?.text ?? '', 'bash')
  const [name = '', ...more] = args.filter((arg) => arg !== 'run')
  const isScript = /^(?:npm|pnpm|yarn)$/.test(program) && (args[0] === 'run' || name.includes(':'))
  return isScript && !within && more.length === 0 && !hasScript(folder, program, name)
}

export function hasGone({ project, cause, subject, failed, fix, pinned }: Lesson): boolean {
  // What a remedy has supplied may go missing again.
  if (!subject || pinned || fix?.how === 'first') return false
  if (cause === 'missing-command') return isOnPath(subject)
  if (cause === 'missing-file') return existsSync(resolve(project, subject))
  if (cause !== 'missing-script' || failed.kind !== 'shell') return false
  const folder = resolve(project, failed.workdir, failed.gist.folder)
  return hasScript(folder, failed.gist.program, subject) || hasFixGone(folder, fix)
}
