import { stat } from 'node:fs/promises'
import * as z from 'zod'
import type { ConsentReply } from '../../core/http/contract.ts'
import { checkedBody, hasFlag, languageFor } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { sendFile } from '../../core/http/send-file.ts'
import type { OfferUndo } from '../../core/http/undo.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import type { Localized } from '../../core/text/language.ts'
import type { Display } from '../../desktop/displays.ts'
import type { DisplaysReply, ScreenView } from './contract.ts'
import type { LookLoop } from './look-loop.ts'
import type { Resources } from './resources.ts'
import type { ScreenSettings } from './settings.ts'

const [LISTED, LISTED_MAX] = [50, 500]
const QUERY_MAX_CHARS = 200

/** The part that exists only while the feature is on. */
export interface LiveParts {
  loop: LookLoop
  capture: () => Promise<{ id: string; file: string; bytes: number; width: number; height: number }>
}

interface RouteOptions extends Resources {
  running?: LiveParts
  settings: () => ScreenSettings
  offerUndo: OfferUndo
  onDelete?: () => void
  onChange: () => void
}

const noSuchLook = (): Refusal => new Refusal({ en: 'There is no such look.', zh: '没有这条记录。' }, 404)

/** Displays of one name are told apart by their places. */
export function labelOf({ name, left, top, width, height }: Display, all: Display[]): Localized {
  const label = `${name} (${width}×${height})`
  return all.filter((each) => each.name === name).length > 1
    ? { en: `${label}, at x ${left}, y ${top}`, zh: `${label}，位于 x ${left}，y ${top}` }
    : { en: label, zh: label }
}

function defineArchiveRoutes(routes: Routes, { archive, offerUndo, onDelete, onChange }: RouteOptions): void {
  routes.get('/looks', (c) => {
    const [query, limit] = [c.req.query('q') ?? '', Number(c.req.query('limit') ?? LISTED)]
    if (query.length > QUERY_MAX_CHARS || !Number.isInteger(limit) || limit < 1)
      throw new Refusal({
        en: `q holds at most ${QUERY_MAX_CHARS} characters, and limit is a whole number from 1.`,
        zh: `q 最多 ${QUERY_MAX_CHARS} 个字符，limit 是不小于 1 的整数。`,
      })
    const numberIn = (name: string): number | undefined =>
      /^\d{1,15}$/.test(c.req.query(name) ?? '') ? Number(c.req.query(name)) : undefined
    const range = { since: numberIn('since'), until: numberIn('until'), offset: numberIn('offset') ?? 0 }
    const terms = query.match(/\S+/g) ?? []
    return c.json({
      ok: true,
      ...archive.search({
        ...range,
        terms,
        isSeen: hasFlag(c, 'seen'),
        limit: Math.min(limit, LISTED_MAX),
      }),
    })
  })
  routes.get('/looks/:id/picture', async (c) => {
    const path = archive.pictureOf(c.req.param('id'))
    const { size } = await stat(path).catch(() => Promise.reject(noSuchLook()))
    return sendFile(c.env.outgoing, {
      path,
      status: 200,
      headers: { 'content-type': path.endsWith('.png') ? 'image/png' : 'image/jpeg' },
      start: 0,
      length: size,
    })
  })
  routes.patch('/looks/:id', async (c) => {
    const { rating } = await checkedBody(c, z.object({ rating: z.enum(['good', 'bad', '']) }))
    if (!archive.rate(c.req.param('id'), rating)) throw noSuchLook()
    onChange()
    return c.json({ ok: true })
  })
  routes.delete('/looks/:id?', async (c) => {
    const id = c.req.param('id')
    const { count: deleted, restore, discard } = archive.remove(id)
    const undo =
      hasFlag(c, 'undoable') && deleted > 0 && offerUndo({ restore: () => (restore(), onChange()), discard })
    if (!undo) await discard()
    if (id !== undefined && deleted === 0) throw noSuchLook()
    onDelete?.()
    onChange()
    return c.json({ ok: true, deleted, ...(undo && { undo }) })
  })
}

export function defineRoutes(routes: Routes, options: RouteOptions): void {
  const { running, dailyBudget, learned, camera, noDesktop, consent, providers, learn, settings, onChange } =
    options

  function whileOn(): LiveParts {
    if (running) return running
    throw new Refusal({ en: 'screen is switched off.', zh: 'screen 已关闭。' }, 503, 'off')
  }

  routes.get('/', (c) => {
    const { paused, dailyTokens } = settings()
    const view: ScreenView = {
      state: !running ? 'off' : running.loop.isLooking() ? 'looking' : paused ? 'paused' : 'watching',
      today: dailyBudget.today(),
      dailyTokens,
      skipped: running?.loop.skipped()?.[languageFor(c)],
      learned: learned.text(),
      newProvider: running && providers.awaited(),
    }
    return c.json({ ok: true, ...view })
  })
  routes.get('/consent', async (c) => {
    const { provider, lines } = await consent()
    const reply: ConsentReply = { lines: lines.map((line) => line[languageFor(c)]), named: { provider } }
    return c.json({ ok: true, ...reply })
  })
  routes.post('/consent', async (c) => {
    providers.accept((await checkedBody(c, z.object({ provider: z.string().max(200) }))).provider)
    await running?.loop.check()
    return c.json({ ok: true })
  })
  routes.get('/displays', async (c) => {
    const found = noDesktop ? [] : await camera.displays().catch(() => [])
    const displays = found.map((each) => ({ id: each.id, label: labelOf(each, found)[languageFor(c)] }))
    return c.json({ ok: true, ...({ displays } satisfies DisplaysReply) })
  })
  routes.post('/look', async (c) => {
    await checkedBody(c, z.object({}))
    return c.json({ ok: true, ...(await whileOn().loop.lookNow()) })
  })
  routes.post('/capture', async (c) => {
    await checkedBody(c, z.object({}))
    return c.json({ ok: true, ...(await whileOn().capture()) })
  })
  routes.post('/learned', async (c) => {
    await checkedBody(c, z.object({}))
    return c.json({ ok: true, ...(await learn()) })
  })
  routes.delete('/learned', (c) => {
    const save = (rules: string): void => (learned.save(rules), onChange())
    const before = learned.text()
    save('')
    return c.json({ ok: true, undo: options.offerUndo({ restore: () => save(before) }) })
  })
  defineArchiveRoutes(routes, options)
}
