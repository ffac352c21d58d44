// The running dsh, found through hosts/.

import type { Health, HostFacts } from '../core/http/contract.ts'
import { requestOwnHost } from '../core/http/own-host.ts'
import { Refusal } from '../core/runtime/errors.ts'
import { announcedHosts, type HostFile } from '../core/storage/host-file.ts'
import { realPath } from '../core/storage/paths.ts'
import type { Localized } from '../core/text/language.ts'
import { wholeNumber, type CommandLine } from './command-line.ts'
import { language } from './output.ts'
import type { Place } from './place.ts'

const HEALTH_MAX_MS = 5000
const ANSWER_MAX_MS = 290_000

export interface RunningHost extends HostFile {
  health: Health & { host: HostFacts }
}

export const portOf = ({ url }: HostFile): number => Number(new URL(url).port)

export async function callHost<Body>(
  { url, token }: HostFile,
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
  async function confirm(host: HostFile): Promise<RunningHost[]> {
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
  const candidates = announcedHosts(place.dataDir).filter(
    (host) => port === undefined || portOf(host) === port,
  )
  return (await Promise.all(candidates.map(confirm)))
    .flat()
    .toSorted((a, b) => a.health.host.startedAt - b.health.host.startedAt)
}

/** Without `--profile`, any profile's will do. */
export async function findHost({ place, flags }: CommandLine): Promise<RunningHost | undefined> {
  const hosts = await runningHosts(place, wholeNumber('--port', flags.port, 1, 65_535))
  const own = hosts.find(({ health }) => (health.host.profile ?? place.profile) === place.profile)
  return own ?? (flags.profile ? undefined : hosts[0])
}

/** For a host that has announced itself and does not answer. Empty when there is none. */
export function silentHosts(place: Place, port?: number): Localized {
  const pids = announcedHosts(place.dataDir)
    .flatMap((host) => (port === undefined || portOf(host) === port ? host.pid : []))
    .join(', ')
  return {
    en: pids && ` hosts/ names process ${pids}, which may hang or be another program by now.`,
    zh: pids && `hosts/ 中记录着进程 ${pids}，它可能已卡住，也可能已是别的程序。`,
  }
}

export async function requireHost(commandLine: CommandLine): Promise<RunningHost> {
  const host = await findHost(commandLine)
  if (host) return host
  const [{ home }, silent] = [commandLine.place, silentHosts(commandLine.place)]
  throw new Refusal({
    en: `No dsh with Tandem is running in ${home}. Start one with "dsh web" or "dsh-tandem up".${silent.en}`,
    zh: `${home} 中没有正在运行且装有 Tandem 的 dsh。请用“dsh web”或“dsh-tandem up”启动。${silent.zh}`,
  })
}
