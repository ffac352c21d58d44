import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fieldsOf, runGit } from './run.ts'

export const DOT_GIT = '.git'

/** One working tree: a repository's own, a linked worktree or a submodule. */
export interface Repository {
  top: string
  /** Holds its HEAD and its index. */
  gitDir: string
  /** Holds what its worktrees share. */
  commonDir: string
}

/** Empty for a file that is missing or cannot be read, without which git goes on too. */
export function textIn(...path: string[]): string {
  try {
    return existsSync(join(...path)) ? new TextDecoder().decode(readFileSync(join(...path))) : ''
  } catch {
    return ''
  }
}

/** The working tree whose top is this very folder. */
export function repositoryAt(top: string): Repository | undefined {
  if (!existsSync(join(top, DOT_GIT))) return undefined
  const gitDir = resolve(top, /^gitdir: (.+?)\s*$/.exec(textIn(top, DOT_GIT))?.[1] ?? DOT_GIT)
  return { top, gitDir, commonDir: resolve(gitDir, textIn(gitDir, 'commondir').trim()) }
}

export const repositoryAround = (folder: string): Repository | undefined =>
  repositoryAt(folder) ?? (folder === dirname(folder) ? undefined : repositoryAround(dirname(folder)))

export const ownExcludesOf = ({ commonDir }: Repository): string => join(commonDir, 'info/exclude')

/** The patterns that apply to a whole working tree besides its .gitignore files, the stronger first. */
export function excludesOf(repository: Repository): string[] {
  const { top } = repository
  const configured = runGit(top, ['config', '--path', 'core.excludesFile'])?.toString().trim()
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore')
  return [textIn(ownExcludesOf(repository)), textIn(resolve(top, configured ?? usual))].filter(Boolean)
}

/** The tracked files that git's own rules or `patterns` would ignore. Git sees them all the same. */
export function trackedDespite({ top }: Repository, patterns: string[]): string[] {
  const excludes = patterns.map((pattern) => `--exclude=${pattern}`)
  const listed = fieldsOf(top, ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard', ...excludes])
  return listed.map((path) => join(top, path))
}
