import { reasonOf } from '../../core/runtime/errors.ts'
import { pause } from '../../core/runtime/scope.ts'
import { petConfinement, petVoice, type ListedSession } from '../../host/index.ts'
import { UNANSWERED_MS, type WaitingRequest } from '../../services/requests/index.ts'
import type { Feature } from '../feature.ts'
import { createChat } from './chat.ts'
import { connectedSession } from './connection.ts'
import { keepOnScreen } from './keep-on-screen.ts'
import { announcementOf, answerInWords, petAnswer } from './needs.ts'
import { defineRoutes, defineSessionList } from './routes.ts'
import { bridgeSettings } from './settings.ts'
import { bubblesOf } from './speakable.ts'
import { openUnanswered, UNANSWERED_MIGRATIONS } from './unanswered.ts'
import { createVoice } from './voice.ts'

/** As dsh starts, its sessions and the pet come up after us. */
const SETTLE_MS = 3000
const CHECK_MS = 60_000
/** dsh announces no archiving. Asking costs a look into a list. */
const ARCHIVE_CHECK_MS = 2000

export const bridge: Feature<typeof bridgeSettings> = {
  name: 'bridge',
  title: { en: 'Talk through a pet', zh: '通过桌宠对话' },
  summary: {
    en: 'Your dsh-pet, or a small whale in the corner of this page, speaks for one of your real sessions.',
    zh: '让 dsh-pet 桌宠（或页面角落的小鲸鱼）替你的一个真实会话说话。',
  },
  settings: bridgeSettings,
  migrations: UNANSWERED_MIGRATIONS,
  tokenRoutes: ['/sessions'],
  answerRoutes: ['/answer', '/answer-in-words'],

  async start(context) {
    const {
      scope,
      host,
      store,
      hasListeners,
      language,
      settings,
      onSettings,
      serve,
      announce,
      degrade,
      offer,
    } = context
    const requests = await context.services.useRequests(context)
    const waiting = (): WaitingRequest | undefined =>
      requests.waiting().find(({ session, isBlocking }) => session === settings().session && isBlocking())

    function onChat(text: string): Promise<string> {
      const request = waiting()
      return request
        ? petAnswer(answerInWords(requests, request, text, 'pet'), language())
        : chat.answerPet(text)
    }

    const pet = host.use(petVoice({ onChat, quietFor: ['bridge', 'screen'] }))
    const voice = createVoice(scope, pet, announce)
    const pushConfinement = keepOnScreen(host.use(petConfinement))

    async function connected(): Promise<ListedSession> {
      try {
        const found = await connectedSession(host.sessions, settings().session)
        degrade('session', undefined)
        return found
      } catch (error) {
        degrade('session', reasonOf(error))
        throw error
      }
    }
    const session = async (): Promise<string> => (await connected()).id
    const { conversation } = host
    const unanswered = openUnanswered(store)
    const chat = createChat({
      scope,
      conversation,
      unanswered,
      voice,
      session,
      settings,
      language,
      onChange: announce,
    })

    let chosen = settings().session
    let wasArchived = false
    async function check(): Promise<void> {
      if (chosen !== settings().session) chat.withdrawAll()
      chosen = settings().session
      wasArchived = host.sessions.archived().has(chosen)
      // Its Refusal is in health now.
      await connected().catch(() => {})
      degrade('confinement', await pushConfinement(settings()))
      announce()
    }

    serve((routes) => {
      defineSessionList(routes, host.sessions, () => settings().session)
      defineRoutes(routes, { chat, voice, pet, connected, requests, waiting })
    })
    offer('bridge', {
      session,
      isSpeaking: () => voice.isSpeaking() && (hasListeners() || !voice.whaleBubble()),
      remark: async (text) => voice.remark(await bubblesOf(text, language())),
    })
    requests.changed.listen(scope, () => announce())
    requests.onEach(scope, async (request) => {
      await pause(UNANSWERED_MS, scope.signal)
      // The whale shows the request itself.
      if (request.session !== settings().session || !(await pet.isShown()) || request.over.aborted) return
      chat.interrupt(await bubblesOf(announcementOf(request, language()), language()))
    })
    onSettings(check)
    scope.after(SETTLE_MS, () => Promise.all([check(), pet.isShown(), chat.recover()]))
    scope.every(CHECK_MS, check)
    scope.every(ARCHIVE_CHECK_MS, () => wasArchived !== host.sessions.archived().has(chosen) && check())
    await check()
  },

  standBy: ({ host, serve, settings }) =>
    serve((routes) => defineSessionList(routes, host.sessions, () => settings().session)),
}
