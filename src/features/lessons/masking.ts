import { homedir } from 'node:os'
import { redact } from '../../core/secrets/redact.ts'
import type { MaskOptions } from '../../core/secrets/secret-patterns.ts'
import { realPath } from '../../core/storage/paths.ts'

/** Far beyond what a lesson quotes, so that a secret which begins in the quote is still recognised. */
const READ_CHARS = 8000

/** Makes a text of the model's fit to keep. */
export type Mask = (text: string, options?: MaskOptions) => Promise<string>

/** Matches a folder with either kind of separator, and not as the start or end of a longer name. */
function patternFor(folder: string): RegExp {
  const parts = folder
    .split(/[/\\]/)
    .map((part) => part.replace(/[^\p{L}\p{N}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`))
  return new RegExp(
    String.raw`(?<![\w.])${parts.join(String.raw`[/\\]+`)}(?![\p{L}\p{N}_-]|\.\w)`,
    /^\w:/.test(folder) ? 'giu' : 'gu',
  )
}

export function createMask(workspace: string, dshHome: string, home = homedir()): Mask {
  const names = [
    [workspace, '.'],
    [dshHome, '$DSH_HOME'],
    [home, '~'],
  ] as const
  const folders = names
    .flatMap(([folder, name]) =>
      [folder, realPath(folder)].map((path) => ({ path: path.replace(/[/\\]$/, ''), name })),
    )
    .filter(({ path }) => /[/\\]./.test(path))
    .sort((left, right) => right.path.length - left.path.length)
    .map(({ path, name }) => ({ pattern: patternFor(path), name }))

  return async (text, options) =>
    folders.reduce(
      (masked, { pattern, name }) => masked.replace(pattern, () => name),
      await redact(text.slice(0, READ_CHARS), options),
    )
}
