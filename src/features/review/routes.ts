import type { Context as HttpContext } from 'hono'
import * as z from 'zod'
import { checkedBody, hasFlag, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import type { HostChanges } from '../../host/index.ts'
import type { Actions } from './actions.ts'
import type { ReviewConnection } from './connection.ts'
import type { Direction } from './contract.ts'
import { pictureTypeOf } from './pictures.ts'

const DIFFS_MAX = 50

// Strict, because a misspelt "paths" or "preview" would otherwise undo a whole turn.
const Request = z.strictObject({
  session: z.string().min(1).max(200),
  turn: z.union([z.int(), z.string().regex(/^\d{1,9}$/)]),
  paths: z.array(z.string().min(1).max(4096)).min(1).optional(),
  hunk: z.int().min(0).optional(),
  since: z.boolean().optional(),
  force: z.boolean().optional(),
  preview: z.boolean().optional(),
  stop: z.boolean().optional(),
})

function numberIn(c: HttpContext, name: string): number {
  const given = requiredQuery(c, name)
  if (/^\d{1,9}$/.test(given)) return Number(given)
  throw new Refusal({ en: `${name} must be a whole number.`, zh: `${name} 必须是整数。` })
}

export function defineRoutes(
  routes: Routes,
  actions: Actions,
  { call }: ReviewConnection,
  hostChanges: HostChanges,
): void {
  routes.get('/', async (c) => {
    if (hasFlag(c, 'wait')) await call('sync')
    const isBrief = hasFlag(c, 'brief')
    const view = await actions.view({
      session: requiredQuery(c, 'session'),
      turn: c.req.query('turn') === undefined ? undefined : numberIn(c, 'turn'),
      path: c.req.query('path'),
      diffs: isBrief || c.req.query('diffs') === '0' ? 0 : DIFFS_MAX,
    })
    return c.json({
      ok: true,
      ...view,
      ...(isBrief && { turns: view.turns.map((turn) => ({ ...turn, files: [] })) }),
    })
  })

  async function revert(c: HttpContext, direction: Direction): Promise<Response> {
    const body = await checkedBody(c, Request)
    if (body.hunk !== undefined && (body.paths?.length !== 1 || body.since))
      throw new Refusal({
        en: 'A hunk needs one path and one turn.',
        zh: '撤销单独一处改动时，只能指定一个文件和一轮。',
      })
    return c.json({ ok: true, ...(await actions.revert(direction, { ...body, turn: Number(body.turn) })) })
  }
  routes.post('/undo', (c) => revert(c, 'undo'))
  routes.post('/redo', (c) => revert(c, 'redo'))

  routes.get('/picture', async (c) => {
    const [key, path] = [
      { session: requiredQuery(c, 'session'), turn: numberIn(c, 'turn') },
      requiredQuery(c, 'path'),
    ]
    const type = pictureTypeOf(path)
    const bytes =
      type && (await call('picture', key, path, c.req.query('side') === 'before' ? 'before' : 'after'))
    if (!type || !bytes) throw new Refusal({ en: 'There is no such picture.', zh: '没有这张图片。' }, 404)
    return c.body(new Uint8Array(bytes), 200, { 'content-type': type, 'x-content-type-options': 'nosniff' })
  })

  routes.get('/host-file', (c) => {
    const file = hostChanges.at(requiredQuery(c, 'session'), numberIn(c, 'seq'), numberIn(c, 'index'))
    if (!file) throw new Refusal({ en: 'dsh lists no such file.', zh: 'dsh 的列表中没有这个文件。' }, 404)
    return c.json({ ok: true, ...file })
  })
}
