import * as z from 'zod'
import { checkedBody, languageFor } from '../../core/http/request.ts'
import type { Routes } from '../../core/http/router.ts'
import { reasonOf, Refusal } from '../../core/runtime/errors.ts'
import type { Host, ListedSession, Pet } from '../../host/index.ts'
import { NO_LONGER_WAITS, type Requests, type WaitingRequest } from '../../services/requests/index.ts'
import { answerRoute, viewOfRequest } from '../../services/requests/routes.ts'
import type { Chat } from './chat.ts'
import { labelOf, labelOfUnlisted } from './connection.ts'
import { CHAT_MAX_CHARS, type BridgeView, type SessionsReply } from './contract.ts'
import { answerInWords } from './needs.ts'
import type { Voice } from './voice.ts'

const Message = z.object({
  text: z.string().trim().min(1).max(CHAT_MAX_CHARS),
  wait: z.boolean().default(true),
})

const AnswerInWords = z.object({
  id: z.string(),
  text: Message.shape.text,
  isInView: z.boolean().default(true),
})

interface RouteOptions {
  chat: Chat
  voice: Voice
  pet: Pet
  connected: () => Promise<ListedSession>
  requests: Requests
  waiting: () => WaitingRequest | undefined
}

export function defineSessionList(
  routes: Routes,
  sessions: Host['sessions'],
  connectedId: () => string,
): void {
  routes.get('/sessions', async (c) => {
    const used = (await sessions.list()).filter(
      ({ id, title, isBlank }) => !isBlank || title || id === connectedId(),
    )
    const listed = used.map((each) => ({
      id: each.id,
      title: each.title,
      label: labelOf(each, languageFor(c)),
    }))
    const id = connectedId()
    const isUnlisted = id !== '' && !listed.some((each) => each.id === id)
    const unlisted = isUnlisted
      ? { id, label: await labelOfUnlisted(sessions, id, languageFor(c)) }
      : undefined
    return c.json({ ok: true, ...({ sessions: listed, unlisted } satisfies SessionsReply) })
  })
}

export function defineRoutes(
  routes: Routes,
  { chat, voice, pet, connected, requests, waiting }: RouteOptions,
): void {
  routes.get('/', async (c) => {
    const language = languageFor(c)
    const connection = await connected().then(
      (session) => ({ session: { id: session.id, title: labelOf(session, language) } }),
      (error: unknown) => ({ problem: reasonOf(error)[language] }),
    )
    const request = waiting()
    const view = {
      ...connection,
      hasPet: await pet.isShown(),
      bubble: voice.whaleBubble(),
      queued: chat.queued(),
      waiting: request && viewOfRequest(request, language),
    }
    return c.json({ ok: true, ...(view satisfies BridgeView) })
  })
  routes.post('/chat', async (c) => {
    const { text, wait } = await checkedBody(c, Message)
    const { id: session } = await connected()
    const answer = chat.send(text)
    return c.json({ ok: true, session, ...(wait && { reply: await answer }) })
  })
  routes.post('/answer', answerRoute(requests, 'whale'))
  routes.post('/answer-in-words', async (c) => {
    const { id, text, isInView } = await checkedBody(c, AnswerInWords)
    const request = waiting()
    if (request?.id !== id) throw new Refusal(NO_LONGER_WAITS, 409)
    await answerInWords(requests, request, text, 'whale', isInView)
    return c.json({ ok: true })
  })
  routes.post('/next', (c) => {
    voice.next()
    return c.json({ ok: true })
  })
}
