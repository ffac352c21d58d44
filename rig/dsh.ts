import { spawn } from 'node:child_process'
import { newApi, oldApi, type Api } from './api.ts'
import { chosenHost, isOldHost, type Host } from './hosts.ts'
import { signIn } from './sign-in.ts'

const START_MAX_MS = 90_000
/** The notice that dsh shows once in a new home. */
const WELCOME_NOTICES = {
  old: { ns: 'ui-onboarding', patch: { welcomeNoticeVersion: '2026-08-13.1' } },
  new: { ns: 'ui-settings-general', patch: { welcomeNoticeVersion: '2026-09-28.1' } },
}

export interface DshOptions {
  home: string
  cwd: string
  env: NodeJS.ProcessEnv
  port?: number
  args?: string[]
  host?: Host
  /** For a dsh whose certificate `fetch` would not trust. */
  staysSignedOut?: boolean
}

/** A running `dsh web`. */
export interface Dsh {
  host: Host
  url: string
  /** As dsh printed it. On newer hosts it signs a browser in. */
  printedUrl: string
  pid: number
  output: () => string
  /** Resolves to the exit code, or null after a signal. */
  exited: Promise<number | null>
  call: Api
  stop: (signal?: NodeJS.Signals) => Promise<number | null>
}

export const dshEnv = ({ env }: Host, home: string): NodeJS.ProcessEnv => ({
  ...env,
  DSH_HOME: home,
  DSH_TELEMETRY_DISABLED: '1',
})

export async function startDsh(options: DshOptions): Promise<Dsh> {
  const { home, cwd, env, port = 0, args = [], host = chosenHost() } = options
  const [program, ...first] = host.command
  const child = spawn(program, [...first, 'web', '--no-open', '--port', String(port), ...args], {
    cwd,
    env: { ...env, ...dshEnv(host, home) },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const exited = new Promise<number | null>((resolve) => child.once('close', resolve))
  const killOnExit = (): void => void child.kill('SIGKILL')
  process.once('exit', killOnExit)
  child.once('close', () => process.off('exit', killOnExit))

  let output = ''
  const listening = Promise.withResolvers<string>()
  const giveUp = setTimeout(killOnExit, START_MAX_MS)
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text
      const url = /https?:\/\/127\.0\.0\.1:\d+\S*(?=\s)/.exec(output)?.[0]
      if (url) listening.resolve(url)
    })
  }
  child.once('close', () => listening.reject(new Error(`dsh did not start:\n${output}`)))
  const printedUrl = await listening.promise.finally(() => clearTimeout(giveUp))
  // With --public-url it has a path.
  const url = printedUrl.replace(/\/?(?:\?.*)?$/, '')
  if (!options.staysSignedOut) await signIn(printedUrl)

  return {
    host,
    url,
    printedUrl,
    pid: child.pid ?? 0,
    output: () => output,
    exited,
    call: (isOldHost(host) ? oldApi : newApi)(url),
    stop(signal = 'SIGTERM') {
      child.kill(signal)
      return exited
    },
  }
}

const welcomed = new WeakSet<Dsh>()

/** Gets past dsh's first-run steps, with `path` as a workspace. Returns the workspace's id. */
export async function openWorkspace(dsh: Dsh, path: string): Promise<string> {
  // A change of settings is slow on newer hosts, so it is made once.
  if (!welcomed.has(dsh))
    await dsh.call('settings.update', WELCOME_NOTICES[isOldHost(dsh.host) ? 'old' : 'new'])
  welcomed.add(dsh)
  const { workspace } = await dsh.call<{ workspace: { workspaceId: string } }>('workspace.create', { path })
  return workspace.workspaceId
}
