import { messageOf, Refusal } from '../../core/runtime/errors.ts'
import type { Connection } from '../connection.ts'
import type { Picture } from '../models/side-pictures.ts'
import { resumeAgent, type Sessions } from '../sessions/index.ts'
import { newMessageId } from './message-ids.ts'
import { buildMessage, typedMessage, type Notice } from './messages.ts'
import { retirePictures } from './retire-pictures.ts'
import { runTurn, type TurnOptions, type TurnResult } from './turns.ts'

export type WaitOptions = Pick<TurnOptions, 'waitMs' | 'signal'>

/** Starts turns in a session, which is woken if it is stored. */
export interface Conversation {
  /** Words that a person typed. The turn is like any other of theirs. */
  say: (message: { id: string; session: string; text: string }, wait: WaitOptions) => Promise<TurnResult>
  newId: () => string
  /** Takes a message out of a session's queue, and says whether it has never been delivered. */
  takeBack: (sessionId: string, messageId: string) => Promise<boolean>
  /** A notice, in whose turn no tool runs. Its picture, which dsh keeps, takes the place of our earlier ones. */
  show: (
    sessionId: string,
    notice: Notice,
    picture: Picture | undefined,
    wait: WaitOptions,
  ) => Promise<TurnResult>
  /** False when it has to be asked again, because the session is busy or not to be had just now. */
  retirePictures: (sessionId: string) => Promise<boolean>
}

/** dsh throws for a session that is closing, and for a picture that it cannot store. Neither is our failure. */
function refuse(error: unknown): never {
  if (error instanceof Refusal) throw error
  const cause = messageOf(error)
  throw new Refusal({ en: `dsh did not take the message: ${cause}`, zh: `dsh 未接受这条消息：${cause}` }, 503)
}

export function createConversation(connection: Connection, sessions: Sessions): Conversation {
  const { ctx, store, name: feature } = connection
  async function show(
    ...[sessionId, notice, picture, wait]: Parameters<Conversation['show']>
  ): Promise<TurnResult> {
    const agent = await resumeAgent(ctx, store, sessionId)
    const message = await buildMessage(agent.session.header, newMessageId(feature), feature, notice)
    const images = picture ? [{ data: picture.bytes, mediaType: picture.mediaType }] : []
    for (const attachment of (picture && (await ctx.get('attachments')?.saveImages(images))) ?? [])
      message.content.push({ type: 'image', attachment })
    return runTurn(connection, agent, message, {
      ...wait,
      isWithoutTools: true,
      beforeSending: () => retirePictures(ctx, agent.session),
    })
  }

  return {
    newId: () => newMessageId(feature),
    async takeBack(sessionId, messageId) {
      const agent = await resumeAgent(ctx, store, sessionId).catch(() => undefined)
      agent?.inbox?.remove(messageId)
      return !(await sessions.history(sessionId))?.some(
        (event) => event.type === 'prompt' && event.messageId === messageId,
      )
    },
    say: ({ id, session, text }, wait) =>
      resumeAgent(ctx, store, session)
        .then((agent) => runTurn(connection, agent, typedMessage(id, text), wait))
        .catch(refuse),
    show: (...args) => show(...args).catch(refuse),
    async retirePictures(sessionId) {
      const agent = await resumeAgent(ctx, store, sessionId).catch(() => undefined)
      if (agent?.status !== 'idle') return false
      retirePictures(ctx, agent.session)
      return true
    },
  }
}
