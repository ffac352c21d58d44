#!/usr/bin/env node
import { parseArgs } from 'node:util'
import manifest from '../../package.json' with { type: 'json' }
import { codeOf, Refusal } from '../core/runtime/errors.ts'
import { UsageError } from './command-line.ts'
import { COMMANDS, COMMON_FLAGS, helpFor, type Flag } from './commands.ts'
import { print, say } from './output.ts'
import { findPlace } from './place.ts'

const HINT = { en: 'See dsh-tandem --help.', zh: '用法见 dsh-tandem --help。' }

function parse(args: string[], flags: Record<string, Flag>): ReturnType<typeof parseArgs> {
  const options = Object.entries(flags).map(
    ([name, { value, short }]) =>
      [name, { type: value ? 'string' : 'boolean', ...(short && { short }) }] as const,
  )
  try {
    return parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true })
  } catch (error) {
    const [cause = ''] = (error as Error).message.split(/\. To specify|\n/)
    throw new UsageError({ en: cause, zh: `参数有误：${cause}` })
  }
}

function refuseOldNode(version: string): void {
  const [major = 0, minor = 0] = version.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return
  throw new Refusal({
    en: `This is Node ${version}. dsh and Tandem need 22.19 or later, or 24: install one, or put "npx -p node@24" before this command.`,
    zh: `当前是 Node ${version}，而 dsh 和 Tandem 需要 22.19 以上或 24。请安装，或在命令前加上“npx -p node@24”。`,
  })
}

async function main([name = '', ...args]: string[]): Promise<boolean> {
  if (['--version', '-v', '-V'].includes(name)) return (print(manifest.version), true)
  if (['--help', '-h', 'help', ''].includes(name)) return (print(helpFor(args[0])), name !== '')
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  if (!command) throw new UsageError({ en: `There is no command "${name}".`, zh: `没有“${name}”这个命令。` })

  const { values, positionals } = parse(args, { ...command.flags, ...COMMON_FLAGS })
  if (values.help) return (print(helpFor(name)), true)
  if (positionals.length > command.operandsMax)
    throw new UsageError({
      en: `"${positionals.at(-1)}" is one argument too many.`,
      zh: `多余的参数“${positionals.at(-1)}”。`,
    })
  const flags = values as Record<string, string | true | undefined>
  refuseOldNode(process.versions.node)
  const { run } = await command.load()
  const {
    text,
    json,
    isOk = true,
  } = await run({ place: findPlace(flags.profile as string | undefined), flags, operands: positionals })
  const output = values.json && json ? JSON.stringify({ ok: isOk, ...json }, null, 2) : text
  if (output) print(output)
  return isOk
}

// By way of `exit`, whose listeners clean up.
process.once('SIGINT', () => process.exit(130))
// A reader such as `head` may leave early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1))
try {
  process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1
} catch (error) {
  const cause =
    error instanceof Refusal ? say(error.reason) : error instanceof Error ? error.message : String(error)
  if (process.argv.includes('--json')) print(JSON.stringify({ ok: false, error: cause }, null, 2))
  console.error(error instanceof UsageError ? `${cause}\n${say(HINT)}` : cause)
  process.exitCode = error instanceof UsageError ? 2 : 1
}
