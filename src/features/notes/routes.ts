import * as z from 'zod'
import { checkedBody, requiredQuery } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import type { OfferUndo } from '../../core/http/undo.ts'
import { Refusal } from '../../core/runtime/errors.ts'
import { redactAll } from '../../core/secrets/redact.ts'
import type { Database } from '../../core/storage/database.ts'
import { clip } from '../../core/text/format.ts'
import { checkedLength } from '../../core/text/typed.ts'
import type { Host } from '../../host/index.ts'
import { textOf } from './context-source.ts'
import { isDue, NOTE_MAX_CHARS, QUOTE_MAX_CHARS, type Note, type NotesReply } from './contract.ts'
import type { NoteStore } from './store.ts'

/** Below the bound of a message, so that no note is cut off on its way. */
const DUE_MAX_CHARS = 40_000

const NewNote = z.strictObject({
  session: z.string(),
  messageId: z.string().max(200).default(''),
  quote: z.string().default(''),
  text: z.string(),
  private: z.boolean().default(false),
})
const Change = z.strictObject({ text: z.string().optional(), private: z.boolean().optional() })

const tidy = (text: string): string => text.replace(/\r\n?/g, '\n').replaceAll('\0', '').trim().toWellFormed()

const checkedText = (typed: string): string =>
  checkedLength(tidy(typed), NOTE_MAX_CHARS, { en: 'note', zh: '批注' })

/** What the model gets in a note's place, if a secret in it is hidden. */
async function maskingOf({ quote, text }: Pick<Note, 'quote' | 'text'>): Promise<Pick<Note, 'masked'>> {
  const [safeQuote, safeText] = await redactAll([quote, text])
  return safeQuote === quote && safeText === text
    ? {}
    : { masked: safeQuote === quote ? safeText : `> ${safeQuote}\n${safeText}` }
}

interface RouteOptions {
  database: Database
  noteStore: NoteStore
  sessions: Host['sessions']
  offerUndo: OfferUndo
  onChange: (session?: string) => void
}

export function defineRoutes(
  routes: Routes,
  { database, noteStore, sessions, offerUndo, onChange }: RouteOptions,
): void {
  function refuseOverflow(session: string): void {
    if (textOf(noteStore.of(session).filter(isDue)).length <= DUE_MAX_CHARS) return
    throw new Refusal(
      {
        en: `Unsent notes hold at most ${DUE_MAX_CHARS} characters. Send a message first, or keep this one private.`,
        zh: `待发送的批注合计最多 ${DUE_MAX_CHARS} 个字符。请先发送一条消息，或将这条设为仅自己可见。`,
      },
      409,
    )
  }

  function change(id: string, apply: (id: number) => string | undefined): { ok: true } {
    const session = database.transaction(() => {
      const owner = /^\d{1,15}$/.test(id) ? apply(Number(id)) : undefined
      if (owner === undefined)
        throw new Refusal({ en: `There is no note ${id}.`, zh: `没有编号为 ${id} 的批注。` }, 404)
      refuseOverflow(owner)
      return owner
    })
    onChange(session)
    return { ok: true }
  }

  routes.get('/', async (c) => {
    const stored = noteStore.of(requiredQuery(c, 'session'))
    const notes = await Promise.all(
      stored.map(async (note) =>
        note.private && !note.sent ? note : { ...note, ...(await maskingOf(note)) },
      ),
    )
    return c.json({ ok: true, ...({ notes } satisfies NotesReply) })
  })
  routes.post('/preview', async (c) => {
    const { quote, text } = await checkedBody(c, NewNote.pick({ quote: true, text: true }))
    return c.json({
      ok: true,
      ...(await maskingOf({ quote: clip(quote, QUOTE_MAX_CHARS), text: clip(text, NOTE_MAX_CHARS) })),
    })
  })
  routes.post('/', async (c) => {
    const { session, ...typed } = await checkedBody(c, NewNote)
    const note = { ...typed, text: checkedText(typed.text), quote: clip(tidy(typed.quote), QUOTE_MAX_CHARS) }
    const info = await sessions.info(session)
    if (!info) throw new Refusal({ en: 'There is no such session.', zh: '没有这个会话。' }, 404)
    if (info.subagentOf !== undefined && !note.private)
      throw new Refusal({
        en: 'Notes are not sent to a subagent. Keep this one private, or write it in the main session.',
        zh: '批注不会发给子智能体。请设为仅自己可见，或写在主会话里。',
      })
    const id = database.transaction(() => {
      const added = noteStore.add(session, note)
      refuseOverflow(session)
      return added
    })
    onChange(session)
    return c.json({ ok: true, id, ...(!note.private && (await maskingOf(note))) })
  })
  routes.patch('/:id', async (c) => {
    const { text, private: isPrivate } = await checkedBody(c, Change)
    const edit = { text: text === undefined ? undefined : checkedText(text), private: isPrivate }
    return c.json(change(c.req.param('id'), (id) => noteStore.edit(id, edit)))
  })
  routes.delete('/:id', (c) => {
    const restore = noteStore.save(Number(c.req.param('id')))
    change(c.req.param('id'), noteStore.remove)
    return c.json({ ok: true, undo: offerUndo({ restore: () => (restore(), onChange()) }) })
  })
}
