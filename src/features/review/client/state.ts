import { useEffect } from 'react'
import { follow } from '../../../client/remote.ts'
import { createValue, useValue } from '../../../client/value.ts'
import { createScope, type Scope } from '../../../core/runtime/scope.ts'
import type { Direction, ReviewView, UndoRequest } from '../contract.ts'

export type Action = Omit<UndoRequest, 'session' | 'turn' | 'preview'> & { direction: Direction }

/** What the dialog shows: a turn's files, or with `action` what that would do. `isAlone` closes it afterwards. */
export interface Opened {
  session: string
  turn: number
  action?: Action | undefined
  isAlone?: boolean
}

export const opened = createValue<Opened | undefined>(undefined)

export const queryOf = (values: Record<string, string | number>): string =>
  String(new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)])))

const briefs = createValue<Partial<Record<string, ReviewView>>>({})
const followers = new Map<string, { scope: Scope; users: number }>()

/** A session's turns without their files. All rows of a chat share one request. */
export function useBrief(session: string): ReviewView | undefined {
  useEffect(() => {
    const follower = followers.get(session) ?? { scope: createScope(console.error), users: 0 }
    if (follower.users++ === 0) {
      followers.set(session, follower)
      follow<ReviewView>(
        follower.scope,
        `/review?${queryOf({ session, brief: 1 })}`,
        `review/${session}`,
        (reply) => {
          if (reply.ok) briefs.set({ ...briefs.get(), [session]: reply })
        },
      )
    }
    return () => {
      if (--follower.users > 0) return
      followers.delete(session)
      void follower.scope.close()
    }
  }, [session])
  return useValue(briefs)[session]
}
