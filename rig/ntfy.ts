import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { makeTempDir, removeDir } from './files.ts'
import { findProgram } from './programs.ts'
import { run } from './run.ts'
import { waitFor } from './wait.ts'

export interface Push {
  event: string
  sequence_id?: string
  title?: string
  message?: string
  click?: string
  tags?: string[]
  actions?: { action: string; label: string; url: string; body?: string }[]
}

/** The real ntfy server on loopback, and what a phone does with it. */
export interface Ntfy {
  url: string
  /** Runs `ntfy user …` or `ntfy access …` on a server with access rules. */
  admin: (args: string[], password?: string) => Promise<unknown>
  /** All that a topic has had. `user` is "name:password". */
  read: (topic: string, user?: string) => Promise<Push[]>
  /** Presses a button as the app does, without any sign-in. */
  tap: (push: Push, label: string) => Promise<Response>
  type: (topic: string, text: string) => Promise<Response>
  stop: () => Promise<void>
  start: () => Promise<void>
  close: () => Promise<void>
}

async function freePort(): Promise<number> {
  const probe = createServer()
  await once(probe.listen(0, '127.0.0.1'), 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

export async function startNtfy({ hasAccessRules = false } = {}): Promise<Ntfy> {
  const [dir, address] = [makeTempDir(), `127.0.0.1:${await freePort()}`]
  const url = `http://${address}`
  const env = {
    NTFY_LISTEN_HTTP: address,
    NTFY_CACHE_FILE: join(dir, 'cache.db'),
    NTFY_VISITOR_REQUEST_LIMIT_EXEMPT_HOSTS: '127.0.0.1',
    ...(hasAccessRules && { NTFY_AUTH_FILE: join(dir, 'users.db'), NTFY_AUTH_DEFAULT_ACCESS: 'deny-all' }),
  }
  let server: ChildProcess | undefined
  const kill = (): void => void server?.kill()

  async function start(): Promise<void> {
    server = spawn(findProgram('ntfy'), ['serve'], { env, stdio: 'ignore' })
    process.once('exit', kill)
    await waitFor('ntfy', () => fetch(`${url}/v1/health`).catch(() => undefined))
  }

  async function stop(): Promise<void> {
    process.off('exit', kill)
    if (server?.kill()) await once(server, 'close')
  }

  await start()
  return {
    url,
    start,
    stop,
    close: () => stop().then(() => removeDir(dir)),
    admin: (args, password = '') =>
      run(findProgram('ntfy'), args, { env: { ...env, NTFY_PASSWORD: password } }),
    type: (topic, body) => fetch(`${url}/${topic}`, { method: 'POST', body }),
    async read(topic, user) {
      const response = await fetch(`${url}/${topic}/json?poll=1`, {
        headers: user ? { authorization: `Basic ${btoa(user)}` } : {},
      })
      if (!response.ok) throw new Error(`ntfy answered ${response.status}`)
      return (await response.text()).split('\n').flatMap((line) => (line ? (JSON.parse(line) as Push) : []))
    },
    tap({ actions = [] }, label) {
      const action = actions.find((each) => each.label === label)
      if (!action) throw new Error(`There is no button ${label}.`)
      return fetch(action.url, { method: 'POST', body: action.body })
    },
  }
}
