import { createRequire } from 'node:module'
import type * as Koffi from 'koffi'

/** Koffi's binary for this system, loaded on first use. Its main package adds only an install script, which pnpm would refuse. */
export function loadKoffi(): typeof Koffi {
  return createRequire(import.meta.url)(`@koromix/koffi-${process.platform}-${process.arch}`) as typeof Koffi
}

/** Loads a system library. The result binds one of its functions from a C prototype. */
export function library(
  name: string,
): <Result = number>(prototype: string) => (...args: unknown[]) => Result {
  const handle = loadKoffi().load(name)
  return (prototype) => handle.func(prototype)
}

/** The text in a buffer that Windows has filled. */
export const wideText = (buffer: Buffer): string => buffer.toString('utf16le').split('\0', 1)[0] ?? ''
