import { hash } from 'node:crypto'
import type { Context } from 'hono'
import * as z from 'zod'
import { hasFlag, requiredQuery } from '../../core/http/request.ts'
import { candidatesFor, whereabouts } from '../../host/index.ts'
import type { Feature } from '../feature.ts'
import type { CheckReply } from './contract.ts'
import { findMedia, type MediaFile } from './files.ts'
import { serveMedia } from './serve.ts'

export const media: Feature = {
  name: 'media',
  title: { en: 'Play media in the chat', zh: '在对话里播放媒体' },
  summary: {
    en: 'A link in a reply to a video, audio or image file on this computer plays in the chat.',
    zh: '回复中指向本机视频、音频或图片的链接，可以直接在对话里播放和查看。',
  },
  settings: z.object({ enabled: z.boolean().default(true) }),

  start({ host, serve }) {
    /** An earlier reply's link starts at the folder that the agent was in then. */
    async function* candidatesIn(written: string, session: string | undefined): AsyncGenerator<string> {
      yield* candidatesFor(written, whereabouts(undefined))
      for await (const folder of session ? host.sessions.foldersOf(session) : [])
        yield* candidatesFor(written, whereabouts(folder))
    }

    function fileFor(c: Context): Promise<MediaFile> {
      const written = requiredQuery(c, 'path')
      return findMedia(written, candidatesIn(written, c.req.query('session')))
    }

    serve((routes) => {
      routes.get('/', async (c) => serveMedia(c.env.outgoing, await fileFor(c), hasFlag(c, 'pieces')))
      routes.get('/check', async (c) => {
        const { type, size, path, modifiedAt } = await fileFor(c)
        const version = hash('sha256', `${path} ${size} ${modifiedAt}`, 'base64url').slice(0, 16)
        return c.json({ ok: true, ...({ type, size, version } satisfies CheckReply) })
      })
    })
  },
}
