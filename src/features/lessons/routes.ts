import * as z from 'zod'
import { checkedBody, languageFor, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import type { OfferUndo } from '../../core/http/undo.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import { redact } from '../../core/secrets/redact.ts'
import type { Host } from '../../host/index.ts'
import type { LessonsReply, OfferReply } from './contract.ts'
import { projectOf } from './observer.ts'
import type { Rules } from './rules.ts'
import { isRule } from './selection.ts'
import type { LessonStore, Lesson } from './store.ts'
import { viewOf } from './wording.ts'

const NewRule = z.strictObject({ session: z.string().min(1).max(200), text: z.string() })
const Change = z.strictObject({ pinned: z.boolean().optional(), text: z.string().optional() })

interface RouteOptions {
  lessonStore: LessonStore
  lessonsFor: (project: string) => Lesson[]
  rules: Rules
  sessions: Host['sessions']
  /** Those of a project's lessons that a new session would get. */
  briefOf: (lessons: Lesson[]) => Lesson[]
  caughtUp: () => Promise<void>
  offerUndo: OfferUndo
  onEdit: (project: string) => void
}

export function defineRoutes(
  routes: Routes,
  { lessonStore, lessonsFor, rules, sessions, briefOf, caughtUp, offerUndo, onEdit }: RouteOptions,
): void {
  function lessonAt(id: string, mustBeRule = false): Lesson {
    const lesson = /^\d{1,15}$/.test(id) ? lessonStore.get(Number(id)) : undefined
    if (!lesson) throw new Refusal({ en: `There is no lesson ${id}.`, zh: `没有编号为 ${id} 的经验。` }, 404)
    if (mustBeRule && !isRule(lesson))
      throw new Refusal({
        en: `Lesson ${id} is not one of your rules.`,
        zh: `编号为 ${id} 的经验不是你的规则。`,
      })
    return lesson
  }

  routes.get('/', async (c) => {
    const session = await sessions.info(requiredQuery(c, 'session'))
    await caughtUp()
    const project = session && projectOf(session)
    const all = project ? lessonsFor(project) : []
    const brief = briefOf(all)
    const lessons = await Promise.all(
      all.map(async (lesson) => {
        const view = viewOf(lesson, isRule(lesson) || brief.includes(lesson), languageFor(c))
        const sent = isRule(lesson) ? await redact(view.target) : view.target
        return sent === view.target ? view : { ...view, masked: sent }
      }),
    )
    return c.json({ ok: true, ...({ lessons } satisfies LessonsReply) })
  })
  routes.post('/', async (c) => {
    const { session, text } = await checkedBody(c, NewRule)
    return c.json({ ok: true, id: (await rules.add(session, text)).id })
  })
  routes.get('/offer', async (c) => {
    const offer = await rules.offerIn(requiredQuery(c, 'session'))
    return c.json({ ok: true, ...({ offer } satisfies OfferReply) })
  })
  routes.delete('/offer', (c) => {
    rules.decline(requiredQuery(c, 'session'))
    return c.json({ ok: true })
  })
  routes.post('/:id/move', async (c) => {
    await rules.moveToFile(lessonAt(c.req.param('id'), true))
    return c.json({ ok: true })
  })
  routes.patch('/:id', async (c) => {
    const { pinned, text } = await checkedBody(c, Change)
    if (pinned === undefined && text === undefined)
      throw new Refusal({
        en: 'The request body must have pinned or text.',
        zh: '请求体应包含 pinned 或 text。',
      })
    const lesson = lessonAt(c.req.param('id'), text !== undefined)
    if (text !== undefined) rules.edit(lesson, text)
    if (pinned !== undefined) lessonStore.pin(lesson.id, pinned)
    onEdit(lesson.project)
    return c.json({ ok: true })
  })
  routes.delete('/:id', (c) => {
    const { id, project } = lessonAt(c.req.param('id'))
    const restore = lessonStore.remove(id)
    onEdit(project)
    return c.json({ ok: true, undo: offerUndo({ restore: () => (restore(), onEdit(project)) }) })
  })
}
