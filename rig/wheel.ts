// dsh 0.2.1 from DeepSeek's wheel: one executable, and the tree of packages that it holds, as npm would install them.

import { chmodSync, cpSync, existsSync, readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { PROJECT_ROOT } from '../scripts/bundle.ts'
import { removeDir, writeFiles } from './files.ts'
import { findProgram } from './programs.ts'
import { run } from './run.ts'

const WHEEL = 'deepseek-harness-runtime-bin==0.2.1rc2'
const DIR = join(PROJECT_ROOT, '.cache', WHEEL.replace('==', '-'))
const DSH = 'node/node_modules/@deepseek-ai/dsh'
/** The wheel has this package one level too deep, so that no workspace can be opened. */
const PICKER = '@deepseek-ai/dsh-host-directory-picker'
const PACKED_PICKER = `${DSH}/node_modules/${PICKER}-browse/node_modules/${PICKER}`

export const TREE_DIR = join(DIR, 'tree')
export const TREE_BIN = join(TREE_DIR, DSH, 'lib/bin.js')
export const EXECUTABLE_ENV = { NODE_OPTIONS: `-r ${JSON.stringify(join(DIR, 'find-picker.cjs'))}` }

const FIND_PICKER = `require('node:module').registerHooks({
  resolve: (name, context, next) =>
    name === '${PICKER}' ? { url: 'file:///snapshot/${PACKED_PICKER}/lib/index.js', shortCircuit: true } : next(name, context),
})`

/** A plugin, since only the executable itself can read its files. */
const UNPACK = `import fs from 'node:fs'
function copy(from, to) {
  if (!fs.statSync(from).isDirectory()) return fs.writeFileSync(to, fs.readFileSync(from))
  fs.mkdirSync(to)
  for (const name of fs.readdirSync(from)) copy(from + '/' + name, to + '/' + name)
}
copy('/snapshot', 'tree')
process.exit(0)`

export const wheelNeeds = (): string =>
  process.platform === 'linux' ? 'sudo apt-get install python3-pip bubblewrap' : 'install Python 3 with pip'

function runtimeFile(dir: string, isRipgrep: boolean): string {
  const runtime = join(dir, 'wheel/deepseek_harness_runtime/runtime')
  const name = readdirSync(runtime).find(
    (each) => each.startsWith('deepseek-harness-') && /-rg(?:\.exe)?$/.test(each) === isRipgrep,
  )
  return join(runtime, name ?? '')
}

export const executablePath = (): string => runtimeFile(DIR, false)

export async function installWheel(): Promise<void> {
  // The wheel has no other sandbox for the agent's shell.
  if (process.platform === 'linux') findProgram('bwrap')
  if (existsSync(DIR)) return
  // Renamed when whole, so that an interrupted install is never taken for one.
  const staging = `${DIR}.${process.pid}`
  const plugin = { id: 'unpack', name: pathToFileURL(join(staging, 'unpack.mjs')).href }
  try {
    writeFiles(staging, {
      'find-picker.cjs': FIND_PICKER,
      'unpack.mjs': UNPACK,
      'unpack.json': JSON.stringify([{ insert: [plugin] }]),
    })
    const inStaging = { cwd: staging }
    const pip = ['-m', 'pip', 'install', '--only-binary', ':all:', '--no-deps', '--target', 'wheel', WHEEL]
    await run(findProgram('python'), pip, inStaging)
    await run(runtimeFile(staging, false), ['web', '--patch', 'unpack.json', '--no-open', '--port', '0'], {
      ...inStaging,
      env: { ...process.env, DSH_HOME: join(staging, 'home'), DSH_TELEMETRY_DISABLED: '1' },
    })
    const tree = join(staging, 'tree')
    cpSync(join(tree, PACKED_PICKER), join(tree, DSH, 'node_modules', PICKER), { recursive: true })
    const ripgrep = join(
      tree,
      `node/node_modules/@vscode/ripgrep-${process.platform}-${process.arch}/bin`,
      process.platform === 'win32' ? 'rg.exe' : 'rg',
    )
    cpSync(runtimeFile(staging, true), ripgrep)
    chmodSync(ripgrep, 0o755)
    renameSync(staging, DIR)
  } finally {
    removeDir(staging)
  }
}
