// The running dsh, found through hosts/.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import type { Health, HostFacts } from '../core/contract.ts'
import { Refusal } from '../core/errors.ts'
import { requestOwnHost } from '../core/http/own-host.ts'
import type { Words } from '../core/language.ts'
import { realPath } from '../core/paths.ts'
import { isProcessAlive } from '../core/process.ts'
import { wholeNumber, type Invocation } from './commands.ts'
import { language } from './output.ts'
import type { Place } from './place.ts'

const HEALTH_MAX_MS = 5000
const ANSWER_MAX_MS = 290_000

const HostFile = z.object({ url: z.url(), pid: z.int().positive(), token: z.string() })

export type Announced = z.output<typeof HostFile>

export interface RunningHost extends Announced {
  health: Health & { host: HostFacts }
}

export const portOf = ({ url }: Announced): number => Number(new URL(url).port)

/** The hosts whose files name a live process. It may be another one by now. */
export function announcedHosts({ dataDir }: Place): Announced[] {
  function read(name: string): Announced[] {
    try {
      return [HostFile.parse(JSON.parse(readFileSync(join(dataDir, 'hosts', name), 'utf8')))]
    } catch {
      // Its host has just left.
      return []
    }
  }
  try {
    return readdirSync(join(dataDir, 'hosts'))
      .flatMap(read)
      .filter(({ pid }) => isProcessAlive(pid))
  } catch {
    return []
  }
}

export async function callHost<Body>(
  { url, token }: Announced,
  path: string,
  body?: object,
  maxMs = ANSWER_MAX_MS,
): Promise<Body> {
  const answer = await requestOwnHost(
    `${url}/tandem${path}${path.includes('?') ? '&' : '?'}lang=${language}`,
    {
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      maxMs,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    },
  ).catch(() => undefined)
  const reply = answer?.json as { ok: boolean; error: string } | undefined
  if (!reply) throw new Refusal({ en: `dsh at ${url} does not answer.`, zh: `${url} 上的 dsh 没有响应。` })
  if (!reply.ok) throw new Refusal({ en: reply.error, zh: reply.error })
  return reply as Body
}

/** Those that answer as the very process that their file names, and for this home. The oldest comes first. */
export async function runningHosts(place: Place, port?: number): Promise<RunningHost[]> {
  async function confirm(host: Announced): Promise<RunningHost[]> {
    const health = await callHost<RunningHost['health']>(
      host,
      '/health?host=1',
      undefined,
      HEALTH_MAX_MS,
    ).catch(() => undefined)
    return health?.host?.pid === host.pid && realPath(health.host.home) === realPath(place.home)
      ? [{ ...host, health }]
      : []
  }
  const candidates = announcedHosts(place).filter((host) => port === undefined || portOf(host) === port)
  return (await Promise.all(candidates.map(confirm)))
    .flat()
    .toSorted((a, b) => a.health.host.startedAt - b.health.host.startedAt)
}

/** Without `--profile`, any profile's will do. */
export async function findHost({ place, flags }: Invocation): Promise<RunningHost | undefined> {
  const hosts = await runningHosts(place, wholeNumber('--port', flags.port, 1, 65_535))
  const own = hosts.find(({ health }) => (health.host.profile ?? place.profile) === place.profile)
  return own ?? (flags.profile ? undefined : hosts[0])
}

/** For a host that has announced itself and does not answer. Empty when there is none. */
export function silentHosts(place: Place, port?: number): Words {
  const pids = announcedHosts(place)
    .flatMap((host) => (port === undefined || portOf(host) === port ? host.pid : []))
    .join(', ')
  return {
    en: pids && ` hosts/ names process ${pids}, which may hang or be another program by now.`,
    zh: pids && `hosts/ 中记录着进程 ${pids}，它可能已卡住，也可能已是别的程序。`,
  }
}

export async function requireHost(invocation: Invocation): Promise<RunningHost> {
  const host = await findHost(invocation)
  if (host) return host
  const [{ home }, silent] = [invocation.place, silentHosts(invocation.place)]
  throw new Refusal({
    en: `No dsh with Tandem is running in ${home}. Start one with "dsh web" or "dsh-tandem up".${silent.en}`,
    zh: `${home} 中没有正在运行且装有 Tandem 的 dsh。请用“dsh web”或“dsh-tandem up”启动。${silent.zh}`,
  })
}
