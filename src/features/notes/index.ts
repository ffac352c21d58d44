import * as z from 'zod'
import { Refusal } from '../../core/runtime/errors.ts'
import type { Feature } from '../feature.ts'
import { createNoteSource } from './context-source.ts'
import { defineRoutes } from './routes.ts'
import { MIGRATIONS, openNoteStore } from './store.ts'

export const notes: Feature = {
  name: 'notes',
  title: { en: 'Comment on replies', zh: '批注回复' },
  summary: {
    en: 'Select text in a reply and write a note on it. The agent gets it with your next message.',
    zh: '选中回复里的文字写下批注，智能体会随你的下一条消息收到。',
  },
  settings: z.object({ enabled: z.boolean().default(true) }),
  migrations: MIGRATIONS,

  start({ host, store, language, serve, announce, offerUndo }) {
    // A note that is accepted must not vanish at the next restart.
    if (!store.file && store.problem) throw new Refusal(store.problem)
    const noteStore = openNoteStore(store)
    host.addContext(createNoteSource(noteStore, language, announce))
    serve((routes) =>
      defineRoutes(routes, {
        database: store,
        noteStore,
        sessions: host.sessions,
        offerUndo,
        onChange: announce,
      }),
    )
  },
}
