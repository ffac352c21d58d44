// Which dsh the demo, the tests and the benchmarks run. TANDEM_DSH names one of ours, or the path of any other.

import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { run } from './run.ts'
import { EXECUTABLE_ENV, executablePath, installWheel, TREE_BIN, wheelNeeds } from './wheel.ts'

const NPM_DIR = join(import.meta.dirname, 'host')

/** An installed dsh. */
export interface Host {
  version: string
  /** The program, with the arguments that always come first. */
  command: [string, ...string[]]
  env?: NodeJS.ProcessEnv
}

interface PinnedHost {
  host: () => Host
  install: () => Promise<unknown>
}

const PINNED = {
  newest: {
    host: () => ({ version: '0.2.1-rc.2', command: [process.execPath, TREE_BIN] }),
    install: installWheel,
  },
  /** The same dsh as one file, in which `process.execPath` is not Node. */
  executable: {
    host: () => ({ version: '0.2.1-rc.2', command: [executablePath()], env: EXECUTABLE_ENV }),
    install: installWheel,
  },
  oldest: {
    host: () => ({
      version: '0.1.0-rc.8',
      command: [process.execPath, join(NPM_DIR, 'node_modules/@deepseek-ai/dsh/lib/bin.js')],
    }),
    install: () => run('pnpm', ['install', '--frozen-lockfile'], { cwd: NPM_DIR }),
  },
} satisfies Record<string, PinnedHost>

export type HostName = keyof typeof PINNED

const isPinned = (name: string): name is HostName => Object.hasOwn(PINNED, name)

function hostAt(typed: string): Host {
  const path = resolve(process.env.INIT_CWD ?? '.', typed)
  if (!existsSync(path))
    throw new Error(
      `TANDEM_DSH=${typed} is no file. Give ${Object.keys(PINNED).join(', ')}, or the path of a dsh or its bin.js.`,
    )
  const command: Host['command'] = /\.[cm]?js$/.test(path) ? [process.execPath, path] : [path]
  const version = execFileSync(command[0], [...command.slice(1), '--version'], { encoding: 'utf8' }).trim()
  return { version, command }
}

let chosen: Host | undefined

/** The one that `installDsh` has set up, in this process or in its parent. */
export function chosenHost(): Host {
  const name = process.env.TANDEM_DSH || 'newest'
  return (chosen ??= isPinned(name) ? PINNED[name].host() : hostAt(name))
}

/** Before 0.1.2, dsh has no sign-in, another API and another page. */
export const isOldHost = ({ version }: Host = chosenHost()): boolean => /^0\.1\.[01]\b/.test(version)

export async function installPinned(name: HostName): Promise<Host> {
  await PINNED[name].install()
  return PINNED[name].host()
}

async function installNewestPossible(): Promise<HostName> {
  try {
    await installWheel()
    console.log('For dsh 0.1.0-rc.8, which needs nothing more, set TANDEM_DSH=oldest.')
    return 'newest'
  } catch (error) {
    console.log(`dsh 0.2.1 cannot be set up: ${(error as Error).message.trim().split('\n').at(-1)}`)
    console.log(`To install what it needs: ${wheelNeeds()}`)
    return 'oldest'
  }
}

/** Installs the host that TANDEM_DSH names, or else the newest that this machine can set up, and says which. */
export async function installDsh(): Promise<void> {
  const name = (process.env.TANDEM_DSH ||= await installNewestPossible())
  if (isPinned(name)) await PINNED[name].install()
  console.log(`Using dsh ${chosenHost().version} (TANDEM_DSH=${name}).`)
}
