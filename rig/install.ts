import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { PROJECT_ROOT } from '../scripts/bundle.ts'
import { dshEnv } from './dsh.ts'
import { chosenHost } from './hosts.ts'
import { run } from './run.ts'

/** Runs `npm pack` and returns the tarball's path in `destination`, which is emptied first. */
export async function pack(destination: string, project = PROJECT_ROOT): Promise<string> {
  rmSync(destination, { recursive: true, force: true })
  mkdirSync(destination, { recursive: true })
  await run('npm', ['pack', '--pack-destination', destination], { cwd: project })
  const packed = join(destination, `${manifest.name}-${manifest.version}.tgz`)
  // pnpm does not install a path again that it has installed before, so each build gets a name of its own.
  const named = packed.replace(
    /\.tgz$/,
    `-${createHash('sha1').update(readFileSync(packed)).digest('hex').slice(0, 8)}.tgz`,
  )
  renameSync(packed, named)
  return named
}

/** Runs dsh on `home` to its end. */
export function runDsh(
  home: string,
  args: string[],
  { host = chosenHost(), env = process.env, cwd = process.cwd() } = {},
): Promise<string> {
  const [program, ...first] = host.command
  return run(program, [...first, ...args], { cwd, env: { ...env, ...dshEnv(host, home) } })
}

export const dshPlugin = (home: string, profile: string, args: string[]): Promise<string> =>
  runDsh(home, ['plugin', '--profile', profile, ...args])

/** Packs the bundle and adds it to the web profile of `home`, as a user would. Returns the tarball's path. */
export async function installBundle(home: string, project?: string): Promise<string> {
  const tarball = await pack(join(home, 'packed'), project)
  await dshPlugin(home, 'web', ['add', tarball])
  return tarball
}

/** Checks a commit of this project out into `dir`, for `installBundle`. */
export async function checkOut(commit: string, dir: string): Promise<string> {
  await run('git', ['clone', '--no-checkout', PROJECT_ROOT, dir])
  await run('git', ['checkout', commit], { cwd: dir })
  return dir
}
