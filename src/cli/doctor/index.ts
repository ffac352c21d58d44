import { reasonOf } from '../../core/runtime/errors.ts'
import { countOf } from '../../core/text/language.ts'
import type { CommandLine, Result } from '../command-line.ts'
import { findHost } from '../hosts.ts'
import { progress, say } from '../output.ts'
import { onPath } from '../programs.ts'
import { fine, problem, remark, type Check } from './check.ts'
import { checkDesktop } from './desktop.ts'
import {
  checkBundle,
  checkDatabases,
  checkDsh,
  checkDuplicates,
  checkSeeds,
  checkSettings,
} from './installation.ts'
import { checkLibraries } from './libraries.ts'
import { checkHealth } from './running.ts'
import { checkVisionModel } from './vision-model.ts'

const MARKS = { ok: '✓', note: '!', problem: '✗' }
const INSTALL_FFMPEG: Partial<Record<string, string>> = {
  win32: 'winget install ffmpeg',
  darwin: 'brew install ffmpeg',
}

const CHINESE: Partial<Record<string, string>> = {
  bundle: '插件包',
  libraries: '依赖库',
  settings: '设置',
  data: '数据',
  duplicates: '重复的包',
  'old plugins': '早期插件',
  host: '运行状态',
  desktop: '桌面',
  capture: '截屏',
  'vision model': '视觉模型',
}

/** A Chinese character takes two columns. */
function labelOf(check: string): string {
  const label = say({ en: check, zh: CHINESE[check] ?? check })
  return label.padEnd(label === check ? 13 : 13 - label.length)
}

function checkFfmpeg(): Check {
  const path = onPath('ffmpeg')
  const fix = INSTALL_FFMPEG[process.platform] ?? 'sudo apt install ffmpeg'
  return path
    ? fine('ffmpeg', path)
    : remark(
        'ffmpeg',
        { en: 'Not on the PATH, so vision cannot read video.', zh: 'PATH 中没有，视觉功能无法处理视频。' },
        fix,
      )
}

/** A check that cannot even run is a finding, and does not end the others. */
async function attempt([name, check]: [string, () => Check | Check[] | Promise<Check | Check[]>]): Promise<
  Check[]
> {
  try {
    return [await check()].flat()
  } catch (error) {
    return [
      problem(name, reasonOf(error), {
        en: 'Mend what it names, and run this again.',
        zh: '请按提示修正后再运行一次。',
      }),
    ]
  }
}

export async function run(commandLine: CommandLine): Promise<Result> {
  const { place } = commandLine
  progress({ en: `Checking ${place.home}`, zh: `正在检查 ${place.home}` })
  const host = await findHost(commandLine)
  const checks: Record<string, Parameters<typeof attempt>[0][1]> = {
    // With one that is too old, the command has said so and ended.
    node: () => fine('node', process.versions.node),
    dsh: () => checkDsh(place),
    bundle: () => checkBundle(place),
    libraries: checkLibraries,
    settings: () => checkSettings(place),
    data: () => checkDatabases(place),
    duplicates: () => checkDuplicates(place),
    'old plugins': () => checkSeeds(place, host?.health.host.heldElsewhere ?? []),
    host: () => checkHealth(place, host),
    desktop: checkDesktop,
    ffmpeg: checkFfmpeg,
    'vision model': () => checkVisionModel(place, host),
  }
  const findings = (await Promise.all(Object.entries(checks).map(attempt)))
    .flat()
    // Several checks read the same file.
    .filter(
      ({ status, detail }, index, all) =>
        status === 'ok' || all.findIndex((each) => each.detail === detail) === index,
    )
  const lines = findings.map(
    ({ check, status, detail, fix }) =>
      `${MARKS[status]} ${labelOf(check)}${detail}${fix ? `\n${' '.repeat(15)}→ ${fix}` : ''}`,
  )
  const count = findings.filter(({ status }) => status === 'problem').length
  const notes = findings.filter(({ status }) => status === 'note').length
  const verdict = {
    en: `${countOf(count, 'problem')}, ${countOf(notes, 'note')}.`,
    zh: `${count} 个问题，${notes} 条提示。`,
  }
  return {
    isOk: count === 0,
    text: [...lines, '', say(verdict)].join('\n'),
    json: { home: place.home, checks: findings },
  }
}
