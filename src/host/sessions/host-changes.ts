// What dsh 0.2's own card lists for a turn. dsh keeps that in memory only.

import { resolve } from 'node:path'
import { keepRecent } from '../../core/runtime/lru.ts'
import { realPath } from '../../core/storage/paths.ts'
import type { Adapter } from '../connection.ts'
import { number, record } from '../versions/coerce.ts'

const TURNS_KEPT = 2000

export interface HostChanges {
  /** Real paths. Undefined where dsh has no card for the turn. */
  of: (session: string, turn: number) => string[] | undefined
  /** The file that dsh's Review pane shows. */
  at: (session: string, seq: number, index: number) => { turn: number; path: string } | undefined
}

export const hostChanges: Adapter<HostChanges> = ({ ctx, scope }) => {
  const seqs = new Map<string, number>()
  ctx.on(
    'session/event',
    scope.guard((session, { type, seq, data }) => {
      if (type === 'workspace/changes')
        keepRecent(seqs, `${session.header.id} ${number(record(data).turn)}`, seq, TURNS_KEPT)
    }),
  )

  function listAt(session: string, seq: number | undefined): { turn: number; paths: string[] } | undefined {
    const summary = seq === undefined ? undefined : ctx.get('workspaceChanges')?.summary(session, seq)
    const folder = summary && realPath(summary.cwd)
    return (
      summary && { turn: summary.turn, paths: summary.files.map(({ path }) => resolve(folder ?? '', path)) }
    )
  }

  return {
    of: (session, turn) => listAt(session, seqs.get(`${session} ${turn}`))?.paths,
    at(session, seq, index) {
      const list = listAt(session, seq)
      const path = list?.paths[index]
      return list && path !== undefined ? { turn: list.turn, path } : undefined
    },
  }
}
