import { basename } from 'node:path'
import { lineOf } from '../core/secrets/excerpt.ts'
import type { Host } from '../host/index.ts'

export const TITLE_MAX_CHARS = 100

/** A session's title, else its folder, else a short id. It is redacted. */
export async function nameOf(
  sessions: Pick<Host['sessions'], 'title' | 'info'>,
  id: string,
): Promise<string> {
  const name = (await sessions.title(id))?.trim() || basename((await sessions.info(id))?.workspace ?? '')
  return lineOf(name || id.replace(/^session-/, '').slice(0, 8), TITLE_MAX_CHARS)
}
