// A new Windows under Wine, on a desktop of its own, with Windows' Node.

import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, cpSync, openSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { startDesk } from '../desk.ts'
import { makeTempDir, removeDir } from '../files.ts'
import { findProgram } from '../programs.ts'
import { run } from '../run.ts'
import { isolatedEnv } from '../world.ts'
import { installNode } from './downloads.ts'

const RUN_MAX_MS = 600_000
/** Windows libraries that are built from the C files of these names. */
const STAND_INS = ['bcryptprimitives', 'dwmapi']

export interface Machine {
  /** The folder that is drive C. */
  driveC: string
  /** Makes a folder the drive with this letter. */
  addDrive: (letter: string, dir: string) => void
  /** Runs a script, given by its Windows path, to its end. */
  runNode: (script: string, env?: NodeJS.ProcessEnv) => Promise<{ isOk: boolean; output: string }>
  /** Ends every program of this Windows, and removes it. */
  close: () => void
}

/** Makes one file of a script, so that it needs none of the project's packages but those that are native. */
export async function bundleForWindows(entry: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['sharp', 'node-screenshots'],
    banner: { js: `const require = process.getBuiltinModule('module').createRequire(import.meta.url)` },
  })
}

export async function startMachine(): Promise<Machine> {
  const [wine, wineserver, compiler] = [findProgram('wine'), findProgram('wineserver'), findProgram('mingw')]
  const desk = await startDesk({ windowManager: true, size: '1000x700' })
  const dir = makeTempDir()
  const prefix = join(dir, 'wine')
  const driveC = join(prefix, 'drive_c')
  const env = {
    ...isolatedEnv(dir),
    ...desk.env,
    // Wine reads file names in the locale's encoding, and every system has this one.
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // With the first three, it would offer to download .NET and a browser engine, and write menu entries.
    WINEDLLOVERRIDES: `mscoree,mshtml,winemenubuilder.exe=;${STAND_INS.join()}=n,b`,
  }

  async function runProgram(args: string[], more?: NodeJS.ProcessEnv): ReturnType<Machine['runNode']> {
    // Node under Wine cannot use Linux's pipes for its standard streams.
    const file = join(dir, 'output.txt')
    const log = openSync(file, 'w+')
    const child = spawn(wine, args, {
      cwd: dir,
      env: { ...env, ...more },
      stdio: [log, log, log],
      timeout: RUN_MAX_MS,
    })
    const [code] = await once(child, 'exit').finally(() => closeSync(log))
    return { isOk: code === 0, output: readFileSync(file, 'utf8') }
  }

  function close(): void {
    process.off('exit', close)
    for (const flag of ['--kill', '--wait']) spawnSync(wineserver, [flag], { env, stdio: 'ignore' })
    desk.close()
    removeDir(dir)
  }
  process.once('exit', close)

  const { isOk, output } = await runProgram(['winecfg', '-v', 'win10'])
  if (!isOk) throw new Error(`Wine did not start:\n${output}`)
  for (const name of STAND_INS) {
    const library = join(driveC, `windows/system32/${name}.dll`)
    await run(compiler, ['-shared', '-o', library, join(import.meta.dirname, `${name}.c`)])
  }
  await bundleForWindows(join(import.meta.dirname, 'node-gaps.ts'), join(driveC, 'node-gaps.mjs'))
  cpSync(await installNode(), join(driveC, 'Program Files/nodejs/node.exe'))

  return {
    driveC,
    close,
    addDrive: (letter, folder) => symlinkSync(folder, join(prefix, 'dosdevices', `${letter.toLowerCase()}:`)),
    runNode: (script, more) =>
      runProgram(['C:\\Program Files\\nodejs\\node.exe', '--test-reporter=spec', script], {
        NODE_OPTIONS: '--import=file:///C:/node-gaps.mjs',
        NODE_COMPILE_CACHE: 'C:\\compiled',
        ...more,
      }),
  }
}
