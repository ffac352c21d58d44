import { once } from 'node:events'
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { spawn } from 'cross-spawn'
import { codeOf, Refusal } from '../../core/runtime/errors.ts'
import { pause } from '../../core/runtime/scope.ts'
import { announcedHosts } from '../../core/storage/host-file.ts'
import { portOf, runningHosts, silentHosts, type RunningHost } from '../hosts.ts'
import { progress } from '../output.ts'
import type { Place } from '../place.ts'
import { tailOf, type Program } from '../programs.ts'

const POLL_MS = 200
const STOP_MAX_MS = 15_000
const START_MAX_MS = 120_000

async function until<Found>(
  maxMs: number,
  look: () => Promise<Found | undefined | false>,
): Promise<Found | undefined> {
  const signal = AbortSignal.timeout(maxMs)
  while (!signal.aborted) {
    const found = await look()
    if (found) return found
    await pause(POLL_MS, signal)
  }
  return undefined
}

async function isFree(port: number): Promise<boolean> {
  const probe = createServer()
  try {
    await once(probe.listen(port, '127.0.0.1'), 'listening')
    await once(probe.close(), 'close')
    return true
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') return false
    throw new Refusal({
      en: `Port ${port} cannot be used (${codeOf(error)}). Choose another.`,
      zh: `无法使用端口 ${port}（${codeOf(error)}），请换一个。`,
    })
  }
}

/** This home's dsh on that port, or undefined when the port is free. Anything else there is a refusal. */
export async function holderOf(place: Place, port: number): Promise<RunningHost | undefined> {
  const [host] = await runningHosts(place, port)
  if (host || (await isFree(port))) return host
  throw new Refusal({
    en: `Port ${port} is in use, and not by a dsh that answers for Tandem in ${place.home}. Nothing was stopped. Stop it yourself, or choose another port.${silentHosts(place, port).en}`,
    zh: `端口 ${port} 已被占用，且无法确认是 ${place.home} 中装有 Tandem 的 dsh，因此没有停止任何进程。请自行停止它，或换一个端口。${silentHosts(place, port).zh}`,
  })
}

export async function stop(place: Place, host: RunningHost): Promise<void> {
  progress({ en: `Stopping dsh (process ${host.pid})`, zh: `正在停止 dsh（进程 ${host.pid}）` })
  const isAnnounced = (): boolean => announcedHosts(place.dataDir).some(({ pid }) => pid === host.pid)
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    if (isAnnounced()) process.kill(host.pid, signal)
    if (await until(STOP_MAX_MS, async () => !isAnnounced() && isFree(portOf(host)))) return
  }
  throw new Refusal({ en: `Process ${host.pid} does not stop.`, zh: `进程 ${host.pid} 无法停止。` })
}

/** Starts dsh so that it outlives this command. `url` is the one that dsh prints, which on newer versions signs the browser in. */
export async function start(
  place: Place,
  [program, ...first]: Program,
  port: number,
): Promise<{ host: RunningHost; url: string; log: string }> {
  progress({ en: 'Starting dsh', zh: '正在启动 dsh' })
  const log = join(place.dataDir, 'logs', `dsh-${port}.log`)
  mkdirSync(dirname(log), { recursive: true, mode: 0o700 })
  const output = openSync(log, 'w', 0o600)
  const child = spawn(program, [...first, '--profile', place.profile, '--no-open', '--port', String(port)], {
    env: { ...process.env, DSH_HOME: place.home },
    stdio: ['ignore', output, output],
    detached: true,
    windowsHide: true,
  })
  closeSync(output)
  let hasEnded = false
  for (const event of ['exit', 'error']) child.once(event, () => (hasEnded = true))
  child.unref()
  // After a failure or Ctrl+C, no dsh must come up unannounced.
  const giveUp = (): void => void child.kill()
  process.once('exit', giveUp)

  const printedUrl = (): string | undefined =>
    new RegExp(`https?://\\S+:${port}\\S*`).exec(readFileSync(log, 'utf8'))?.[0]
  const url = await until(START_MAX_MS, async () => (hasEnded ? 'ended' : printedUrl()))
  const host =
    url && (await until(STOP_MAX_MS, async () => (hasEnded ? 'ended' : (await runningHosts(place, port))[0])))
  if (url && typeof host === 'object') {
    process.off('exit', giveUp)
    return { host, url, log }
  }
  const tail = tailOf(readFileSync(log, 'utf8'))
  throw new Refusal({
    en: `dsh did not come up with Tandem. Run "dsh-tandem doctor". ${log} ends:\n${tail}`,
    zh: `dsh 未能带着 Tandem 启动，请运行“dsh-tandem doctor”。${log} 的结尾：\n${tail}`,
  })
}
