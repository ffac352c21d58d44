import { hash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { realPath } from '../../core/storage/paths.ts'
import { progress } from '../output.ts'
import { installedDir, manifestIn, PACKAGE, type Place } from '../place.ts'
import { runProgram, type Program } from '../programs.ts'

/** In the profile, because pnpm needs the tarball again for every later change there. */
const SHELF = 'tandem-packed'

async function pack(place: Place): Promise<Buffer> {
  const dir = mkdtempSync(join(tmpdir(), 'dsh-tandem-'))
  const isBuilt = !existsSync(join(place.packageDir, 'src'))
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }))
  await runProgram(
    ['npm'],
    ['pack', '--pack-destination', dir, ...(isBuilt ? ['--ignore-scripts'] : [])],
    place,
    place.packageDir,
  )
  return readFileSync(join(dir, readdirSync(dir)[0] ?? ''))
}

/** Returns whether anything had to be installed. */
export async function install(place: Place, dsh: Program): Promise<boolean> {
  const profile = manifestIn(place.profileDir)
  const isActive = profile?.dsh?.profile?.bundles?.includes(PACKAGE) && existsSync(installedDir(place))
  if (isActive && realPath(installedDir(place)) === realPath(place.packageDir)) return false

  progress({ en: 'Packing the bundle', zh: '正在打包' })
  const bytes = await pack(place)
  // pnpm does not install a path again that it has installed before, so each build gets a name of its own.
  const name = `${PACKAGE}-${hash('sha256', bytes).slice(0, 12)}.tgz`
  const shelf = join(place.profileDir, SHELF)
  mkdirSync(shelf, { recursive: true })
  writeFileSync(join(shelf, name), bytes)
  // Relative to the profile, since on Windows dsh splits an argument at its spaces.
  const source = `file:${SHELF}/${name}`
  if (isActive && profile?.dependencies?.[PACKAGE] === source) return false

  progress({
    en: `Installing it into the profile ${place.profile}`,
    zh: `正在安装到 profile ${place.profile}`,
  })
  const plugin = (...args: string[]) =>
    runProgram(dsh, ['plugin', '--profile', place.profile, ...args], place)
  // Newer hosts activate only a package that is new to the profile.
  if (profile?.dependencies?.[PACKAGE] && !profile.dsh?.profile?.bundles?.includes(PACKAGE))
    await plugin('remove', PACKAGE)
  await plugin('add', `${PACKAGE}@${source}`)
  for (const old of readdirSync(shelf)) if (old !== name) rmSync(join(shelf, old))
  return true
}
