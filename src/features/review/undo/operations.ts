// Carries out a plan. It is stored first, with all that it needs, so that a kill halfway is made good at the next start.

import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import type { Database } from '../../../core/storage/database.ts'
import type { Workspace } from '../../../services/workspace/consumer.ts'
import type { Tracker } from '../capture/tracker.ts'
import type { Operation } from '../protocol.ts'
import type { Copies } from '../store/copies.ts'
import type { History, Transition } from '../store/history.ts'
import { isFileOrLink, isSame, type Maybe } from '../store/state.ts'
import { movesApartFrom, outcomeOf, writesOf, type Plan } from './plan.ts'
import { removeAt, temporaryBeside, writeAt } from './write.ts'

export interface Operations {
  /** `made` are the merged contents that the plan refers to. */
  run: (plan: Plan, made: Map<string, Buffer>) => Operation
  /** Finishes those of hosts that are gone, and returns all that are not yet acknowledged. */
  unacknowledged: () => Operation[]
  acknowledge: (id: string) => void
}

interface OperationOptions extends Pick<Workspace, 'writeFor' | 'instances'> {
  database: Database
  copies: Copies
  history: History
  tracker: () => Pick<Tracker, 'look' | 'accept'>
}

export function createOperations({
  database,
  copies,
  history,
  tracker,
  writeFor,
  instances,
}: OperationOptions): Operations {
  /** Returns the paths that did not get their new state. */
  function write(id: string, session: string, writes: Transition[]): Set<string> {
    const failed = new Set<string>()
    const needsRemoval = ({ before, after }: Transition): boolean =>
      before !== null && (!after || isFileOrLink(before) !== isFileOrLink(after))

    /** Someone may have saved the file since the plan was made. */
    function change({ path, after }: Transition, expected: Maybe[], act: () => void): void {
      try {
        const now = tracker().look(path)
        if (now !== undefined && isSame(now, after)) return
        if (now === undefined || !expected.some((state) => isSame(state, now))) return void failed.add(path)
        writeFor(session, path, act)
        tracker().accept(path)
      } catch {
        failed.add(path)
      }
    }

    const inOrder = writes.toSorted((left, right) => left.path.length - right.path.length)
    for (const each of inOrder.toReversed().filter(needsRemoval))
      change(each, [each.before, null], () => removeAt(each.path))
    for (const each of inOrder.filter(({ path }) => !failed.has(path))) {
      const { path, before, after } = each
      if (after)
        change(each, [needsRemoval(each) ? null : before], () =>
          writeAt(
            path,
            after,
            after.type === 'folder' ? undefined : copies.read(after.hash),
            temporaryBeside(path, id),
          ),
        )
    }
    return failed
  }

  function carryOut(id: string, { session, direction, hunk, moves, left }: Plan): Operation {
    const failed = database.transaction(() => write(id, session, writesOf(moves)))
    const done = movesApartFrom(moves, failed)
    const undone = [...new Set(moves).difference(new Set(done))]
    // One half of a move is not left done without the other.
    const halves = writesOf(undone).filter(({ path }) => !failed.has(path))
    write(
      id,
      session,
      halves.map(({ path, before, after }) => ({ path, before: after, after: before })),
    )

    const unwritten = undone.filter(({ transitions }) =>
      transitions.some(({ before, after }) => isFileOrLink(before) || isFileOrLink(after)),
    )
    const alsoLeft = [...new Set(unwritten.map(({ file }) => file))].map(
      (path) => ({ path, obstacle: 'not-writable' }) as const,
    )
    const turns = [...new Set(done.map(({ turn }) => turn))].sort((one, other) => one - other)
    const operation = {
      id,
      session,
      direction,
      turns,
      isHunk: hunk !== null,
      ...outcomeOf(done, [...left, ...alsoLeft]),
    }
    database.transaction(() => {
      for (const { turn, file, transitions, undos } of done) {
        undos.forEach(history.removeUndo)
        if (direction === 'undo')
          for (const each of transitions) history.addUndo({ session, turn }, { ...each, file, hunk })
      }
      database.run('UPDATE operations SET result = ? WHERE id = ?', JSON.stringify(operation), id)
    })
    return operation
  }

  return {
    run(plan, made) {
      const id = randomUUID()
      database.transaction(() => {
        for (const [hash, bytes] of made)
          if (!copies.has(hash) && !copies.add(hash, bytes))
            throw Object.assign(new Error('The disk is full.'), { code: 'ENOSPC' })
        database.run('INSERT INTO operations VALUES (?, ?, ?, NULL)', id, instances.own, JSON.stringify(plan))
      })
      return carryOut(id, plan)
    },
    unacknowledged: () =>
      database
        .all<{ id: string; instance: string; plan: string; result: string | null }>(
          'SELECT * FROM operations ORDER BY rowid',
        )
        .filter(({ instance }) => instance === instances.own || instances.stateOf(instance) === 'gone')
        .map(({ id, plan: json, result }) => {
          if (result !== null) return JSON.parse(result) as Operation
          const plan = JSON.parse(json) as Plan
          for (const { path } of writesOf(plan.moves)) rmSync(temporaryBeside(path, id), { force: true })
          return carryOut(id, plan)
        }),
    acknowledge: (id) => void database.run('DELETE FROM operations WHERE id = ?', id),
  }
}
