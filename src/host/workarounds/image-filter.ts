// One image in a text-only session's log makes every later request of that session fail.

import type { Adapter } from '../connection.ts'
import type { SessionInfo } from '../events/vocabulary.ts'
import { takesImages } from '../models/index.ts'
import { sessionInfoOf } from '../sessions/info.ts'
import type { DshAgent, DshBlock, DshRoute } from '../versions/dsh.ts'
import { routeOf } from '../versions/sessions.ts'

/** The text that stands in for an image which a session's model cannot take. */
export type ImageStandIn = (session: SessionInfo, bytes: Uint8Array) => Promise<string>

const LOST = '[An image was left out here: this model cannot take images.]'

const hasImage = (content: readonly DshBlock[] = []): boolean => content.some(({ type }) => type === 'image')

/** Keeps images, from tools or from other plugins, out of sessions whose model cannot take them. */
export const imageFilter =
  (standIn: ImageStandIn): Adapter =>
  ({ ctx, scope }) => {
    async function isTextOnly(route: Promise<Partial<DshRoute> | undefined>): Promise<boolean> {
      const { provider, model } = (await route.catch(() => undefined)) ?? {}
      return provider !== undefined && model !== undefined && !(await takesImages(ctx, { provider, model }))
    }

    async function textFor({ session }: DshAgent, block: DshBlock): Promise<DshBlock> {
      if (block.type !== 'image') return block
      try {
        const stored = await ctx.get('attachments')?.readImage(block.attachment)
        return { type: 'text', text: stored ? await standIn(sessionInfoOf(ctx, session), stored.data) : LOST }
      } catch {
        // A throw from here would fail the turn, and the image must go whether or not it could be kept.
        return { type: 'text', text: LOST }
      }
    }

    const withoutImages = (agent: DshAgent, content: readonly DshBlock[]): Promise<DshBlock[]> =>
      Promise.all(content.map((block) => textFor(agent, block)))

    // Both come first, so that they see what every other plugin has added.
    ctx.on(
      'tools/post-execute',
      async ({ agent }, result, next) => {
        const decision = await next()
        const content = decision.content ?? result.content
        if (scope.closed || !agent || decision.kind !== 'accept' || 'value' in decision || !hasImage(content))
          return decision
        return (await isTextOnly(routeOf(ctx, agent)))
          ? { ...decision, content: await withoutImages(agent, content) }
          : decision
      },
      { prepend: true },
    )
    ctx.on(
      'agent/pre-step',
      async ({ agent }, next) => {
        const decision = await next()
        if (
          scope.closed ||
          decision.kind !== 'enter' ||
          !decision.messages.some(({ content }) => hasImage(content))
        )
          return decision
        if (!(await isTextOnly(routeOf(ctx, agent)))) return decision
        const messages = decision.messages.map(async (message) =>
          hasImage(message.content)
            ? { ...message, content: await withoutImages(agent, message.content) }
            : message,
        )
        return { ...decision, messages: await Promise.all(messages) }
      },
      { prepend: true },
    )
  }
