import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { codeOf, messageOf, Refusal } from '../core/runtime/errors.ts'
import { expandPath } from '../core/storage/paths.ts'
import { installationOf } from '../host/environment.ts'

export const PACKAGE = 'dsh-tandem'

/** Where things are, for one dsh home and one of its profiles. */
export interface Place {
  home: string
  dataDir: string
  profile: string
  profileDir: string
  /** The package that this command is part of. */
  packageDir: string
}

export interface Manifest {
  version?: string
  dependencies?: Record<string, string>
  dsh?: { profile?: { bundles?: string[] } }
}

const packageAbove = (dir: string): string =>
  existsSync(join(dir, 'package.json')) ? dir : packageAbove(dirname(dir))

export function findPlace(chosen: string | undefined): Place {
  const packageDir = packageAbove(dirname(fileURLToPath(import.meta.url)))
  const { home: ownHome, profile: ownProfile } = installationOf(packageDir)
  const home = resolve(expandPath(process.env.DSH_HOME ?? '') || ownHome || join(homedir(), '.dsh'))
  const profile = chosen ?? ownProfile ?? 'web'
  if (!/^[^-./\\][^/\\]*$/.test(profile) || profile === 'node_modules')
    throw new Refusal({
      en: `"${profile}" is not a name for a profile.`,
      zh: `“${profile}”不是合法的 profile 名称。`,
    })
  return {
    home,
    profile,
    packageDir,
    dataDir: join(home, 'tandem'),
    profileDir: join(home, 'profiles', profile),
  }
}

/** The package.json in `dir`, if there is one. */
export function manifestIn(dir: string): Manifest | undefined {
  const file = join(dir, 'package.json')
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file))) as Manifest
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw new Refusal({
      en: `${file} cannot be read: ${messageOf(error)}`,
      zh: `无法读取 ${file}：${messageOf(error)}`,
    })
  }
}

export const installedDir = ({ profileDir }: Place, name = PACKAGE): string =>
  join(profileDir, 'node_modules', name)

/** How to call this command, which is on no PATH unless the person has put it there. */
export function commandIn({ profileDir }: Place): string {
  const path = join(profileDir, 'node_modules', '.bin', PACKAGE)
  // PowerShell takes what starts with a quote for a string, so Windows' drive stays outside.
  return /\s/.test(path) ? path.replace(/^([a-z]:\\|\\\\)?(.*)/is, '$1"$2"') : path
}
