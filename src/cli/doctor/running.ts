import { join } from 'node:path'
import type { SetupReply } from '../../core/http/contract.ts'
import { callHost, silentHosts, type RunningHost } from '../hosts.ts'
import { installedDir, manifestIn, type Place } from '../place.ts'
import { fine, problem, remark, type Check } from './check.ts'

const START = {
  en: 'Start it with "dsh web" or "dsh-tandem up". If it is running, restart it.',
  zh: '请用“dsh web”或“dsh-tandem up”启动；如果已在运行，请重启。',
}

export async function checkHealth(place: Place, host: RunningHost | undefined): Promise<Check[]> {
  if (!host)
    return [
      remark(
        'host',
        {
          en: `Not running with Tandem, so the features were not checked.${silentHosts(place).en}`,
          zh: `没有带着 Tandem 运行，因此未检查各项功能。${silentHosts(place).zh}`,
        },
        START,
      ),
    ]
  const {
    version,
    features,
    problems,
    host: { node },
  } = host.health
  const [installed = version, log] = [
    manifestIn(installedDir(place))?.version,
    join(place.dataDir, 'logs', 'tandem.log'),
  ]
  // An earlier release that is still running has no such route.
  const { steps = {} } = await callHost<Partial<SetupReply>>(host, '/health/setup').catch(() => ({
    steps: undefined,
  }))
  const retry = {
    en: `Mend that, then click "Try again" under Settings, Tandem. ${log} has more.`,
    zh: `解决后在“设置 → Tandem”中点击“重试”。详情见 ${log}。`,
  }
  const adjust = {
    en: 'Mend that, or switch the feature off under Settings, Tandem.',
    zh: '按提示解决，或在“设置 → Tandem”中关闭此功能。',
  }
  return [
    installed === version
      ? fine('host', `${host.url}, pid ${host.pid}, Node ${node}`)
      : problem(
          'host',
          {
            en: `It runs Tandem ${version}, but ${installed} is installed.`,
            zh: `正在运行 Tandem ${version}，但已安装的是 ${installed}。`,
          },
          START,
        ),
    ...problems.map((each) =>
      problem('host', each, {
        en: 'Mend what it names. Settings apply at once; otherwise restart dsh.',
        zh: '请按提示修正。设置会立即生效，其他情况需重启 dsh。',
      }),
    ),
    ...Object.entries(features).map(([name, { state, reason = '' }]) =>
      state === 'failed'
        ? problem(name, reason, retry)
        : state === 'degraded'
          ? remark(name, reason, adjust)
          : steps[name]
            ? remark(name, { en: 'needs setting up', zh: '需要设置' }, steps[name])
            : fine(name, { en: state, zh: state === 'on' ? '运行中' : '已关闭' }),
    ),
  ]
}
