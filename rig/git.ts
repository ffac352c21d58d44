import { findProgram } from './programs.ts'
import { run } from './run.ts'

const PERSON = { NAME: 'test', EMAIL: 'test@example.invalid' }

/** An environment in which git can commit, and reads no settings of this machine. */
export const GIT_ENV: NodeJS.ProcessEnv = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_EDITOR: 'true',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) =>
      Object.entries(PERSON).map(([field, value]) => [`GIT_${role}_${field}`, value]),
    ),
  ),
}

/** Runs a line of shell that uses the real git. */
export function runInShell(cwd: string, script: string): Promise<string> {
  findProgram('git')
  return run('sh', ['-c', script], { cwd, env: { ...process.env, ...GIT_ENV } })
}
