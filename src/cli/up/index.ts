import { requestOwnHost, type OwnHostRequest } from '../../core/http/own-host.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import { UsageError, wholeNumber, type CommandLine, type Result } from '../command-line.ts'
import type { RunningHost } from '../hosts.ts'
import { progress, say } from '../output.ts'
import { commandIn, manifestIn, PACKAGE } from '../place.ts'
import { findDsh, NO_DSH } from '../programs.ts'
import { rowsOf } from '../stored-settings.ts'
import { install } from './install.ts'
import { holderOf, start, stop } from './process.ts'

const DEFAULT_PORT = 3081
const WEB_BUNDLE = '@deepseek-ai/dsh-web-app'

async function isGuarded({ url }: RunningHost): Promise<boolean> {
  const statusOf = async (init: OwnHostRequest): Promise<number> =>
    (await requestOwnHost(`${url}/tandem/health`, init)).status
  const [foreign, form] = await Promise.all([
    statusOf({ headers: { origin: 'http://other.invalid' } }),
    statusOf({ method: 'POST', body: '' }),
  ])
  return foreign === 403 && (form === 403 || form === 401)
}

async function check(host: RunningHost): Promise<{ faults: string[]; remarks: string[] }> {
  progress({ en: 'Checking health and the guard', zh: '正在检查运行状态和访问防护' })
  const { features, problems } = host.health
  const inState = (wanted: string): string[] =>
    Object.entries(features).flatMap(([name, { state, reason }]) =>
      state === wanted ? `${name}: ${reason}` : [],
    )
  const unguarded = {
    en: "The guard let another site's request through.",
    zh: '访问防护没有拦住来自其他网站的请求。',
  }
  return {
    faults: [...inState('failed'), ...problems, ...((await isGuarded(host)) ? [] : [say(unguarded)])],
    remarks: inState('degraded'),
  }
}

export async function run({ place, flags, operands }: CommandLine): Promise<Result> {
  const port =
    wholeNumber('PORT', operands[0] ?? (process.env.DSH_WEB_PORT || undefined), 1, 65_535) ?? DEFAULT_PORT
  if (flags.stop && flags['no-install'])
    throw new UsageError({
      en: 'Give --stop or --no-install, not both.',
      zh: '--stop 和 --no-install 只能选一个。',
    })
  const running = await holderOf(place, port)
  if (flags.stop) {
    if (running) await stop(place, running)
    const text = running
      ? { en: 'Stopped.', zh: '已停止。' }
      : { en: `Nothing is running on port ${port}.`, zh: `端口 ${port} 上没有程序在运行。` }
    return { text: say(text), json: { stopped: running?.pid ?? null } }
  }

  const dsh = findDsh(place)
  if (!dsh)
    throw new Refusal({ en: `dsh is not on the PATH. ${NO_DSH.en}`, zh: `PATH 中没有 dsh。${NO_DSH.zh}` })
  // dsh would not start again with a broken patch file, so the running one is left alone.
  rowsOf(place)
  const isNew = !manifestIn(place.profileDir)
  const installed = !flags['no-install'] && (await install(place, dsh))
  const { profile } = place
  const bundles = manifestIn(place.profileDir)?.dsh?.profile?.bundles ?? []
  if (!bundles.includes(PACKAGE))
    throw new Refusal({
      en: `Tandem is not installed in the profile ${profile}. Run this without --no-install.`,
      zh: `profile ${profile} 中没有安装 Tandem。请去掉 --no-install 再运行。`,
    })
  if (!bundles.includes(WEB_BUNDLE)) {
    const text = {
      en: `Tandem is installed. The ${isNew ? 'new ' : ''}profile ${profile} has no web page, so nothing was started. Restart it as you usually do.`,
      zh: `Tandem 已安装。${isNew ? '新建的 ' : ''}profile ${profile} 不含网页界面，因此没有启动。请按平时的方式重启它。`,
    }
    return { text: say(text), json: { installed, url: null } }
  }

  // Asked again, because the installation took a while.
  const old = await holderOf(place, port)
  if (old) await stop(place, old)
  const { host, url, log } = await start(place, dsh, port)
  const { faults, remarks } = await check(host)
  const lead = {
    en: `dsh is running with Tandem ${host.health.version}: ${url}\nTo stop it: ${commandIn(place)} up --stop ${port}`,
    zh: `dsh 已带着 Tandem ${host.health.version} 运行：${url}\n停止它：${commandIn(place)} up --stop ${port}`,
  }
  return {
    isOk: faults.length === 0,
    text: [say(lead), ...faults, ...remarks].join('\n'),
    json: { installed, url, pid: host.pid, log, faults, features: host.health.features },
  }
}
