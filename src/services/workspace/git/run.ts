// Only commands that read objects and the index are run. They start no hook, filter or pager, and take no lock.

import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import which from 'which'

const RUN_MAX_MS = 10_000
const OUTPUT_MAX_BYTES = 256 * 1024 * 1024
/** Without one of these, macOS has only a stand-in for git, which opens a dialog that offers to install it. */
const APPLE_TOOLS = ['/Library/Developer/CommandLineTools', '/Applications/Xcode.app']

function findGit(): string | undefined {
  const isStandIn = (path: string): boolean =>
    process.platform === 'darwin' && path === '/usr/bin/git' && !APPLE_TOOLS.some(existsSync)
  // Windows looks in the current folder first, which may be a stranger's repository.
  const isLocal = (path: string): boolean => dirname(path) === process.cwd()
  return which.sync('git', { all: true, nothrow: true })?.find((path) => !isStandIn(path) && !isLocal(path))
}

let program: string | undefined

/** What git printed. Undefined when it failed, or the machine has none. */
export function runGit(top: string, args: string[], variables: NodeJS.ProcessEnv = {}): Buffer | undefined {
  program ??= findGit()
  if (!program) return undefined
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG)/i.test(name))
  const env = {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_CEILING_DIRECTORIES: dirname(top),
    // A partial clone would fetch what it lacks, through programs that it configures.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    ...variables,
  }
  const { status, stdout } = spawnSync(program, ['--no-pager', '-C', top, '-c', 'core.fsmonitor=', ...args], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: RUN_MAX_MS,
    maxBuffer: OUTPUT_MAX_BYTES,
    windowsHide: true,
  })
  return status === 0 ? stdout : undefined
}

/** The fields of a command that is given `-z`. */
export const fieldsOf = (top: string, args: string[]): string[] =>
  runGit(top, args)?.toString().split('\0').slice(0, -1) ?? []
