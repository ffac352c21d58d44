// One way to take a removal back. What is removed is gone at once; how to restore it is kept for a minute.

import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { Refusal } from '../runtime/errors.ts'
import type { Scope } from '../runtime/scope.ts'
import { checkedBody } from './request.ts'
import type { Router } from './router.ts'

const KEPT_MS = 60_000
const Body = z.object({ id: z.string() })

export interface Removal {
  restore: () => unknown
  /** Deletes what was kept for `restore`. It runs once that can no longer be called. */
  discard?: () => unknown
}

/** Returns the id that a route gives as `undo`. */
export type OfferUndo = (removal: Removal) => string

/** Serves `/undo`. Returns the function that gives a feature its way to offer one. */
export function mountUndo(scope: Scope, router: Router): (owner: Scope) => OfferUndo {
  const open = new Map<string, Removal & { owner: Scope }>()

  function take(id: string): Removal | undefined {
    const removal = open.get(id)
    open.delete(id)
    return removal
  }

  router.mount(scope, 'undo', (routes) => {
    routes.post('/', async (c) => {
      const removal = take((await checkedBody(c, Body)).id)
      if (!removal) throw new Refusal({ en: 'It is too late to undo that.', zh: '已经来不及撤销了。' }, 409)
      await removal.restore()
      return c.json({ ok: true })
    })
    routes.delete('/', async (c) => {
      await take((await checkedBody(c, Body)).id)?.discard?.()
      return c.json({ ok: true })
    })
  })

  return (owner) => {
    const discard = async (id: string): Promise<unknown> => take(id)?.discard?.()
    owner.defer(() =>
      Promise.all([...open].flatMap(([id, each]) => (each.owner === owner ? discard(id) : []))),
    )
    return (removal) => {
      const id = randomUUID()
      open.set(id, { ...removal, owner })
      owner.after(KEPT_MS, () => discard(id))
      return id
    }
  }
}
