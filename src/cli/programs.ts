import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join, win32 } from 'node:path'
import { spawn } from 'cross-spawn'
import which from 'which'
import { Refusal } from '../core/runtime/errors.ts'
import { maskSecrets } from '../core/secrets/secret-patterns.ts'
import { LAST_COMMAND } from '../host/environment.ts'
import { openIfSound } from './databases.ts'
import type { Place } from './place.ts'

const TAIL_LINES = 15

/** A program with the arguments that always come first. */
export type Program = [string, ...string[]]

export const onPath = (name: string): string | null => which.sync(name, { nothrow: true })

export const NO_DSH = {
  en: 'Install it: pnpm add --global @deepseek-ai/dsh',
  zh: '请安装：pnpm add --global @deepseek-ai/dsh',
}

/** The script that a .cmd file of npm or pnpm hands to Node. Both name it from the file's own folder, or in full. */
export function scriptIn(shim: string, text: string): string | undefined {
  const script = /"(?:%~dp0\\?|%dp0%\\?)?([^"\r\n]+\.js)"\s+%\*/.exec(text)?.[1]
  return script && win32.resolve(win32.dirname(shim), script)
}

/** A .cmd file needs cmd.exe, which when detached opens a console, keeps the output, and takes the kill meant for dsh. */
function withoutShim(file: string): Program {
  const script = /\.cmd$/i.test(file) && scriptIn(file, readFileSync(file, 'utf8'))
  return script && existsSync(script) ? [process.execPath, script] : [file]
}

function rememberedCommand({ dataDir }: Place): string[] {
  const database = openIfSound(join(dataDir, 'tandem.db'))
  try {
    const row = database?.prepare('SELECT json FROM state WHERE key = ?').get(LAST_COMMAND)
    return JSON.parse(String(row?.json ?? '[]')) as string[]
  } finally {
    database?.close()
  }
}

/** The one on the PATH, or else the one that last ran in this home, as through npx. */
export function findDsh(place: Place): Program | undefined {
  const installed = onPath('dsh')
  if (installed) return withoutShim(installed)
  // Up to 0.1.5, dsh links itself into the home, also before it has run with Tandem.
  const linked = [process.execPath, join(place.home, 'profiles/node_modules/@deepseek-ai/dsh/lib/bin.js')]
  return [rememberedCommand(place), linked].find(
    (command): command is Program => command.length > 0 && command.every((file) => existsSync(file)),
  )
}

export const tailOf = (output: string): string =>
  maskSecrets(output).trim().split('\n').slice(-TAIL_LINES).join('\n')

/** Runs a program to its end, and returns its standard output. */
export async function runProgram(
  [program, ...first]: Program,
  args: string[],
  { home }: Place,
  cwd?: string,
): Promise<string> {
  const child = spawn(program, [...first, ...args], {
    cwd,
    env: { ...process.env, DSH_HOME: home },
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  })
  let [output, all] = ['', '']
  child.stdout?.setEncoding('utf8').on('data', (text: string) => (output += text))
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (all += String(text)))
  const [code] = await once(child, 'close').catch((error: unknown) => [(all += String(error))])
  if (code === 0) return output
  const command = [program, ...first, ...args].join(' ')
  throw new Refusal({
    en: `This failed: ${command}\n${tailOf(all)}`,
    zh: `执行失败：${command}\n${tailOf(all)}`,
  })
}
