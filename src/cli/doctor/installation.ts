// What can be told from files alone.

import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { realPath } from '../../core/storage/paths.ts'
import { openIfSound } from '../databases.ts'
import { installedDir, manifestIn, PACKAGE, type Place } from '../place.ts'
import { findDsh, NO_DSH, onPath, runProgram } from '../programs.ts'
import { patchFileOf, rowsOf, settingsInForce } from '../stored-settings.ts'
import { fine, problem, remark, type Check } from './check.ts'

const HOST_SCOPE = '@deepseek-ai'
const SEED = /^(?:dsh-)?(?:pet-extras|aiwatch|task-lens)$|^@wowayou\/|^mydsh-/

export function checkDatabases({ dataDir }: Place): Check[] {
  return ['tandem.db', 'trail.db', join('review', 'review.db')]
    .map((name) => join(dataDir, name))
    .filter(existsSync)
    .flatMap((file) => {
      const database = openIfSound(file)
      database?.close()
      const fix = {
        en: 'Put a backup in its place, or start dsh, which sets it aside and begins an empty one.',
        zh: '请用备份替换它；或直接启动 dsh，它会被另存，并启用新的空数据库。',
      }
      return database ? [] : problem('data', { en: `${file} is damaged.`, zh: `${file} 已损坏。` }, fix)
    })
}

export async function checkDsh(place: Place): Promise<Check[]> {
  const dsh = findDsh(place)
  const pnpm = onPath('pnpm')
    ? []
    : [
        remark(
          'pnpm',
          {
            en: 'Not on the PATH, so dsh cannot add or remove plugins.',
            zh: 'PATH 中没有，dsh 无法安装或卸载插件。',
          },
          'npm install --global pnpm',
        ),
      ]
  if (!dsh) return [problem('dsh', { en: 'Not found.', zh: '没有找到。' }, NO_DSH), ...pnpm]
  const version = (await runProgram(dsh, ['--version'], place)).trim()
  const isOld = /^0\.0\.|^0\.1\.0-(?:alpha|rc\.[0-7]$)/.test(version)
  return [
    isOld
      ? problem('dsh', version, {
          en: 'Upgrade dsh to 0.1.0-rc.8 or newer.',
          zh: '请把 dsh 升级到 0.1.0-rc.8 或更新版本。',
        })
      : fine('dsh', version),
    ...pnpm,
  ]
}

export function checkBundle(place: Place): Check {
  const [{ profile }, version, file] = [place, manifestIn(installedDir(place))?.version, patchFileOf(place)]
  const again = `dsh-tandem up --profile ${profile}`
  if (!version)
    return problem(
      'bundle',
      { en: `Not installed in the profile ${profile}.`, zh: `profile ${profile} 中没有安装。` },
      again,
    )
  if (!manifestIn(place.profileDir)?.dsh?.profile?.bundles?.includes(PACKAGE))
    return problem(
      'bundle',
      {
        en: "Installed, but not active: it is missing from the profile's dsh.profile.bundles.",
        zh: '已安装但未启用：profile 的 dsh.profile.bundles 中没有它。',
      },
      again,
    )
  if (rowsOf(place).findLast((row) => row.id === 'tandem' && 'disabled' in row)?.disabled === true)
    return problem(
      'bundle',
      { en: 'Installed, but disabled.', zh: '已安装，但被禁用了。' },
      {
        en: `Remove "disabled: true" from the tandem row of ${file}.`,
        zh: `请删除 ${file} 中 tandem 一行的“disabled: true”。`,
      },
    )
  return fine('bundle', {
    en: `${version}, active in the profile ${profile}`,
    zh: `${version}，已在 profile ${profile} 中启用`,
  })
}

export function checkSettings(place: Place): Check {
  settingsInForce(place)
  return fine('settings', { en: 'Valid', zh: '有效' })
}

export function checkDuplicates(place: Place): Check {
  const dir = installedDir(place, HOST_SCOPE)
  const isCopy = (name: string): boolean => {
    const own = join(place.home, 'profiles/node_modules', HOST_SCOPE, name)
    return existsSync(own) ? realPath(own) !== realPath(join(dir, name)) : /^(?:cordis|dsh-tools)$/.test(name)
  }
  const copies = (existsSync(dir) ? readdirSync(dir) : [])
    .filter(isCopy)
    .map((name) => `${HOST_SCOPE}/${name}`)
  if (copies.length === 0)
    return fine('duplicates', { en: "No second copy of dsh's packages", zh: '没有重复的 dsh 包' })
  const command = `dsh plugin --profile ${place.profile}`
  return problem(
    'duplicates',
    {
      en: `The profile has its own ${copies.join(', ')}, which can break every tool.`,
      zh: `profile 里有另一份 ${copies.join('、')}，可能导致所有工具失效。`,
    },
    {
      en: `"${command} why ${copies[0]}" names the plugin that brought it. Remove that, then delete ${dir}.`,
      zh: `用“${command} why ${copies[0]}”找出是哪个插件带来的，卸载它，再删除 ${dir}。`,
    },
  )
}

/** `held` lists the routes and commands that the running dsh has left to another plugin. */
export function checkSeeds(place: Place, held: string[]): Check[] {
  const packages = Object.keys(manifestIn(place.profileDir)?.dependencies ?? {}).filter((name) =>
    SEED.test(name),
  )
  // A row without a name only configures a package, and does nothing once that is gone.
  const rows = rowsOf(place).flatMap(({ id, name, disabled }) =>
    name && !disabled && String(id).startsWith('mydsh-') ? String(id) : [],
  )
  const twice = {
    en: 'does the same job, so things may happen twice.',
    zh: '与 Tandem 功能重复，同一件事可能发生两次。',
  }
  const beside = (name: string) => ({
    en: `${name} is installed too. It ${twice.en} Its own routes and commands stay with it.`,
    zh: `同时装有 ${name}，它${twice.zh}它自己的路由和命令仍由它处理。`,
  })
  const findings = [
    ...packages.map((name) =>
      remark(
        'old plugins',
        beside(name),
        `dsh-tandem import; dsh plugin --profile ${place.profile} remove ${name}`,
      ),
    ),
    ...rows.map((id) =>
      remark('old plugins', beside(id), {
        en: `Delete its row from ${patchFileOf(place)}.`,
        zh: `请从 ${patchFileOf(place)} 中删除这一行。`,
      }),
    ),
    ...held.map((name) =>
      remark(
        'old plugins',
        {
          en: `${name} is held by its original plugin, not by Tandem.`,
          zh: `${name} 由原插件占用，不归 Tandem 处理。`,
        },
        { en: 'Remove that plugin and restart dsh.', zh: '卸载该插件并重启 dsh。' },
      ),
    ),
  ]
  return findings.length > 0
    ? findings
    : [
        fine('old plugins', {
          en: 'None of the four earlier plugins is installed',
          zh: '没有安装那四个早期插件',
        }),
      ]
}
