import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { FeatureHealth, Health } from '../src/core/http/contract.ts'
import { openWorkspace, startDsh, type Dsh } from './dsh.ts'
import { makeTempDir, removeDir, writeFiles, type Files } from './files.ts'
import { isOldHost, type Host } from './hosts.ts'
import { startModel, type ModelReply } from './model.ts'
import { attachSession, type Session, type SessionHost } from './session.ts'
import { signedFetch } from './sign-in.ts'

export interface WorldOptions {
  /** Prepares the empty home before dsh first starts. */
  prepare?: (home: string) => unknown
  env?: NodeJS.ProcessEnv
  args?: string[]
  /** In place of the chosen one. */
  host?: Host
}

/** The real dsh in a temporary home, talking to a recording scripted model. */
export interface World extends SessionHost {
  dir: string
  home: string
  /** What the model answers next to a subagent, by the subagent's brief. */
  repliesByBrief: Map<string, World['replies']>
  /** Starts another host on the same home. */
  startHost: () => Promise<Dsh>
  /** Stops dsh, runs `between`, and starts dsh, or `upgrade`, on the same port. */
  restart: (signal?: NodeJS.Signals, between?: () => unknown, upgrade?: Host) => Promise<void>
  /** Calls a route below `/tandem`. */
  request: <Body = Record<string, unknown>>(
    path: string,
    method?: string,
    body?: unknown,
  ) => Promise<{ status: number; body: Body }>
  set: (settings: object) => Promise<void>
  health: (feature: string) => Promise<FeatureHealth | undefined>
  /** A new session, in a new workspace that holds `files`, or in the given one. */
  session: (files?: Files, options?: { workspace?: string; preset?: string; id?: string }) => Promise<Session>
  close: () => Promise<void>
}

/** An environment that leads dsh to no real model, key, display or home folder. */
export function isolatedEnv(dir: string): NodeJS.ProcessEnv {
  const foreign = /^(?:DSH_|DEEPSEEK_|DISPLAY$|WAYLAND_|DBUS_|SSH_|WSL_|XDG_|LC_|LANG)/
  const kept = Object.entries(process.env).filter(([name]) => !foreign.test(name))
  return { ...Object.fromEntries(kept), HOME: dir, USERPROFILE: dir, LANG: 'en_US.UTF-8' }
}

export const call = (name: string, args: object): ModelReply => ({ calls: [{ name, args }] })

export const shell = (command: string, more: object = {}): ModelReply =>
  call(process.platform === 'win32' ? 'pwsh' : 'bash', { command, description: 'Run a command', ...more })

/** A command that has to be approved. */
export const escalated = (command: string, justification = 'It writes outside the workspace'): ModelReply =>
  shell(command, { sandbox_permissions: 'danger-full-access', justification })

/** Newer hosts run a subagent beside its parent, so it has replies of its own. */
export function delegate(
  world: World,
  args: { prompt: string; cwd?: string; run_in_background?: boolean },
  ...replies: World['replies']
): ModelReply {
  world.repliesByBrief.set(args.prompt, replies)
  return call('subagent', { description: 'Help', run_in_background: false, ...args })
}

export async function createWorld({ prepare, env, args, host }: WorldOptions = {}): Promise<World> {
  const dir = makeTempDir()
  const home = join(dir, 'home')
  await prepare?.(home)

  const replies: World['replies'] = []
  const repliesByBrief: World['repliesByBrief'] = new Map()
  const model = await startModel((request) => {
    const brief = request.messages.find(({ role, content }) => role === 'user' && repliesByBrief.has(content))
    const reply = (repliesByBrief.get(brief?.content ?? '') ?? replies).shift() ?? { text: 'Done.' }
    return typeof reply === 'function' ? reply(request) : reply
  })
  const hosts: Dsh[] = []
  let workspaces = 0

  async function startHost(port?: number): Promise<Dsh> {
    const started = await startDsh({
      host,
      home,
      cwd: dir,
      env: { ...isolatedEnv(dir), ...model.env, ...env },
      port,
      args,
    })
    hosts.push(started)
    return started
  }

  async function request<Body>(
    path: string,
    method = 'GET',
    body?: unknown,
  ): Promise<{ status: number; body: Body }> {
    const response = await signedFetch(`${world.dsh.url}/tandem${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      ...(body !== undefined && { body: JSON.stringify(body) }),
    })
    return { status: response.status, body: (await response.json()) as Body }
  }

  const world: World = {
    dir,
    home,
    model,
    replies,
    repliesByBrief,
    startHost,
    request,
    dsh: await startHost(),
    async restart(signal, between, upgrade = host) {
      host = upgrade
      await world.dsh.stop(signal)
      await between?.()
      world.dsh = await startHost(Number(new URL(world.dsh.url).port))
    },
    get: async <Body>(path: string) => (await request<Body>(path)).body,
    async set(settings) {
      const { body } = await request<{ error?: string }>('/settings', 'PATCH', settings)
      if (body.error) throw new Error(body.error)
    },
    health: async (feature) => (await world.get<Health>('/health')).features[feature],
    async session(files = {}, { workspace = join(dir, `workspace ${++workspaces}`), preset, id } = {}) {
      mkdirSync(workspace, { recursive: true })
      writeFiles(workspace, files)
      const workspaceId = await openWorkspace(world.dsh, workspace)
      const runsNode = preset === 'code' && !isOldHost(world.dsh.host)
      const { sessionId } = await world.dsh.call<{ sessionId: string }>('session.create', {
        workspaceId,
        sessionId: id,
        agentPreset: runsNode ? 'ptc' : preset,
      })
      const session = attachSession(world, sessionId, workspace)
      // The sandbox has a temporary folder of its own, so it would not find a Node or a checkout in ours.
      if (runsNode) await session.command('/permission danger-full-access')
      return session
    },
    async close() {
      await Promise.all(hosts.map((each) => each.stop('SIGKILL')))
      model.close()
      removeDir(dir)
    },
  }
  return world
}
