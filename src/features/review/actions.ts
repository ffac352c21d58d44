// What the routes and the command can do.

import { resolve } from 'node:path'
import { Refusal } from '../../core/runtime/errors.ts'
import { pause } from '../../core/runtime/scope.ts'
import { realPath } from '../../core/storage/paths.ts'
import type { HostChanges } from '../../host/index.ts'
import { unavailable, type Context, type ReviewConnection } from './connection.ts'
import type { Direction, ReviewView, UndoReply, UndoRequest } from './contract.ts'
import { addNotice } from './notices.ts'
import type { TurnKey, ViewRequest } from './protocol.ts'
import type { Turns } from './turns.ts'
import { RUNNING } from './wording.ts'

const [STOP_POLL_MS, STOP_POLLS] = [50, 200]

const DAY_MS = 86_400_000

const NOT_FOUND = {
  turn: { en: 'No changes are recorded for that turn.', zh: '没有这一轮的改动记录。' },
  path: { en: 'That turn did not change that file.', zh: '这一轮没有改动这个文件。' },
  hunk: {
    en: "That file's diff has no such hunk that can be undone by itself.",
    zh: '该文件的差异中没有可以单独撤销的这一处。',
  },
}

export interface Actions {
  view: (request: ViewRequest) => Promise<ReviewView>
  /** Relative paths start at the workspace. With `stop`, a turn that is running is stopped first. */
  revert: (direction: Direction, request: UndoRequest & { stop?: boolean | undefined }) => Promise<UndoReply>
  /** Finishes what a kill has cut off, and keeps for the agent what has been done. */
  collect: () => Promise<void>
}

function note({ store, degrade }: Context, sql: string, ...values: (string | number)[]): void {
  try {
    store.run(sql, ...values)
  } catch (error) {
    degrade('store', unavailable(error))
  }
}

/** It is by this that a session is known to have anything to show. */
export const noteTurn = (context: Context, { session, turn }: TurnKey, isPartial = false): void =>
  note(
    context,
    'INSERT INTO review_turns VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET used = excluded.used, partial = partial OR excluded.partial',
    ...[session, turn, Number(isPartial), Date.now()],
  )

export const noteLaterTurn = (context: Context, { session, turn }: TurnKey, later: number): void =>
  note(context, 'INSERT OR REPLACE INTO review_later_turns VALUES (?, ?, ?)', session, later, turn)

export function createActions(
  context: Context,
  { call }: ReviewConnection,
  turns: Turns,
  hostChanges: HostChanges,
): Actions {
  const { scope, store, host, announce } = context

  async function workspaceOf(session: string): Promise<string | undefined> {
    const workspace = (await host.sessions.info(session))?.workspace
    return workspace && realPath(workspace)
  }

  const laterTurnsIn = (session: string): { later: number; turn: number }[] =>
    store.all('SELECT later, turn FROM review_later_turns WHERE session = ? ORDER BY later', session)
  /** Any turn of a task names it. */
  const firstTurnOf = (session: string, turn: number): number =>
    laterTurnsIn(session).find(({ later }) => later === turn)?.turn ?? turn

  async function collect(): Promise<void> {
    const marks = store.all<{ id: number }>(
      'SELECT id FROM review_operations WHERE instance <> ?',
      store.instances.own,
    )
    for (const operation of (await call('operations')) ?? []) {
      addNotice(store, operation, await workspaceOf(operation.session))
      for (const turn of operation.turns) noteTurn(context, { session: operation.session, turn })
      await call('acknowledge', operation.id)
      announce(operation.session)
    }
    if (!scope.closed) for (const { id } of marks) store.run('DELETE FROM review_operations WHERE id = ?', id)
  }

  async function stopTurns(session: string): Promise<void> {
    for (
      let polls = 0;
      polls < STOP_POLLS && turns.runningFor(session).length > 0 && !scope.closed;
      polls++
    ) {
      turns.runningFor(session).forEach(host.sessions.stop)
      await pause(STOP_POLL_MS, scope.signal)
    }
  }

  return {
    collect,
    async view(asked) {
      const { session } = asked
      const request = { ...asked, turn: asked.turn && firstTurnOf(session, asked.turn) }
      await turns.settled()
      const rows = store.all<{ turn: number; partial: number }>(
        'SELECT turn, partial FROM review_turns WHERE session = ? AND used > ?',
        session,
        Date.now() - context.settings().keepDays * DAY_MS,
      )
      const recorded = rows.some(({ turn }) => (request.turn ?? turn) === turn)
        ? await call('view', request)
        : []
      return {
        workspace: await workspaceOf(session),
        fileToolsOnly: turns.of(session)?.fileToolsOnly ?? false,
        turns: (recorded ?? []).map((turn) => {
          const listed = new Set(hostChanges.of(session, turn.id))
          const laterTurns = laterTurnsIn(session).flatMap((row) => (row.turn === turn.id ? row.later : []))
          return {
            ...turn,
            laterTurns,
            isPartial: rows.some((row) => row.turn === turn.id && row.partial),
            isListedByHost:
              listed.size > 0 && laterTurns.length === 0 && turn.files.every(({ path }) => listed.has(path)),
          }
        }),
      }
    },
    async revert(direction, { stop, ...request }) {
      const { session, preview } = request
      if (stop && !preview) await stopTurns(session)
      const isRunning = turns.runningFor(session).length > 0
      if (isRunning && !preview) throw new Refusal(RUNNING, 409, 'running')
      const workspace = await workspaceOf(session)
      const paths = request.paths?.map((path) => resolve(workspace ?? '', path))
      await turns.settled()
      const mark = preview
        ? undefined
        : store.get<{ id: number }>(
            'INSERT INTO review_operations VALUES (NULL, ?) RETURNING id',
            store.instances.own,
          )
      const outcome =
        (await call('revert', direction, { ...request, paths, turn: firstTurnOf(session, request.turn) })) ??
        'turn'
      if (mark) {
        await collect()
        store.run('DELETE FROM review_operations WHERE id = ?', mark.id)
        announce(session)
      }
      if (typeof outcome === 'string') throw new Refusal(NOT_FOUND[outcome], 404)
      const { done, left } = outcome
      return {
        restored: done.map(({ path }) => path),
        conflicts: left.map(({ path }) => path),
        done,
        left,
        ...(preview && { isRunning }),
      }
    },
  }
}
