// Runs the packed bundle in Windows' own Node under Wine: npm run check:windows [-- newest | oldest]

import { cpSync, mkdirSync, mkdtempSync } from 'node:fs'
import { basename, join, win32 } from 'node:path'
import { removeDir } from '../rig/files.ts'
import { pack, runDsh } from '../rig/install.ts'
import { FOR_WINDOWS, INSTALL_FOR_WINDOWS } from '../rig/wine/downloads.ts'
import { bundleForWindows, startMachine } from '../rig/wine/machine.ts'
import { PROJECT_ROOT } from './bundle.ts'

type HostName = keyof typeof INSTALL_FOR_WINDOWS

const DSH_BIN = 'node_modules/@deepseek-ai/dsh/lib/bin.js'
const DRIVES = { newest: 'N', oldest: 'O' }
/** A space and Chinese characters, as in many a user's name. */
const USER_FOLDER = '张 三-'

const isHostName = (name: string): name is HostName => Object.hasOwn(INSTALL_FOR_WINDOWS, name)

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALL_FOR_WINDOWS)
if (!asked.every(isHostName)) throw new Error('Name the hosts to run: newest, oldest, or nothing for both.')

// So that an interrupted run cleans up too.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

const machine = await startMachine()
const tarball = await pack(join(machine.driveC, 'packed'))
// The workspaces are on another drive than dsh and its home.
mkdirSync(join(machine.driveC, '../drive_e'))
machine.addDrive('E', join(machine.driveC, '../drive_e'))

async function check(name: HostName, files: string[]): Promise<void> {
  const hostDir = await INSTALL_FOR_WINDOWS[name]()
  machine.addDrive(DRIVES[name], hostDir)
  // rc.8 reaches its own packages from a home through junctions, which Wine lacks, or else by searching upwards.
  const [letter, drive] = name === 'oldest' ? [DRIVES[name], hostDir] : ['C', machine.driveC]
  const dir = mkdtempSync(join(drive, USER_FOLDER))
  process.once('exit', () => removeDir(dir))

  const home = join(dir, 'home')
  await runDsh(home, ['plugin', '--profile', 'web', 'add', tarball, ...FOR_WINDOWS], {
    host: { version: name, command: [process.execPath, join(hostDir, DSH_BIN)] },
  })
  // The checks have the libraries that came with the bundle, and no others.
  cpSync(join(home, 'profiles/web/node_modules'), join(dir, 'checks/node_modules'), { recursive: true })
  for (const file of files) {
    const script = `checks/${file}.mjs`
    await bundleForWindows(join(PROJECT_ROOT, `test/windows/${file}.ts`), join(dir, script))
    const { isOk, output } = await machine.runNode(win32.join(`${letter}:\\`, basename(dir), script), {
      TANDEM_DSH: win32.join(`${DRIVES[name]}:\\`, DSH_BIN),
    })
    console.log(`test/windows/${file}.ts, with the ${name} dsh:\n${output}`)
    if (!isOk) process.exitCode = 1
  }
}

// The other checks start no dsh, so once is enough. Beside rc.8 they would find its libraries.
for (const name of new Set(asked))
  await check(name, name === 'newest' ? ['desktop', 'review', 'product'] : ['product'])
machine.close()
