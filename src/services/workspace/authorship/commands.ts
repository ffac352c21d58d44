import { maskSecrets } from '../../../core/secrets/secret-patterns.ts'
import type { Database } from '../../../core/storage/database.ts'
import type { Instances } from '../../../core/storage/instances.ts'
import { clip, oneLine } from '../../../core/text/format.ts'
import type { ShellCommand } from '../../../host/index.ts'
import { gitCallsOf } from './git-calls.ts'
import { reachOf } from './reach.ts'
import { targetsOf, type Effect, type Naming } from './targets.ts'

const STORED_MAX_CHARS = 20_000
const SHOWN_MAX_CHARS = 300
/** A scan or a queue of documents can find a change well after the command that made it. */
const KEPT_MS = 600_000

/** A command that may leave a process running behind it. */
const DETACHES = /(?<![&>|<])&(?![&>])|\b(?:nohup|setsid|disown|start-process|start-job)\b/i

/** The time in which an agent's shell command ran. */
export interface CommandSpan {
  id: string
  session: string
  text: string
  started: number
  /** Infinite while it runs. */
  ended: number
  names: (path: string, effect: Effect) => Naming
  canWrite: (path: string, root: string) => boolean
  asksGitFor: (action: string) => boolean
}

/** Kept in the database, so that the host that watches knows the commands of another host on this home. */
export interface Commands {
  start: (id: string, session: string, command: ShellCommand, at: number) => void
  finish: (id: string, at: number) => void
  /** Ends the commands of hosts that are gone, and forgets old ones. */
  tidy: () => void
  between: (from: number, to: number) => CommandSpan[]
  /** The commands that had ended by `time`, but may have left a process running. */
  lingeringAt: (time: number) => CommandSpan[]
}

interface Row {
  id: string
  session: string
  command: string
  started: number
  ended: number | null
  instance: string
}

export function createCommands(database: Database, { own, stateOf }: Instances): Commands {
  const parsed = new Map<string, Pick<CommandSpan, 'text' | 'names' | 'canWrite' | 'asksGitFor'>>()
  // These were left by an earlier run of the feature, which could not see them end.
  database.run('UPDATE commands SET ended = ? WHERE ended IS NULL AND instance = ?', Date.now(), own)

  function spanOf({ id, session, command: json, started, ended }: Row): CommandSpan {
    let details = parsed.get(id)
    if (!details) {
      const command = JSON.parse(json) as ShellCommand
      details = {
        text: clip(oneLine(command.text), SHOWN_MAX_CHARS),
        names: targetsOf(command),
        canWrite: reachOf(command),
        asksGitFor: gitCallsOf(command),
      }
      parsed.set(id, details)
    }
    return { ...details, id, session, started, ended: ended ?? Infinity }
  }

  return {
    start(id, session, command, at) {
      const masked = {
        ...command,
        text: clip(maskSecrets(command.text, { isCommand: true }), STORED_MAX_CHARS),
      }
      parsed.delete(id)
      database.run(
        'INSERT OR REPLACE INTO commands VALUES (?, ?, ?, ?, NULL, ?, ?)',
        id,
        session,
        JSON.stringify(masked),
        at,
        Number(DETACHES.test(command.text)),
        own,
      )
    },
    finish: (id, at) => void database.run('UPDATE commands SET ended = ? WHERE id = ?', at, id),
    tidy() {
      for (const { id, instance } of database.all<Row>('SELECT * FROM commands WHERE ended IS NULL'))
        if (stateOf(instance) === 'gone') database.run('DELETE FROM commands WHERE id = ?', id)
      if (database.run('DELETE FROM commands WHERE ended < ?', Date.now() - KEPT_MS) > 0) parsed.clear()
    },
    lingeringAt: (time) =>
      database
        .all<Row>('SELECT * FROM commands WHERE detaches AND ended < ? ORDER BY started DESC', time)
        .map(spanOf),
    between: (from, to) =>
      database
        .all<Row>(
          'SELECT * FROM commands WHERE started <= ? AND (ended IS NULL OR ended >= ?) ORDER BY started DESC',
          to,
          from,
        )
        .map(spanOf),
  }
}
