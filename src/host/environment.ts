import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { isSea } from 'node:sea'
import type { DshContext } from './versions/dsh.ts'

export function dshHome(ctx: DshContext): string {
  return ctx.get('dshHomePath')?.() ?? resolve(process.env.DSH_HOME?.trim() || join(homedir(), '.dsh'))
}

/** The key under which the store keeps `dshCommand`, by which the command line finds a dsh that is on no PATH. */
export const LAST_COMMAND = 'dsh.command'

/** How to start this dsh again. Empty in the desktop app. */
export const dshCommand = (): string[] =>
  isSea() ? [process.execPath] : process.versions.electron ? [] : process.argv.slice(0, 2)

/** A row's config as plain data. From 0.1.7 dsh may hand over a live value as an object with `get()`. */
export function plainConfig(config: unknown): unknown {
  if (typeof config !== 'object' || config === null || Array.isArray(config)) return config
  if ('get' in config && typeof config.get === 'function') return plainConfig((config.get as () => unknown)())
  return Object.fromEntries(Object.entries(config).map(([key, value]) => [key, plainConfig(value)]))
}

/** The home and the profile that a file is installed in, if it is. */
export function installationOf(path: string): { home?: string | undefined; profile?: string | undefined } {
  const [, home, profile] = /^(.+)[/\\]profiles[/\\]([^/\\]+)[/\\]node_modules[/\\]/.exec(path) ?? []
  return { home, profile }
}
