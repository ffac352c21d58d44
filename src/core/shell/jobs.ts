import type { Gist } from './gist.ts'

const STAYS_UP = /(?<![a-z])(?:watch|watchall|serve|server|daemon|dev|reload|tail -f)(?![a-z])/i
const [KNOWN_MS, UNKNOWN_MS] = [30 * 60_000, 60_000]

/** How long a task waits for a command that runs as a background job. A server or a watcher is not meant to end. */
export function patienceFor(command: string, { purpose }: Gist): number {
  const hasEnd = ['test', 'build', 'lint', 'format', 'install', 'push', 'pull', 'download'].includes(purpose)
  if (hasEnd) return /watch/i.test(command) ? 0 : KNOWN_MS
  return purpose === 'serve' || STAYS_UP.test(command) ? 0 : UNKNOWN_MS
}
