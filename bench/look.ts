// What one look costs on a long session, counted from the requests that a model receives.

import sharp from 'sharp'
import { startDesk } from '../rig/desk.ts'
import { installDsh } from '../rig/hosts.ts'
import { installBundle } from '../rig/install.ts'
import type { ChatRequest } from '../rig/model.ts'
import { selectModel, startProvider } from '../rig/provider.ts'
import { createWorld } from '../rig/world.ts'
import { estimateTokens } from '../src/core/text/format.ts'
import { pictureTokens } from '../src/features/screen/ask-model.ts'
import { progress, row, type Benchmark } from './results.ts'

const SESSION_TOKENS = 76_000
const PICTURE = /data:image\/\w+;base64,([^"]+)/g
const TALK = 'The importer now checks each row before it writes, and the totals match the ledger again. '

async function tokensOf({ messages, tools = [] }: ChatRequest): Promise<number> {
  const json = JSON.stringify([messages, tools])
  const sizes = await Promise.all(
    [...json.matchAll(PICTURE)].map(([, data = '']) => sharp(Buffer.from(data, 'base64')).metadata()),
  )
  return sizes.reduce((sum, size) => sum + pictureTokens(size), estimateTokens(json.replace(PICTURE, '')))
}

export const look: Benchmark = async () => {
  await installDsh()
  const desk = await startDesk({ windowManager: true, size: '1920x1080' })
  const world = await createWorld({ prepare: installBundle, env: desk.env })
  const model = await startProvider(world, 'sighted')
  try {
    const session = await world.session()
    await selectModel(world, session, 'sighted')
    progress(`talking until the session has ${SESSION_TOKENS} tokens`)
    let size = 0
    while (size < SESSION_TOKENS) {
      await session.prompt(TALK.repeat(5), { text: TALK.repeat(size > 0.95 * SESSION_TOKENS ? 10 : 100) })
      size = await tokensOf(model.requests.at(-1)!)
    }

    async function costOf(mode: string): Promise<{ tokens: number; growth: number }> {
      await world.set({
        bridge: { enabled: true, session: session.id },
        screen: { enabled: true, paused: true, mode },
      })
      const events = (await session.events()).length
      model.requests.length = model.sideRequests.length = 0
      const { body } = await world.request<{ error?: string }>('/screen/look', 'POST', {})
      if (body.error) throw new Error(body.error)
      const costs = await Promise.all([...model.requests, ...model.sideRequests].map(tokensOf))
      return {
        tokens: costs.reduce((sum, each) => sum + each, 0),
        growth: (await session.events()).length - events,
      }
    }

    const [glance, inSession] = [await costOf('glance'), await costOf('session')]
    return [
      row('sessionTokens', "The session's size (tokens)", size),
      row('glanceTokens', 'A glance (tokens)', glance.tokens),
      row('sessionLookTokens', 'A look in the session (tokens)', inSession.tokens),
      row('ratio', 'Glances for the price of that look', inSession.tokens / glance.tokens, '≥ 20'),
      row('glanceEvents', 'Events that a glance adds to the session', glance.growth, '0'),
    ]
  } finally {
    model.close()
    await world.close()
    desk.close()
  }
}
