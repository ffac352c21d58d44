import { reasonOf } from '../../core/runtime/errors.ts'
import { DAY_MS } from '../../core/runtime/time.ts'
import { imageFilter, type SessionInfo } from '../../host/index.ts'
import type { Feature } from '../feature.ts'
import { createAudit } from './audit.ts'
import { CACHE_TABLE, openCache } from './cache.ts'
import { reachOf, type Reach } from './confinement.ts'
import { createImageSource } from './context-source.ts'
import type { PastedView } from './contract.ts'
import { createDescriber } from './describe.ts'
import { IMAGES_SENT, IMAGES_TABLE, openImageStore, type ImageStore } from './image-store.ts'
import { createMessageImages } from './message-images.ts'
import { chooseModel } from './model-choice.ts'
import { connectPictures } from './pictures/index.ts'
import { defineImageRoute, defineRoutes } from './routes.ts'
import { visionSettings } from './settings.ts'
import { VISION_SKILL } from './skill.ts'
import { visionTool } from './tool.ts'

const TIDY_MS = 3_600_000

const expire = (imageStore: ImageStore, keepDays: number): Promise<void> =>
  imageStore.removeOlderThan(Date.now() - keepDays * DAY_MS)

export const vision: Feature<typeof visionSettings> = {
  name: 'vision',
  title: { en: 'Describe images', zh: '让模型看图' },
  summary: {
    en: 'A text-only model can read images, PDFs and video through a vision model, and you can paste images to it.',
    zh: '借助视觉模型，纯文本模型也能看懂图片、PDF 和视频，你也可以直接粘贴图片。',
  },
  settings: visionSettings,
  migrations: [CACHE_TABLE + IMAGES_TABLE, IMAGES_SENT],
  tokenRoutes: ['/describe', '/models'],
  uploadRoutes: ['/pasted'],

  async start({
    scope,
    host,
    store,
    dataDir,
    language,
    settings,
    onSettings,
    serve,
    announce,
    offer,
    degrade,
    offerUndo,
    checkSetup,
  }) {
    const imageStore = openImageStore(store, dataDir)
    const cache = openCache(store, () => settings().cacheMb * 2 ** 20)
    const pictures = connectPictures(scope, (reason) => degrade('pictures', reason))
    const audit = createAudit(dataDir)
    const describer = createDescriber({ scope, models: host.models, pictures, cache, settings, audit })

    async function reachFor(session: SessionInfo | undefined): Promise<Reach> {
      const owners = session ? await host.sessions.lineageOf(session.id) : []
      const reach = reachOf(settings(), session?.workspace, owners.map(imageStore.folderOf))
      // The agent can change its folder, so that decides where a path starts and not what may be read.
      return { ...reach, workspace: session?.folder, attached: owners.flatMap(host.sessions.attachedTo) }
    }

    host.use(
      imageFilter(async (session, bytes) => {
        const { path } = await imageStore.keep(session.id, 'image', bytes)
        return `[An image, which this model cannot take, was saved as ${path}. Call vision_describe with that path to see it.]`
      }),
    )
    const messageImages = createMessageImages()
    host.onPrompt((session, { id, from, isWithdrawn }) => {
      const imageIds = from && from !== 'bridge' ? [] : imageStore.waiting(session).map((image) => image.id)
      if (isWithdrawn) messageImages.release(id)
      else messageImages.claim(id, imageIds)
      if (imageIds.length > 0) announce(session)
    })
    const source = createImageSource({
      imageStore,
      messageImages,
      describer,
      reachFor,
      language,
      onChange: announce,
    })
    host.addContext(source)
    const stateOf = (id: string): PastedView['state'] =>
      source.isBeingRead(id) ? 'being-read' : messageImages.isFree(id) ? 'draft' : 'queued'
    serve((routes) =>
      defineRoutes(routes, {
        host,
        imageStore,
        describer,
        pictures,
        settings,
        stateOf,
        offerUndo,
        onChange: announce,
      }),
    )
    offer('vision', { model: (session) => chooseModel(host.models, settings().model, session) })
    checkSetup(() => chooseModel(host.models, settings().model).then(() => undefined, reasonOf))
    await host.addTool(visionTool(describer, reachFor, audit))
    await host.addSkill(VISION_SKILL)

    async function tidy(): Promise<void> {
      cache.trim()
      await expire(imageStore, settings().keepDays)
      announce()
    }
    onSettings(tidy)
    scope.every(TIDY_MS, tidy)
    scope.run(tidy)
  },

  standBy({ scope, store, dataDir, settings, serve }) {
    const imageStore = openImageStore(store, dataDir)
    // The chat still shows the images that were sent.
    serve((routes) => defineImageRoute(routes, imageStore))
    const tidy = () => expire(imageStore, settings().keepDays)
    scope.every(TIDY_MS, tidy)
    scope.run(tidy)
  },
}
