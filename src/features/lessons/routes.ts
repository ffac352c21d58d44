import * as z from 'zod'
import { checkedBody, languageFor, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import type { Host } from '../../host/index.ts'
import type { LessonsReply } from './contract.ts'
import { projectOf } from './observer.ts'
import type { LessonStore, Lesson } from './store.ts'
import { viewOf } from './wording.ts'

interface RouteOptions {
  lessonStore: LessonStore
  sessions: Host['sessions']
  /** Those of a project's lessons that a new session would get. */
  briefOf: (lessons: Lesson[]) => Lesson[]
  caughtUp: () => Promise<void>
  onEdit: (project: string) => void
}

export function defineRoutes(
  routes: Routes,
  { lessonStore, sessions, briefOf, caughtUp, onEdit }: RouteOptions,
): void {
  function edit(id: string, change: (id: number) => string | undefined): { ok: true } {
    const project = /^\d{1,15}$/.test(id) ? change(Number(id)) : undefined
    if (project === undefined)
      throw new Refusal({ en: `There is no lesson ${id}.`, zh: `没有编号为 ${id} 的经验。` }, 404)
    onEdit(project)
    return { ok: true }
  }

  routes.get('/', async (c) => {
    const session = await sessions.info(requiredQuery(c, 'session'))
    await caughtUp()
    const project = session && projectOf(session)
    const all = project ? lessonStore.of(project) : []
    const brief = briefOf(all)
    const lessons = all.map((lesson) => viewOf(lesson, brief.includes(lesson), languageFor(c)))
    return c.json({ ok: true, ...({ lessons } satisfies LessonsReply) })
  })
  routes.patch('/:id', async (c) => {
    const { pinned } = await checkedBody(c, z.strictObject({ pinned: z.boolean() }))
    return c.json(edit(c.req.param('id'), (id) => lessonStore.pin(id, pinned)))
  })
  routes.delete('/:id', (c) => c.json(edit(c.req.param('id'), lessonStore.remove)))
}
