import { readFile, stat } from 'node:fs/promises'
import type { Context } from 'hono'
import * as z from 'zod'
import { UPLOAD_MAX_BYTES } from '../../core/http/guard.ts'
import { checkedBody, hasFlag, languageFor, rawBody, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { sendFile } from '../../core/http/send-file.ts'
import type { OfferUndo } from '../../core/http/undo.ts'
import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import { clip, oneLine } from '../../core/text/format.ts'
import type { Host } from '../../host/index.ts'
import {
  MODEL_CHECK_MS,
  type ModelsReply,
  type PastedReply,
  type PastedView,
  type ModelTestReply,
} from './contract.ts'
import { defineDescribeRoute } from './describe-route.ts'
import type { Describer } from './describe.ts'
import { IMAGE_TYPES, type ImageStore, type KeptImage } from './image-store.ts'
import { chooseModel, idOf } from './model-choice.ts'
import { PICTURES_MAX } from './pictures/contract.ts'
import type { Pictures } from './pictures/index.ts'
import type { VisionSettings } from './settings.ts'

/** Enough to find out whether an image decodes. */
const CHECK_SIDE = 256

interface RouteOptions {
  host: Pick<Host, 'models' | 'sessions'>
  imageStore: ImageStore
  describer: Describer
  pictures: Pictures
  settings: () => VisionSettings
  stateOf: (id: string) => PastedView['state']
  offerUndo: OfferUndo
  onChange: (session: string) => void
}

const noSuchImage = (): Refusal => new Refusal({ en: 'There is no such image.', zh: '没有这张图片。' }, 404)

function imageFor(c: Context, imageStore: ImageStore): KeptImage {
  const image = imageStore.find(c.req.param('id') ?? '')
  if (!image) throw noSuchImage()
  return image
}

export function defineImageRoute(routes: Routes, imageStore: ImageStore): void {
  routes.get('/pasted/:id', async (c) => {
    const { path, extension } = imageFor(c, imageStore)
    const { size } = await stat(path).catch(() => Promise.reject(noSuchImage()))
    const headers = { 'content-type': IMAGE_TYPES[extension] ?? '' }
    return sendFile(c.env.outgoing, { path, status: 200, headers, start: 0, length: size })
  })
}

export function defineRoutes(routes: Routes, options: RouteOptions): void {
  const { host, imageStore, describer, pictures, settings, stateOf, offerUndo, onChange } = options

  const choice = (c: Context, session?: string): Promise<Pick<ModelsReply, 'chosen' | 'problem'>> =>
    chooseModel(host.models, settings().model, session).then(
      (route) => ({ chosen: idOf(route) }),
      (error: unknown) => ({ problem: reasonOf(error)[languageFor(c)] }),
    )

  function refuseWhenFull(session: string): void {
    if (imageStore.waiting(session).filter(({ id }) => stateOf(id) === 'draft').length >= PICTURES_MAX)
      throw new Refusal(
        {
          en: `A message takes at most ${PICTURES_MAX} images.`,
          zh: `一条消息最多附带 ${PICTURES_MAX} 张图片。`,
        },
        409,
      )
  }

  async function refuseUnlessMain(session: string): Promise<void> {
    const info = await host.sessions.info(session)
    if (!info || info.subagentOf !== undefined)
      throw new Refusal(
        { en: 'Images can be attached only in a main session.', zh: '只能在主会话中附上图片。' },
        404,
      )
  }

  async function copyTo(session: string, { path, name }: KeptImage): Promise<KeptImage> {
    const bytes = await readFile(path).catch(() => Promise.reject(noSuchImage()))
    return imageStore.keep(session, name, bytes)
  }

  routes.get('/models', async (c) => {
    const models = (await host.models.list()).flatMap((each) =>
      each.takesImages ? { id: idOf(each), label: each.label } : [],
    )
    return c.json({
      ok: true,
      ...({ models, ...(await choice(c)), staleInMs: MODEL_CHECK_MS } satisfies ModelsReply),
    })
  })
  defineDescribeRoute(routes, describer, settings)
  routes.post('/test', async (c) => {
    const { model, text } = await describer.test(languageFor(c) === 'zh')
    return c.json({ ok: true, ...({ model, text } satisfies ModelTestReply) })
  })
  routes.get('/session', async (c) => {
    const route = await host.models.ofSession(requiredQuery(c, 'session'))
    return c.json({ ok: true, takesImages: !route || (await host.models.takesImages(route)) })
  })

  routes.get('/pasted', async (c) => {
    const session = requiredQuery(c, 'session')
    const pasted = imageStore.waiting(session).map(({ id, name }) => ({ id, name, state: stateOf(id) }))
    const destination = pasted.length > 0 && { ...(await choice(c, session)), staleInMs: MODEL_CHECK_MS }
    return c.json({ ok: true, ...({ pasted, ...destination } satisfies PastedReply) })
  })
  routes.post('/pasted', async (c) => {
    const [session, name] = [
      requiredQuery(c, 'session'),
      clip(oneLine(c.req.query('name') ?? ''), 100) || 'image',
    ]
    const bytes = await rawBody(c, UPLOAD_MAX_BYTES)
    await refuseUnlessMain(session)
    refuseWhenFull(session)
    const image = await imageStore.keep(
      session,
      name,
      await pictures.forBrowser(bytes, name, c.req.raw.signal),
    )
    try {
      await pictures.prepare({ files: [image.path], maxSide: CHECK_SIDE }, [name], c.req.raw.signal)
      refuseWhenFull(session)
    } catch (error) {
      await imageStore.remove(image)
      throw error
    }
    imageStore.offer(image.id)
    onChange(session)
    return c.json({ ok: true, id: image.id })
  })
  // On the page for a new session, choosing a workspace changes the session, and the draft follows.
  routes.post('/follow', async (c) => {
    const { from, to } = await checkedBody(c, z.object({ from: z.string(), to: z.string() }))
    const isBlank = (id: string): boolean =>
      host.sessions.liveHistory(id)?.every(({ type }) => type !== 'turn-started') ?? false
    for (const image of from !== to && isBlank(from) && isBlank(to) ? imageStore.waiting(from) : []) {
      imageStore.offer((await copyTo(to, image)).id)
      await imageStore.remove(image)
      onChange(to)
    }
    return c.json({ ok: true })
  })
  defineImageRoute(routes, imageStore)
  routes.post('/pasted/:id/again', async (c) => {
    const image = imageFor(c, imageStore)
    // A branch shows its parent's images too.
    const { session = image.session } = await checkedBody(c, z.object({ session: z.string().optional() }))
    await refuseUnlessMain(session)
    refuseWhenFull(session)
    imageStore.offer((session === image.session ? image : await copyTo(session, image)).id)
    onChange(session)
    return c.json({ ok: true })
  })
  routes.delete('/pasted/:id', async (c) => {
    const image = imageFor(c, imageStore)
    const restore = (): void => (imageStore.offer(image.id), onChange(image.session))
    const discard = (): unknown => imageStore.wasSent(image.id) || imageStore.remove(image)
    const undo = hasFlag(c, 'undoable') && offerUndo({ restore, discard })
    if (undo) imageStore.withdraw(image.id)
    else await imageStore.remove(image)
    onChange(image.session)
    return c.json({ ok: true, ...(undo && { undo }) })
  })
}
